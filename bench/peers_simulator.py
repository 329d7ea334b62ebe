"""The simulator's node, with a topic that sets its speed: real time while a model thinks, then fast."""

from std_msgs.msg import Float32

from car1_common.ros.node import LATCHED, run_node
from sim_bridge.node import SimBridge

SPEED_TOPIC = "simulation_speed"


class AdjustableSimulator(SimBridge):
    def __init__(self) -> None:
        super().__init__()
        self.create_subscription(Float32, SPEED_TOPIC, self._set_speed, LATCHED)

    def _set_speed(self, speed: Float32) -> None:
        self.pacer._speed = speed.data


def main() -> None:
    run_node(AdjustableSimulator)
