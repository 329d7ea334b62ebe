"""The gate's node: the graph's only publisher of the robot's velocity."""

import time

from action_msgs.srv import CancelGoal
from car1.msg import Drive, GateState, Heartbeat
from car1.srv import Stop
from geometry_msgs.msg import Twist, TwistStamped
from std_msgs.msg import Bool, String

from car1_common.catalog import load_catalog
from car1_common.geometry import Velocity
from car1_common.ros.messages import BASE_FRAME, twist_message
from car1_common.ros.node import LATCHED, Car1Node, run_node
from car1_common.sensors import Odometry
from car1_common.settings import Settings
from robot_skills.gate import Gate, GoalId, State
from robot_skills.sensing import Sensing

TICK_S = 0.05
IDLE_STATE_S = 0.3  # DDS takes seconds to resend a lost message that no other follows
_LAST_ZEROS = 5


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
        self._velocity = self.create_publisher(
            TwistStamped if robot.velocity_stamped else Twist, robot.velocity_topic, 10
        )
        self._states = self.create_publisher(GateState, "gate_state", LATCHED)
        self._lock = self.create_publisher(Bool, robot.twist_mux_lock, 1) if robot.twist_mux_lock else None
        self._sensing = Sensing(self, robot, self._on_odometry, self._gate.body.see)
        self.create_subscription(Drive, "drive", self._on_drive, 10)
        self.create_subscription(Heartbeat, "heartbeat", self._on_heartbeat, 1)
        self.create_subscription(Bool, "slow", self._on_slow, 10)
        self.create_subscription(String, "pulse", self._on_pulse, 10)
        self.create_service(Stop, "stop", self._on_stop)
        self.create_timer(TICK_S, self._on_tick, clock=self.steady_clock)
        # Made ahead, so that discovery is over before a cancel is urgent. car1's own goals end with their epoch.
        bindings = [skill.binding for skill in catalog.skills.values() if skill.binding]
        actions = {bound.name for bound in bindings if bound.kind == "action" and not bound.type.startswith("car1/")}
        self._cancelers = {name: self.create_client(CancelGoal, f"{name}/_action/cancel_goal") for name in actions}
        self._publish(None)

    def trouble(self) -> str:
        return self._sensing.trouble

    def close(self) -> None:
        # An idle gate leaves a real robot to whoever else drives it.
        zero = self._gate.stop("shutdown", time.monotonic()) if self._robot.simulated or self._gate.busy else None
        self._gate.locked = False  # nobody would be left to release it
        for _ in range(_LAST_ZEROS):
            self._publish(zero, repeat_lock=True)
            time.sleep(TICK_S / 2)

    def _on_odometry(self, odometry: Odometry) -> None:
        self._publish(self._gate.odometry(odometry, time.monotonic()))

    def _on_drive(self, drive: Drive) -> None:
        self._publish(self._gate.drive(drive.epoch, Velocity(drive.vx, drive.vy, drive.wz), time.monotonic()))

    def _on_heartbeat(self, beat: Heartbeat) -> None:
        uuid = bytes(beat.goal_id.uuid)
        # A zero id would ask the server to cancel everyone's goals.
        goal = GoalId(beat.action, uuid) if beat.action and any(uuid) else None
        self._gate.heartbeat(beat.busy, beat.epoch, goal, time.monotonic())
        self._publish(None)

    def _on_pulse(self, name: String) -> None:
        self._gate.pulse(name.data, time.monotonic())

    def _on_slow(self, slow: Bool) -> None:
        self._gate.slow(slow.data, time.monotonic())

    def _on_stop(self, request: Stop.Request, response: Stop.Response) -> Stop.Response:
        self._publish(self._gate.stop(request.source or "service", time.monotonic()))
        response.epoch = self._gate.epoch
        return response

    def _on_tick(self) -> None:
        wall_s = time.monotonic()
        velocity = self._gate.tick(wall_s)
        # The skills hold the arm unless the state repeats, and twist_mux may be set to expect the lock to.
        repeat_state = (
            self._gate.lets_skills_run(wall_s) if self._gate.driven else wall_s > self._stated_s + IDLE_STATE_S
        )
        self._publish(velocity, repeat_state, repeat_lock=True)

    def _publish(self, velocity: Velocity | None, repeat_state: bool = False, repeat_lock: bool = False) -> None:
        if velocity is not None:
            message = twist_message(velocity)
            if self._robot.velocity_stamped:
                message = TwistStamped(twist=message)
                message.header.stamp, message.header.frame_id = self.get_clock().now().to_msg(), BASE_FRAME
            self._velocity.publish(message)
        state = self._gate.state
        if repeat_state or state != self._state:
            self._state, self._stated_s = state, time.monotonic()
            self._states.publish(GateState(**state._asdict()))
        while self._gate.to_cancel:
            self._cancel(self._gate.to_cancel.pop())
        if self._lock and (repeat_lock or self._locked != self._gate.locked):
            self._locked = self._gate.locked
            self._lock.publish(Bool(data=self._locked))

    def _cancel(self, goal: GoalId) -> None:
        if client := self._cancelers.get(goal.action):
            request = CancelGoal.Request()
            request.goal_info.goal_id.uuid = list(goal.uuid)
            client.remove_pending_request(client.call_async(request))  # no answer is awaited


def main() -> None:
    run_node(GateNode)


if __name__ == "__main__":
    main()
