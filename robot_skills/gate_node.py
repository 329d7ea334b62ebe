"""The gate's node: the graph's only publisher of the robot's velocity."""

import signal
import time
from collections import deque
from typing import NamedTuple

from car1.msg import Drive, GateState, Heartbeat
from car1.srv import Claim, Stop
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.task import Future
from std_msgs.msg import Bool, String

from car1_common.catalog import load_catalog
from car1_common.geometry import Velocity
from car1_common.ros.messages import BASE_FRAME, header_message, twist_message, velocity_from
from car1_common.ros.node import LATCHED, Car1Node, PacedTimer, run_node
from car1_common.sensors import Odometry
from car1_common.settings import Settings
from robot_skills.cancels import Cancels
from robot_skills.gate import Gate, State
from robot_skills.other_drivers import Need
from robot_skills.sensing import Sensing

TICK_S = 0.05
IDLE_STATE_S = 0.3  # DDS takes seconds to resend a lost message that no other follows
CLAIM_WITHIN_S = 2.5
LAST_BRAKING_S = 2.0  # at most, as the node ends
_LAST_ZEROS = 5
_ANY_PUBLISHER = QoSProfile(depth=50, reliability=ReliabilityPolicy.BEST_EFFORT)


class OpenClaim(NamedTuple):
    need: Need
    epoch: int
    asked_s: float
    free: Future


