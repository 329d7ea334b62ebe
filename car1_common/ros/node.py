"""Running a node as a process."""

import faulthandler
import gc
import signal
import sys
from collections.abc import Callable
from typing import Any, Generic

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.publisher import Publisher, PublisherEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions
from rclpy.subscription import Subscription, SubscriptionEventCallbacks

from car1_common.errors import REFUSED_TO_START, Car1Error
from car1_common.ros.network import confine_to_loopback
from car1_common.settings import Settings, SettingsT, read_settings

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
ENDS_WITHIN_S = 20  # of a signal
_STDERR = 2


class Car1Node(Node, Generic[SettingsT]):
    """A node whose ROS parameters are the fields of a settings class."""

    def __init__(self, name: str, settings_kind: type[SettingsT]) -> None:
        super().__init__(name)
        given = {}
        for key, field in settings_kind.model_fields.items():
            descriptor = ParameterDescriptor(description=field.description or "", read_only=True, dynamic_typing=True)
            given[key] = self.declare_parameter(key, "", descriptor).value
        self.settings = read_settings(settings_kind, given)
        self.steady_clock = Clock(clock_type=ClockType.STEADY_TIME)  # for timers that must outlive /clock
        self._diagnostics = self.create_publisher(DiagnosticArray, "diagnostics", 10)
        self.create_timer(1.0, self._publish_diagnostics, clock=self.steady_clock)

    # rclpy's own handlers only log a mismatch, which the other side logs too, and each slows every spin.
    def create_publisher(self, *given: Any, **named: Any) -> Publisher:
        named.setdefault("event_callbacks", PublisherEventCallbacks(use_default_callbacks=False))
        return super().create_publisher(*given, **named)

    def create_subscription(self, *given: Any, **named: Any) -> Subscription:
        named.setdefault("event_callbacks", SubscriptionEventCallbacks(use_default_callbacks=False))
        return super().create_subscription(*given, **named)

    def trouble(self) -> str:
        """What is wrong with this node now, for `diagnostics`; empty when nothing is."""
        return ""

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        """One round of the main loop. The timers end its wait, so that signals are noticed."""
        executor.spin_once()  # given a timeout, rclpy makes a new timer each round

    def close(self) -> None:
        """Runs however the node ends, while it can still publish."""

    def _publish_diagnostics(self) -> None:
        trouble = self.trouble()
        level = DiagnosticStatus.WARN if trouble else DiagnosticStatus.OK
        message = DiagnosticArray(status=[DiagnosticStatus(name=self.get_name(), level=level, message=trouble or "OK")])
        message.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(message)


class PacedTimer:
    """A timer that ticks seldom while its node is idle. Each waking of rclpy costs half a millisecond."""

    def __init__(self, node: Car1Node, busy_s: float, idle_s: float, tick: Callable[[], None]) -> None:
        self._busy_s, self._idle_s, self._is_busy = busy_s, idle_s, False
        self._timer = node.create_timer(idle_s, tick, clock=node.steady_clock)

    def pace(self, is_busy: bool) -> None:
        if is_busy != self._is_busy:
            self._is_busy = is_busy
            self._timer.timer_period_ns = round((self._busy_s if is_busy else self._idle_s) * 1e9)
            self._timer.reset()


def run_node(kind: type[Car1Node]) -> None:
    signals: list[int] = []

    def on_signal(received: int, _frame: object) -> None:
        if not signals:  # DDS can hang as it closes. The process then says where it is, and ends
            faulthandler.register(signal.SIGALRM, file=_STDERR, chain=True)
            signal.alarm(ENDS_WITHIN_S)
        signals.append(received)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, on_signal)
    # DDS starts before parameters can be read, so this one setting comes from the environment alone.
    if not read_settings(Settings, {}).network:
        confine_to_loopback()
    # rclpy's own handler would shut the context down before a last zero velocity is sent.
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        _spin(kind(), signals)  # type: ignore[call-arg]
    except Car1Error as error:
        print(f"car1: {error}", file=sys.stderr)
        sys.exit(REFUSED_TO_START)


def _spin(node: Car1Node, signals: list[int]) -> None:
    gc.freeze()  # what start-up made is there for good, and looking through it would pause a control loop
    gc.enable()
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
