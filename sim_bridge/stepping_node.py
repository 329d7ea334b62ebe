"""What the simulator's two nodes share: stepping the world at its pace, and taking velocities."""

import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.executors import SingleThreadedExecutor
from rclpy.publisher import Publisher

from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_common.ros.messages import velocity_from
from car1_common.ros.node import Car1Node
from sim_bridge.checkpoint import Checkpoint
from sim_bridge.pacing import Pacer
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import Simulation
from sim_bridge.viewer import Viewer

TRUTH_TICKS, BATTERY_TICKS = 2, 50
_MAX_CALLBACKS_A_TICK = 20  # so that a flood of commands cannot halt the world


class Topic(NamedTuple):
    name: str
    kind: type
    every_ticks: int
    make: Callable[[], Any]


class SteppingNode(Car1Node[SimSettings]):
    def __init__(self, name: str, **overrides: object) -> None:
        super().__init__(name, SimSettings)
        self.sim = Simulation(load_catalog(self.settings), self.settings.model_copy(update=overrides))
        self.pacer = Pacer(self.settings.speed, time.monotonic())
        self._checkpoint = Checkpoint(self.sim)
        self._viewer = Viewer(self.sim) if self.settings.viewer else None
        self._commands = 0
        self._topics: list[tuple[Publisher, Topic]] = []

    def publish_each_tick(self, topics: list[Topic]) -> None:
        """In this order. A topic with no subscriber is not computed."""
        self._topics += [(self.create_publisher(topic.kind, topic.name, 10), topic) for topic in topics]

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        for _ in range(_MAX_CALLBACKS_A_TICK):
            before = self._commands
            executor.spin_once(timeout_sec=min(self.pacer.wait_s(time.monotonic()), 0.1))
            if self._commands == before:
                break
        if self.pacer.wait_s(time.monotonic()) > 0:
            return
        self.sim.step()
        for publisher, topic in self._topics:
            if self.sim.ticks % topic.every_ticks == 0 and publisher.get_subscription_count():
                publisher.publish(topic.make())
        self.pacer.ticked(time.monotonic())
        self._checkpoint.save_if_due(time.monotonic())
        if self._viewer:
            self._viewer.show(time.monotonic())

    def trouble(self) -> str:
        return " ".join(self.sim.notices)

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
        if not sys.exc_info()[0]:  # after a crash it is wanted
            self._checkpoint.discard()
        self.sim.close()

    def take_velocity(self, message: Twist | TwistStamped) -> None:
        self.pacer.answered(time.monotonic())
        self.obey("cmd_vel", lambda: self.sim.drive(velocity_from(message)))

    def obey(self, topic: str, command: Callable[[], None]) -> None:
        self._commands += 1
        try:
            command()
        except Car1Error as error:
            self.get_logger().warning(f"Refused on {topic}: {error}", throttle_duration_sec=1.0)
