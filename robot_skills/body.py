"""The robot's base as its own sensors report it: where it is, whether it moves, and what is near."""

import math
from collections import deque

import numpy as np

from car1_common.bindings import RobotProfile
from car1_common.frames import Points, Transform, to_local, to_map
from car1_common.geometry import Pose, Velocity, wrap
from car1_common.sensors import Odometry, Scan
from robot_skills.footprint import CREEPING_MARGIN_M, HELD_M, LOOK_AHEAD_M, MARGIN_M, TIME_TO_OBSTACLE_S, Footprint
from robot_skills.velocities import scaled

REST_MPS = 0.04
REST_RADPS = 0.1
REST_S = 0.06
SCAN_STALE_S = 1.0
_NEAR_M = LOOK_AHEAD_M + MARGIN_M + 0.2  # the last term is what the body covers between two scans


class Body:
    def __init__(self, robot: RobotProfile) -> None:
        self.robot = robot
        self.footprint = Footprint(robot.length_m, robot.width_m)
        self.history: deque[Odometry] = deque(maxlen=50)
        self.time_s = 0.0
        self.pose = Pose(0, 0)  # its yaw is not wrapped, so that whole turns count
        self.covered_m = np.zeros(2)  # forward and left, summed, so that a gait's sway cancels
        self.hits: Points = np.empty((0, 2))  # of the latest scan, in the odometry frame
        self._near = self.hits
        self.low_things: Points = self.hits  # near by, that the lidar cannot see and the body must not touch
        self._scanned_s: float | None = None
        self._moved_s = -math.inf

    def feel(self, odometry: Odometry) -> bool:
        """Take odometry in. False if it is unusable: not finite, or stamped by a clock that stands still."""
        numbers = (odometry.time_s, *odometry.position, *odometry.orientation, *odometry.velocity)
        if not all(map(math.isfinite, numbers)) or (self.history and odometry.time_s == self.time_s):
            return False
        x, y, yaw = odometry.pose
        velocity = odometry.velocity
        if self.history:
            forward_m, left_m = self.pose.to_local(x, y)
            self.covered_m = np.add(self.covered_m, (forward_m, left_m))
            if not any(velocity):  # some drivers leave it out
                step = Velocity(forward_m, left_m, wrap(yaw - self.pose.yaw))
                velocity = scaled(step, 1 / (odometry.time_s - self.time_s))
        if odometry.time_s < self.time_s:  # its source has restarted
            self.history.clear()
            self._moved_s = -math.inf
        self.history.append(odometry)
        self.time_s = odometry.time_s
        self.pose = Pose(x, y, self.pose.yaw + wrap(yaw - self.pose.yaw))
        if math.hypot(velocity.vx, velocity.vy) > REST_MPS or abs(velocity.wz) > REST_RADPS:
            self._moved_s = self.time_s
        return True

    def odometry_at(self, time_s: float) -> Odometry:
        """The reading nearest to a sensor's stamp."""
        return next((past for past in reversed(self.history) if past.time_s <= time_s + 0.005), self.history[0])

    def see(self, scan: Scan, mount: Transform | None = None) -> None:
        """Take a scan in. `mount` is the lidar's frame in base_link, when they differ."""
        if not self.history:
            return
        beams = np.flatnonzero(np.isfinite(scan.ranges_m) & (scan.ranges_m > 0))
        angles = scan.angle_min_rad + scan.angle_step_rad * beams
        points = scan.ranges_m[beams, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        if mount is not None:
            points = points @ mount[:2, :2].T + mount[:2, 3]
        gaps_m = self.footprint.gap_m(points[:, 0], points[:, 1])
        outside = gaps_m > 0  # the rest is the robot itself
        self.hits = to_map(self.odometry_at(scan.time_s).pose, points[outside])
        self._near = self.hits[gaps_m[outside] < _NEAR_M]
        self._scanned_s = self.time_s

    def mind(self, points: Points) -> None:
        """Keep clear of these too, until the next call. Those under the body are past avoiding."""
        gaps_m = self.footprint.gap_m(*to_local(self.pose, points).T)
        self.low_things = points[(gaps_m > 0) & (gaps_m < _NEAR_M)]

    def clear_of_low_things(self, velocity: Velocity) -> Velocity:
        """Slowed so as to halt before them. The gate does this only for what the lidar sees."""
        room_m = self.footprint.room_m(to_local(self.pose, self.low_things), velocity, CREEPING_MARGIN_M)
        safe_mps = room_m / TIME_TO_OBSTACLE_S if room_m >= HELD_M else 0.0
        return scaled(velocity, min(safe_mps / (self.footprint.sweep_mps(velocity) or 1), 1))

    @property
    def at_rest(self) -> bool:
        return self.time_s - self._moved_s >= REST_S

    def bearing_rad(self, point: tuple[float, float]) -> float:
        """How far to the left a map point lies."""
        forward_m, left_m = self.pose.to_local(*point)
        return math.atan2(left_m, forward_m)

    def room_m(self, velocity: Velocity, margin_m: float = MARGIN_M) -> float:
        """See Footprint.room_m. A lidar that has fallen silent leaves none."""
        if self._scanned_s is not None and self.time_s - self._scanned_s > SCAN_STALE_S:
            return 0.0
        points = np.vstack([self._near, self.low_things]) if len(self.low_things) else self._near
        return self.footprint.room_m(to_local(self.pose, points), velocity, margin_m)