class GateNode(Car1Node[Settings]):
    def __init__(self) -> None:
        super().__init__("gate", Settings)
        catalog = load_catalog(self.settings)
        self._robot = robot = catalog.robot
        # From the clock, so that a restarted gate is a stop.
        self._gate = Gate(robot, epoch=time.time_ns())
        self._state: State | None = None
        self._stated_s = 0.0
        self._locked = False
        self._claims: deque[OpenClaim] = deque()
        velocity_type = TwistStamped if robot.velocity_stamped else Twist
        self._velocity = self.create_publisher(velocity_type, robot.velocity_topic, 10)
        self._states = self.create_publisher(GateState, "gate_state", LATCHED)
        self._lock = self.create_publisher(Bool, robot.twist_mux_lock, 1) if robot.twist_mux_lock else None
        self._sensing = Sensing(self, robot, self._on_odometry, self._gate.body.see)
        self._cancels = Cancels(self, catalog, self._on_cancel_answer)
        if not robot.simulated:
            self.create_subscription(velocity_type, robot.velocity_topic, self._on_velocity, _ANY_PUBLISHER)
        self.create_subscription(Drive, "drive", self._on_drive, 10)
        self.create_subscription(Heartbeat, "heartbeat", self._on_heartbeat, 1)
        self.create_subscription(Bool, "slow", self._on_slow, 10)
        self.create_subscription(String, "pulse", self._on_pulse, 10)
        self.create_service(Stop, "stop", self._on_stop)
        self.create_service(Claim, "claim", self._on_claim, callback_group=ReentrantCallbackGroup())
        self._timer = PacedTimer(self, TICK_S, IDLE_STATE_S, self._on_tick)
        self._publish(None)

    def trouble(self) -> str:
        return " ".join(filter(None, [self._gate.state.warning, self._sensing.trouble]))

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        super().spin_once(executor)
        self._timer.pace(self._gate.busy or self._gate.braking or bool(self._claims or self._lock))

    def close(self) -> None:
        gate, until_s = self._gate, time.monotonic() + LAST_BRAKING_S
        # An idle gate leaves a real robot to whoever else drives it.
        zero = gate.stop("shutdown", time.monotonic()) if self._robot.simulated or gate.busy else None
        self._publish(zero)
        while not self._robot.simulated and gate.braking and self.executor and time.monotonic() < until_s:
            self.executor.spin_once(timeout_sec=TICK_S)
        gate.locked = False  # nobody would be left to release it
        self._cancel_if_due()
        for _ in range(_LAST_ZEROS):
            self._publish(zero, repeat_lock=True)
            time.sleep(TICK_S / 2)

    def _on_odometry(self, odometry: Odometry) -> None:
        self._publish(self._gate.odometry(odometry, time.monotonic()))

    def _on_drive(self, drive: Drive) -> None:
        self._publish(self._gate.drive(drive.epoch, Velocity(drive.vx, drive.vy, drive.wz), time.monotonic()))

    def _on_velocity(self, message: Twist | TwistStamped) -> None:
        self._publish(self._gate.overhear(velocity_from(message), time.monotonic()))

    def _on_heartbeat(self, beat: Heartbeat) -> None:
        self._gate.heartbeat(beat.busy, beat.epoch, time.monotonic(), beat.speed_limit_mps)
        self._publish(None)

    def _on_pulse(self, name: String) -> None:
        self._gate.pulse(name.data, time.monotonic())

    def _on_slow(self, slow: Bool) -> None:
        self._gate.slow(slow.data, time.monotonic())

    def _on_stop(self, request: Stop.Request, response: Stop.Response) -> Stop.Response:
        self._publish(self._gate.stop(request.source or "service", time.monotonic()))
        self._cancel_if_due()
        response.epoch = self._gate.epoch
        return response

    async def _on_claim(self, request: Claim.Request, response: Claim.Response) -> Claim.Response:
        need = Need(min(request.need, Need.VELOCITY))
        claim = OpenClaim(need, request.epoch, time.monotonic(), Future(executor=self.executor))
        self._claims.append(claim)
        if need >= Need.GOALS and claim.epoch == self._gate.epoch:
            self._cancels.send()
        self._answer_claims()
        response.free, response.epoch = await claim.free, self._gate.epoch
        return response

    def _on_cancel_answer(self, had_goal: bool) -> None:
        if had_goal:
            self._gate.others.suspect_goal(time.monotonic())
        self._answer_claims()

    def _on_tick(self) -> None:
        wall_s = time.monotonic()
        velocity = self._gate.tick(wall_s)
        # The skills hold the arm unless the state repeats, and twist_mux may be set to expect the lock to.
        is_due = wall_s > self._stated_s + IDLE_STATE_S - TICK_S
        repeat_state = self._gate.lets_skills_run(wall_s) if self._gate.driven else is_due
        self._publish(velocity, repeat_state, repeat_lock=True)
        self._answer_claims()
        self._cancel_if_due()

    def _cancel_if_due(self) -> None:
        gate, wall_s = self._gate, time.monotonic()
        if self._claims and self._claims[0].epoch == gate.epoch:
            due = gate.others.active(wall_s)  # after that, the last cancels must be let die down
        else:
            due = gate.braking or gate.contested
        if due:
            self._cancels.send()

    def _answer_claims(self) -> None:
        wall_s = time.monotonic()
        while self._claims:
            claim = self._claims[0]
            refused = claim.epoch != self._gate.epoch or wall_s - claim.asked_s > CLAIM_WITHIN_S
            if not refused and (self._cancels.in_flight or not self._gate.hand_over(claim.need, wall_s)):
                return
            self._claims.popleft().free.set_result(not refused)

    def _publish(self, velocity: Velocity | None, repeat_state: bool = False, repeat_lock: bool = False) -> None:
        if velocity is not None:
            message = twist_message(velocity)
            if self._robot.velocity_stamped:
                time_s = self._gate.robot_time_s(time.monotonic())
                message = TwistStamped(
                    header=header_message(time.time() if time_s is None else time_s, BASE_FRAME), twist=message
                )
            self._gate.others.published(velocity, time.monotonic())
            self._velocity.publish(message)
        state = self._gate.state
        if repeat_state or state != self._state:
            self._state, self._stated_s = state, time.monotonic()
            self._states.publish(GateState(**state._asdict()))
        if self._lock and (repeat_lock or self._locked != self._gate.locked):
            self._locked = self._gate.locked
            self._lock.publish(Bool(data=self._locked))


def main() -> None:
    # Ctrl-Z on `ros2 launch` suspends every node. This one stays awake, to stop what the others began.
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    run_node(GateNode)


if __name__ == "__main__":
    main()
