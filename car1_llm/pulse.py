"""A voice node's sign of life. A robot that can no longer hear "stop", or say why it stopped, must not walk on."""

import os

from car1.msg import GateState
from std_msgs.msg import String

from car1_common.ros.node import Car1Node

PULSE_S = 0.05


class Pulse:
    def __init__(self, node: Car1Node) -> None:
        publisher = node.create_publisher(String, "pulse", 10)
        message = String(data=f"{node.get_name()} {os.getpid()}")  # a quick restart must not pass for the same node
        self._timer = node.create_timer(PULSE_S, lambda: publisher.publish(message), clock=node.steady_clock)
        self._timer.cancel()

    def follow(self, state: GateState) -> None:
        """It beats while the robot moves."""
        if not state.moving:
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._timer.reset()
