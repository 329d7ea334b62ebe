"""The ROS messages that only the simulator sends."""

import array

import mujoco
import numpy as np
from geometry_msgs.msg import TransformStamped
from sensor_msgs.msg import CameraInfo, Image, JointState
from tf2_msgs.msg import TFMessage

from car1_common.ros.messages import BASE_FRAME, LIDAR_FRAME, MAP_FRAME, ODOM_FRAME, arm_message, fill, header_message
from car1_common.sensors import LIDAR_HEIGHT_M
from sim_bridge.simulation import Simulation
from sim_bridge.world import camera_in_base, heading_quaternion

CAMERA_FRAME = "head_camera"  # optical: x right, y down, z forward


def fixed_frames() -> TFMessage:
    """The simulated odometry does not drift, so its frame is the map's."""
    return TFMessage(transforms=[transform_message(0.0, MAP_FRAME, ODOM_FRAME, (0, 0, 0), (0, 0, 0, 1))])


def moving_frames(sim: Simulation) -> TFMessage:
    odometry, (position, axes), turn = sim.odometry(), camera_in_base(sim.data), np.empty(4)
    mujoco.mju_mat2Quat(turn, axes.ravel())
    x, y, yaw = odometry.pose
    w, *level = heading_quaternion(yaw)
    frames = [
        (ODOM_FRAME, BASE_FRAME, odometry.position, odometry.orientation),
        (ODOM_FRAME, LIDAR_FRAME, (x, y, LIDAR_HEIGHT_M), (*level, w)),
        (BASE_FRAME, CAMERA_FRAME, tuple(position), (*turn[1:], turn[0])),
    ]
    return TFMessage(transforms=[transform_message(sim.time_s, *frame) for frame in frames])


def joint_states(sim: Simulation) -> JointState:
    message, joints = arm_message(sim.arm(), sim.time_s), sim.body.joints()
    message.name.extend(joints)
    message.position.extend(joints.values())
    return message


def color_image(sim: Simulation) -> Image:
    return _image(sim.time_s, sim.view().rgb, "rgb8")


def depth_image(sim: Simulation) -> Image:
    return _image(sim.time_s, sim.view().depth_m, "32FC1")


def camera_info(sim: Simulation) -> CameraInfo:
    view = sim.view()
    height, width = view.depth_m.shape
    projection = np.array(
        [[view.focal_px, 0, (width - 1) / 2, 0], [0, view.focal_px, (height - 1) / 2, 0], [0, 0, 1, 0]]
    )
    return CameraInfo(
        header=header_message(sim.time_s, CAMERA_FRAME),
        height=height,
        width=width,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=projection[:, :3].ravel(),
        r=np.eye(3).ravel(),
        p=projection.ravel(),
    )


def _image(time_s: float, pixels: np.ndarray, encoding: str) -> Image:
    return Image(
        header=header_message(time_s, CAMERA_FRAME),
        height=pixels.shape[0],
        width=pixels.shape[1],
        encoding=encoding,
        step=pixels[0].nbytes,
        data=array.array("B", pixels.tobytes()),
    )


def transform_message(
    time_s: float, parent: str, child: str, position: tuple[float, ...], orientation: tuple[float, ...]
) -> TransformStamped:
    message = TransformStamped(header=header_message(time_s, parent), child_frame_id=child)
    fill(message.transform.translation, position)
    fill(message.transform.rotation, orientation)
    return message
