"""A voice node's sign of life. A robot that can no longer hear "stop", or say why it stopped, must not walk on."""

import os

from car1.msg import GateState
from std_msgs.msg import String

from car1_common.ros.node import LATCHED, Car1Node

PULSE_S = 0.05


def pulse_while_moving(node: Car1Node) -> None:
    publisher = node.create_publisher(String, "pulse", 10)
    message = String(data=f"{node.get_name()} {os.getpid()}")  # a quick restart must not pass for the same node
    timer = node.create_timer(PULSE_S, lambda: publisher.publish(message), clock=node.steady_clock)
    timer.cancel()

    def on_gate_state(state: GateState) -> None:
        if not state.moving:
            timer.cancel()
        elif timer.is_canceled():
            timer.reset()

    node.create_subscription(GateState, "gate_state", on_gate_state, LATCHED)
