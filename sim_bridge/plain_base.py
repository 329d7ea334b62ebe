"""plain_base: the simulator as an ordinary robot, for the user's own Nav2. It has no map frame and no skills."""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry as OdometryMessage
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, LaserScan
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from car1_common.errors import Car1Error
from car1_common.maps import write_map
from car1_common.ros import messages
from car1_common.ros.messages import BASE_FRAME, LIDAR_FRAME, ODOM_FRAME
from car1_common.ros.node import LATCHED, run_node
from car1_common.sensors import LIDAR_HEIGHT_M, Odometry
from car1_common.skills_file import locate, read_skills_file
from sim_bridge.dead_reckoning import DeadReckoning
from sim_bridge.sensor_messages import transform_message
from sim_bridge.simulation import SCAN_TICKS
from sim_bridge.stepping_node import BATTERY_TICKS, TRUTH_TICKS, SteppingNode, Topic

FOOTPRINT_FRAME = "base_footprint"  # which AMCL expects by default
DISCOVERY_S = 1.5
_LEVEL = (0, 0, 0, 1)


class PlainBase(SteppingNode):
    """It runs in real time and stamps by the wall clock, which is also its `clock`, so `use_sim_time` is free."""

    def __init__(self) -> None:
        super().__init__("plain_base", eyes="geometric")
        sim, robot = self.sim, read_skills_file(locate(self.settings.config, Path())).robot
        if robot.simulated:
            robot = read_skills_file(locate("nav2", Path())).robot
        self._odom_topic = self.resolve_topic_name(robot.odom_topic)
        time.sleep(DISCOVERY_S)
        self._require_no_other_robot(own_publishers=0)
        self.create_timer(1.0, lambda: self._require_no_other_robot(own_publishers=1), clock=self.steady_clock)

        self._wheels = DeadReckoning(sim.pose(), np.random.default_rng(self.settings.seed))
        self._odometry = replace(sim.odometry(), time_s=-1.0)
        self._measured_ticks = -1
        self.publish_each_tick(
            [
                Topic("clock", Clock, 1, lambda: Clock(clock=messages.stamp_message(self._measure().time_s))),
                Topic("tf", TFMessage, 1, self._moving_frame),
                Topic(robot.odom_topic, OdometryMessage, 1, lambda: messages.odometry_message(self._measure())),
                Topic(robot.scan_topic, LaserScan, SCAN_TICKS, self._scan),
                Topic(robot.battery_topic, BatteryState, BATTERY_TICKS, self._battery),
                Topic("sim/truth", String, TRUTH_TICKS, lambda: String(data=json.dumps(sim.truth()))),
            ]
        )
        fixed = [
            transform_message(time.time(), FOOTPRINT_FRAME, BASE_FRAME, (0, 0, 0), _LEVEL),
            transform_message(time.time(), BASE_FRAME, LIDAR_FRAME, (0, 0, LIDAR_HEIGHT_M), _LEVEL),
        ]
        self.create_publisher(TFMessage, "tf_static", LATCHED).publish(TFMessage(transforms=fixed))
        self.create_subscription(
            TwistStamped if robot.velocity_stamped else Twist, robot.velocity_topic, self.take_velocity, 10
        )
        map_file = self.settings.map or self._write_flat(self.settings.data_dir)
        x, y, yaw = (round(value, 2) + 0.0 for value in sim.pose())
        print(
            f"A simulated base, 0.7 m by 0.4 m, takes {self.resolve_topic_name(robot.velocity_topic)}. "
            f"Give Nav2 the map {map_file} and the initial pose ({x}, {y}, {yaw}). Ctrl-C ends it.",
            file=sys.stderr,
        )

    def _write_flat(self, folder: Path) -> Path:
        """Its map for Nav2, which is returned, and its places for car1."""
        map_file, places_file = folder / "flat_map.yaml", folder / "flat_places.yaml"
        places = {name: list(place.pose) for name, place in self.sim.home.flat.places.items() if place.pose}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_map(self.sim.grid, map_file)
            places_file.write_text(
                yaml.safe_dump(places, allow_unicode=True, default_flow_style=None), encoding="utf-8"
            )
        except OSError as error:
            raise Car1Error(f"Cannot write the flat's map in {folder}: {error.strerror}. See --data-dir.") from None
        print(f"The flat's places are in {places_file}, for --places.", file=sys.stderr)
        return map_file

    def _require_no_other_robot(self, own_publishers: int) -> None:
        if self.count_publishers(self._odom_topic) > own_publishers:
            raise Car1Error(
                f"Another robot publishes {self._odom_topic}, and would obey commands meant for the simulated base. "
                "End its software, or rehearse under another ROS_DOMAIN_ID."
            )

    def _measure(self) -> Odometry:
        """This tick's odometry, whose stamp all of the tick's messages share."""
        if self._measured_ticks != self.sim.ticks:
            self._measured_ticks = self.sim.ticks
            self._wheels.follow(self.sim.pose())
            position = (*self._wheels.pose[:2], 0.0)
            self._odometry = Odometry(time.time(), position, self._wheels.orientation, self.sim.odometry().velocity)
        return self._odometry

    def _moving_frame(self) -> TFMessage:
        now = self._measure()
        link = transform_message(now.time_s, ODOM_FRAME, FOOTPRINT_FRAME, now.position, now.orientation)
        return TFMessage(transforms=[link])

    def _scan(self) -> LaserScan:
        return messages.scan_message(replace(self.sim.scan(), time_s=self._measure().time_s))

    def _battery(self) -> BatteryState:
        return messages.battery_message(self.sim.battery(), self._measure().time_s)


def main() -> None:
    run_node(PlainBase)


if __name__ == "__main__":
    main()
