import math

import pytest

from bench.rig import Rig
from car1_common.catalog import load_catalog
from car1_common.geometry import Pose, Velocity, wrap
from car1_common.sensors import Odometry
from car1_common.settings import Settings
from robot_skills.registry import SkillRegistry
from robot_skills.skill import Reason

both_bodies = pytest.mark.parametrize("body", ["legs", "wheels"])


@both_bodies
def test_a_distance_and_a_turn_end_within_3_cm_and_2_degrees(body):
    rig = Rig(body=body)
    assert rig.do("walk", distance_m=2.0).reason == Reason.DONE
    assert math.dist(rig.sim.pose()[:2], (2, 0)) < 0.03
    yaw = rig.sim.pose().yaw
    (outcome,) = rig.do("walk", angle_rad=math.radians(-450)).outcomes
    assert abs(wrap(rig.sim.pose().yaw - yaw + math.pi / 2)) < math.radians(2)
    assert outcome.angle_rad == pytest.approx(math.radians(-450), abs=0.03)


def test_sideways_is_met_or_refused_according_to_the_body():
    assert Rig(body="wheels").do("walk", direction="left", distance_m=0.3).reason == Reason.NO_SIDEWAYS
    rig = Rig(body="legs")
    rig.do("walk", direction="left", distance_m=0.3)
    assert math.dist(rig.sim.pose()[:2], (0, 0.3)) < 0.03


@pytest.mark.parametrize(
    ("yaw", "goal"),
    [
        (math.pi / 2, {"distance_m": 3.0}),
        (-math.pi / 2, {"direction": "backward", "duration_s": 8.0}),
        (0, {"direction": "left", "distance_m": 3.0}),
    ],
)
def test_a_walk_toward_a_wall_ends_before_it_and_says_so(yaw, goal):
    rig = Rig()
    rig.sim.put_robot(Pose(1, 1.2, yaw))
    rig.wait(0.3)
    (outcome,) = rig.do("walk", **goal).outcomes
    assert outcome.reason == Reason.OBSTACLE
    assert outcome.distance_m == pytest.approx(rig.sim.pose().y - 1.2, abs=0.02)
    assert outcome.distance_m > 0.35
    assert rig.sim.truth()["bumps"] == 0


def test_a_stop_brakes_and_the_result_says_how_far_it_got():
    rig = Rig()
    ticket = rig.send("walk", vx=0.5, duration_s=5.0)
    rig.wait(1.5)
    rig.stop()
    stopped_at = rig.sim.pose().x
    (outcome,) = rig.finish(ticket).outcomes
    rig.wait(0.5)
    assert outcome.reason == Reason.STOPPED
    assert outcome.distance_m == pytest.approx(rig.sim.pose().x, abs=0.02)
    assert rig.sim.pose().x - stopped_at < 0.15


def test_after_a_fall_every_skill_refuses_until_reset():
    rig = Rig()
    ticket = rig.send("walk", distance_m=2.0)
    rig.sim.kick(0, 5)
    assert rig.finish(ticket).reason == Reason.FALLEN
    assert rig.do("move_arm", side="left").reason == Reason.FALLEN
    rig.sim.stand_up()
    rig.skills.stood_up()
    assert rig.do("walk", angle_rad=0.3).reason == Reason.DONE


@pytest.mark.parametrize("goal", [{"distance_m": 1.0}, {"direction": "forward", "duration_s": 2.0}])
def test_a_body_that_does_not_move_is_reported_with_the_cause(goal):
    assert Rig(body="wheels", battery=0).do("walk", **goal).reason == Reason.BATTERY_EMPTY
    rig = Rig(body="wheels")
    rig.sim.drive = lambda _velocity: None  # its motors are dead
    assert rig.do("walk", **goal).reason == Reason.STUCK


class Cart:
    """A real robot's skills over ideal wheels whose motors ignore small commands, and whose odometry has no speed."""

    def __init__(self):
        self.skills, self.outcomes = SkillRegistry(load_catalog(Settings(config="nav2"))), []
        self.skills.arbiter.hear_epoch(1)
        self.time_s, self.x, self.speed_mps = 100.0, 0.0, 0.0
        self.tick()

    def walk(self, **goal):
        self.skills.start("walk", goal, 0, self.outcomes.append, lambda _command: None)

    def tick(self):
        self.time_s, self.x = self.time_s + 0.05, self.x + 0.05 * self.speed_mps
        self.skills.take_odometry(Odometry(self.time_s, (self.x, 0, 0), (0, 0, 0, 1), Velocity()))
        command = self.skills.arbiter.tick()
        self.speed_mps = command.velocity.vx if command and abs(command.velocity.vx) > 0.12 else 0.0

    def reason(self):
        while not self.outcomes:
            self.tick()
        return self.outcomes[0].reason


def test_motors_with_a_dead_band_still_get_there():
    cart = Cart()
    cart.walk(distance_m=0.5)
    assert cart.reason() == Reason.DONE
    assert cart.x == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("jump", [{"x": -7.0}, {"time_s": 0.0}])
def test_odometry_that_restarts_ends_the_walk(jump):
    cart = Cart()
    cart.walk(distance_m=2.0)
    cart.tick()
    vars(cart).update(jump)
    assert cart.reason() == Reason.NO_ODOMETRY


@pytest.mark.parametrize(
    "goal",
    [
        {"distance_m": math.nan},
        {"distance_m": 21.0},
        {"angle_rad": math.inf},
        {"angle_rad": 13.0},
        {"distance_m": 1.0, "angle_rad": 1.0},
        {"distance_m": 1.0, "speed_mps": -0.2},
        {"distance_m": 1.0, "direction": "up"},
        {"vx": 0.2},
        {"vx": 1e9, "duration_s": 1.0},
        {"vx": 0.2, "duration_s": 11.0},
        {"vx": 0.2, "duration_s": -1.0},
    ],
)
def test_a_bad_goal_is_refused_at_once(goal):
    cart = Cart()
    cart.walk(**goal)
    assert [outcome.reason for outcome in cart.outcomes] == [Reason.INVALID_GOAL]


def test_a_step_backward_ends_before_a_known_object_on_the_floor():
    rig = Rig(body="wheels")
    rig.sim.put_robot(Pose(2.3, -0.3, math.pi))
    rig.wait(0.3)
    ball = rig.sim.truth()["objects"]["red_ball"]
    assert rig.do("walk", direction="backward", distance_m=1.0).reason == Reason.OBSTACLE
    assert math.dist(ball, rig.sim.truth()["objects"]["red_ball"]) < 0.001


def test_a_timed_walk_reports_how_long_it_walked():
    rig = Rig(body="wheels")
    ticket = rig.send("walk", direction="forward", duration_s=4.0)
    rig.wait(1.5)
    rig.cancel(ticket)
    assert rig.finish(ticket).outcomes[0].duration_s == pytest.approx(1.5, abs=0.05)


@both_bodies
def test_half_a_circle_ends_a_diameter_away(body):
    rig = Rig(body=body)
    assert rig.do("walk", radius_m=0.4, angle_rad=-math.pi).reason == Reason.DONE
    assert math.dist(rig.sim.pose()[:2], (0, -0.8)) < 0.08
