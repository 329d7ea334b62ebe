"""Running a node as a process."""

import signal
import sys
from typing import Generic

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions

from car1_common.errors import Car1Error
from car1_common.settings import SettingsT, read_settings

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Car1Node(Node, Generic[SettingsT]):
    """A node whose ROS parameters are the fields of a settings class."""

    def __init__(self, name: str, settings_kind: type[SettingsT]) -> None:
        super().__init__(name)
        given = {}
        for key, field in settings_kind.model_fields.items():
            descriptor = ParameterDescriptor(description=field.description or "", read_only=True, dynamic_typing=True)
            given[key] = self.declare_parameter(key, "", descriptor).value
        self.settings = read_settings(settings_kind, given)

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        """One round of the main loop. It returns soon, so that signals are noticed."""
        executor.spin_once(timeout_sec=0.1)

    def close(self) -> None:
        """Runs however the node ends, while it can still publish."""


def run_node(kind: type[Car1Node]) -> None:
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: signals.append(received))
    # rclpy's own handler would shut the context down before a last zero velocity is sent.
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = kind()  # type: ignore[call-arg]
    except Car1Error as error:
        sys.exit(f"car1: {error}")
    # A multi-threaded executor costs twenty times the CPU at 50 Hz.
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    try:
        while not signals:
            node.spin_once(executor)
    finally:
        node.close()
        node.destroy_node()
        rclpy.shutdown()
