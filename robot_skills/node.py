"""The skills' node: action servers, stepped by odometry."""

import time

from car1.msg import Drive, GateState
from rclpy.executors import SingleThreadedExecutor

from car1_common.catalog import load_catalog
from car1_common.ros.node import LATCHED, Car1Node, PacedTimer, run_node
from car1_common.sensors import Odometry
from car1_common.settings import Settings
from robot_skills.action_servers import ActionServers
from robot_skills.gate import RELEASE_EPOCH, STOP_AFTER_S
from robot_skills.registry import SkillRegistry
from robot_skills.sensing import Sensing
from robot_skills.skill import Reason

FEEDBACK_S, IDLE_TICK_S = 0.1, 1.0
LAST_RESULTS_S = 0.3  # for them to go out before the node does
PAUSE_AFTER_S = 0.2  # without a word from the gate
LOST_AFTER_S = 2.5  # without odometry or a word from the gate; longer than the gate takes to stop by itself


class SkillsNode(Car1Node[Settings]):
    def __init__(self) -> None:
        super().__init__("skills", Settings)
        catalog = load_catalog(self.settings)
        self._drive = self.create_publisher(Drive, "drive", 10)
        self.create_subscription(GateState, "gate_state", self._on_gate_state, LATCHED)
        self._world_link = None
        if catalog.robot.simulated:
            from robot_skills.world_link import WorldLink  # a real robot has no MuJoCo

            self._world_link = WorldLink(self, catalog)
        self._registry = self._world_link.registry if self._world_link else SkillRegistry(catalog)
        self._arbiter = self._registry.arbiter
        self._driving = False
        # Wall times since which each has been waited for.
        self._odometry_s = self._gate_s = time.monotonic()
        self._awake_s = time.monotonic()
        self._sensing = Sensing(self, catalog.robot, self._on_odometry, self._registry.take_scan)
        self._servers = ActionServers(self, self._registry)
        self._timer = PacedTimer(self, FEEDBACK_S, IDLE_TICK_S, self._on_timer)

    def trouble(self) -> str:
        return self._sensing.trouble

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        was_idle = not self._arbiter.busy
        super().spin_once(executor)
        if was_idle:
            self._odometry_s = self._gate_s = time.monotonic()
        self._timer.pace(self._arbiter.busy)

    def close(self) -> None:
        until_s = time.monotonic() + LAST_RESULTS_S * self._arbiter.busy
        while True:
            self._arbiter.abandon(Reason.STOPPED)  # each time round, since a goal may still come in
            self._release()
            if not self.executor or time.monotonic() >= until_s:
                return
            self.executor.spin_once(timeout_sec=0.02)

    def _on_gate_state(self, state: GateState) -> None:
        if state.epoch >= self._arbiter.epoch:
            self._gate_s = time.monotonic()
        self._arbiter.hear_epoch(state.epoch)

    def _on_odometry(self, odometry: Odometry) -> None:
        wall_s = self._wake()
        if not self._registry.take_odometry(odometry):
            return
        self._odometry_s = wall_s
        if not self._arbiter.needs_gate:
            self._gate_s = wall_s
        if command := self._arbiter.tick(held=wall_s - self._gate_s > PAUSE_AFTER_S):
            vx, vy, wz = map(float, command.velocity)
            self._drive.publish(Drive(epoch=self._arbiter.epoch, vx=vx, vy=vy, wz=wz))
            self._driving = True
        else:
            self._release()
        if self._world_link:
            self._world_link.tick()

    def _on_timer(self) -> None:
        wall_s = self._wake()
        if self._arbiter.busy and wall_s - min(self._odometry_s, self._gate_s) > LOST_AFTER_S:
            self._arbiter.abandon(Reason.NO_ODOMETRY if wall_s - self._odometry_s > 1 else Reason.NO_GATE)
            self._release()
        self._servers.give_feedback()

    def _wake(self) -> float:
        """The wall time. If this node was frozen for long, the gate has stopped its goal, though word may be late."""
        slept_s, self._awake_s = time.monotonic() - self._awake_s, time.monotonic()
        if slept_s > STOP_AFTER_S and self._driving:
            self._arbiter.abandon(Reason.STOPPED)
        return self._awake_s

    def _release(self) -> None:
        if self._driving:
            self._driving = False
            self._drive.publish(Drive(epoch=RELEASE_EPOCH))


def main() -> None:
    run_node(SkillsNode)


if __name__ == "__main__":
    main()
