"""Plain data to ROS messages (`x_message`) and back (`x_from`)."""

import array
import math

import numpy as np
from builtin_interfaces.msg import Time
from car1 import msg as car1_msgs
from geometry_msgs import msg as geometry_msgs
from nav_msgs import msg as nav_msgs
from sensor_msgs import msg as sensor_msgs
from std_msgs.msg import Header

from car1_common.errors import Car1Error
from car1_common.geometry import Pose, Velocity, yaw_of
from car1_common.sensors import (
    ARM_JOINTS,
    SCAN_RANGE_M,
    ArmPose,
    Battery,
    Detection,
    Grid,
    Odometry,
    Scan,
    Sighting,
    Vector,
)

MAP_FRAME, ODOM_FRAME, BASE_FRAME, LIDAR_FRAME = "map", "odom", "base_link", "lidar"
_ARM_NAMES = (*ARM_JOINTS, "gripper")
_OCCUPIED = 100


def stamp_message(time_s: float) -> Time:
    sec, nanosec = divmod(round(time_s * 1e9), 10**9)
    return Time(sec=sec, nanosec=nanosec)


def seconds_from(stamp: Time) -> float:
    return stamp.sec + stamp.nanosec * 1e-9


def header_message(time_s: float, frame: str) -> Header:
    return Header(stamp=stamp_message(time_s), frame_id=frame)


def fill(message: object, values: tuple[float, ...]) -> None:
    """Set the x, y, z (and w) of a point, vector or quaternion."""
    for axis, value in zip("xyzw", values, strict=False):
        setattr(message, axis, float(value))


def vector_from(message: geometry_msgs.Point | geometry_msgs.Vector3) -> Vector:
    return message.x, message.y, message.z


def pose_message(pose: Pose) -> geometry_msgs.Pose:
    message = geometry_msgs.Pose()
    fill(message.position, pose[:2])
    fill(message.orientation, (0, 0, math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)))
    return message


def pose_from(message: geometry_msgs.Pose) -> Pose:
    turn = message.orientation
    return Pose(message.position.x, message.position.y, yaw_of(turn.x, turn.y, turn.z, turn.w))


def twist_message(velocity: Velocity) -> geometry_msgs.Twist:
    message = geometry_msgs.Twist()
    message.linear.x, message.linear.y, message.angular.z = map(float, velocity)
    return message


def velocity_from(message: geometry_msgs.Twist | geometry_msgs.TwistStamped) -> Velocity:
    twist = getattr(message, "twist", message)
    return Velocity(twist.linear.x, twist.linear.y, twist.angular.z)


def odometry_message(odometry: Odometry) -> nav_msgs.Odometry:
    message = nav_msgs.Odometry(header=header_message(odometry.time_s, ODOM_FRAME), child_frame_id=BASE_FRAME)
    fill(message.pose.pose.position, odometry.position)
    fill(message.pose.pose.orientation, odometry.orientation)
    twist = message.twist.twist
    twist.linear.x, twist.linear.y, twist.angular.z = map(float, odometry.velocity)
    return message


def odometry_from(message: nav_msgs.Odometry) -> Odometry:
    pose, turn = message.pose.pose, message.pose.pose.orientation
    return Odometry(
        seconds_from(message.header.stamp),
        vector_from(pose.position),
        (turn.x, turn.y, turn.z, turn.w),
        velocity_from(message.twist.twist),
    )


def scan_message(scan: Scan) -> sensor_msgs.LaserScan:
    return sensor_msgs.LaserScan(
        header=header_message(scan.time_s, LIDAR_FRAME),
        angle_min=scan.angle_min_rad,
        angle_max=scan.angle_min_rad + scan.angle_step_rad * (len(scan.ranges_m) - 1),
        angle_increment=scan.angle_step_rad,
        range_max=SCAN_RANGE_M,
        ranges=array.array("f", scan.ranges_m.tobytes()),
    )


def scan_from(message: sensor_msgs.LaserScan) -> Scan:
    """Readings outside the lidar's stated range count as no return, and "too close" (-inf) as its nearest."""
    ranges = np.array(message.ranges, dtype=np.float32)
    valid = (ranges > 0) & (ranges >= message.range_min) & (ranges <= message.range_max)
    ranges[~valid] = np.where(np.isneginf(ranges[~valid]), message.range_min, math.inf)
    return Scan(seconds_from(message.header.stamp), message.angle_min, message.angle_increment, ranges)


def sighting_message(sighting: Sighting) -> car1_msgs.Detections:
    message = car1_msgs.Detections(header=header_message(sighting.time_s, BASE_FRAME))
    for seen in sighting.detections:
        detection = car1_msgs.Detection(kind=seen.kind, color=seen.color, yaw=float(seen.yaw))
        fill(detection.position, seen.position)
        fill(detection.size, seen.size)
        message.detections.append(detection)
    return message


def sighting_from(message: car1_msgs.Detections) -> Sighting:
    detections = tuple(
        Detection(seen.kind, seen.color, vector_from(seen.position), seen.yaw, vector_from(seen.size))
        for seen in message.detections
    )
    return Sighting(seconds_from(message.header.stamp), detections)


def grid_message(grid: Grid) -> nav_msgs.OccupancyGrid:
    cells = array.array("b", (grid.occupied.astype(np.int8) * _OCCUPIED).tobytes())
    message = nav_msgs.OccupancyGrid(header=header_message(0.0, MAP_FRAME), data=cells)
    message.info.height, message.info.width = grid.occupied.shape
    message.info.resolution = float(grid.resolution_m)
    message.info.origin = pose_message(Pose(*grid.origin))
    return message


def grid_from(message: nav_msgs.OccupancyGrid) -> Grid:
    """Unknown cells count as occupied."""
    info = message.info
    cells = np.frombuffer(message.data, dtype=np.int8).reshape(info.height, info.width)
    origin = (info.origin.position.x, info.origin.position.y)
    # The resolution travels as a float32.
    return Grid((cells < 0) | (cells > _OCCUPIED / 2), round(info.resolution, 7), origin)


def arm_message(arm: ArmPose, time_s: float = 0.0) -> sensor_msgs.JointState:
    positions = array.array("d", (*arm.joints_rad, arm.opening_m))
    return sensor_msgs.JointState(header=header_message(time_s, ""), name=list(_ARM_NAMES), position=positions)


def arm_from(message: sensor_msgs.JointState) -> ArmPose:
    """Other joints in the message are ignored."""
    positions = dict(zip(message.name, message.position, strict=False))
    if missing := [name for name in _ARM_NAMES if name not in positions]:
        raise Car1Error(f"No position is given for {', '.join(missing)}.")
    return ArmPose(tuple(positions[name] for name in ARM_JOINTS), positions["gripper"])


def battery_message(battery: Battery, time_s: float) -> sensor_msgs.BatteryState:
    state = sensor_msgs.BatteryState
    status = state.POWER_SUPPLY_STATUS_CHARGING if battery.charging else state.POWER_SUPPLY_STATUS_DISCHARGING
    return state(header=header_message(time_s, ""), percentage=battery.charge, power_supply_status=status, present=True)
