import math
import random

import numpy as np
import pytest

from car1_common.bindings import RobotProfile
from car1_common.frames import transform
from car1_common.geometry import Velocity
from car1_common.sensors import Odometry, Scan
from robot_skills.gate import RELEASE_EPOCH, SLOW_MPS, Gate
from robot_skills.other_drivers import Need

TICK_S = 0.02
FORWARD, ZERO = Velocity(0.5), Velocity()


class Bench:
    """A gate, and a clock that the test advances."""

    def __init__(self, **robot):
        self.gate, self.now_s = Gate(RobotProfile(**{"sideways": True, **robot}), epoch=10), 0.0
        self.moving = ZERO

    def odometry(self):
        self.now_s += TICK_S
        return self.gate.odometry(Odometry(self.now_s, (0, 0, 0), (0, 0, 0, 1), self.moving), self.now_s)

    def drive(self, velocity, for_s=TICK_S, epoch=10):
        for _ in range(round(for_s / TICK_S)):
            self.odometry()
            output = self.gate.drive(epoch, velocity, self.now_s)
        return output

    def idle(self, for_s):
        """All that the gate publishes meanwhile."""
        outputs = []
        for _ in range(round(for_s / TICK_S)):
            outputs += [self.odometry(), self.gate.tick(self.now_s)]
        return [output for output in outputs if output is not None]

    def wall(self, bearing_rad, distance_m, mount=None):
        self.odometry()
        cosines = np.cos(np.radians(np.arange(360)) - bearing_rad)
        ranges_m = np.where(cosines > 0.1, distance_m / np.maximum(cosines, 0.1), np.inf)
        self.gate.body.see(Scan(self.now_s, 0, math.radians(1), ranges_m.astype(np.float32)), mount)


def test_speed_is_ramped_up_to_the_limit_and_braking_is_immediate():
    bench = Bench()
    assert 0 < bench.drive(Velocity(1e30)).vx < 0.05
    assert bench.drive(Velocity(1e30), 1).vx == pytest.approx(0.5)
    assert bench.drive(ZERO) == ZERO


def test_a_limited_velocity_keeps_its_curve():
    assert Bench().drive(Velocity(0.4, 0, 2), 1) == pytest.approx((0.2, 0, 1))


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_a_velocity_that_is_not_finite_brakes(bad):
    bench = Bench()
    bench.drive(FORWARD, 1)
    assert bench.drive(Velocity(0.5, 0, bad)) == ZERO


def test_a_body_that_cannot_move_sideways_is_never_asked_to():
    assert Bench(sideways=False).drive(Velocity(0, 0.3), 1) == ZERO


def test_only_a_command_given_after_a_stop_passes():
    bench = Bench()
    bench.drive(FORWARD, 1)
    assert bench.gate.stop("reflex", bench.now_s) == ZERO
    assert bench.drive(FORWARD, 1) is None
    assert bench.drive(FORWARD, epoch=11).vx > 0


def test_slowing_lapses_unless_it_is_repeated():
    bench = Bench()
    bench.drive(FORWARD, 1)
    bench.gate.slow(True, bench.now_s)
    assert bench.drive(FORWARD).vx == pytest.approx(SLOW_MPS)
    assert bench.drive(FORWARD, 1.5) == FORWARD


@pytest.mark.parametrize("toward", [Velocity(0.3), Velocity(-0.3), Velocity(0, 0.3), Velocity(0, -0.3)])
def test_an_obstacle_holds_the_body_back_but_lets_it_leave(toward):
    bench = Bench()
    bench.wall(math.atan2(toward.vy, toward.vx), 0.38 if toward.vx else 0.23)
    assert bench.drive(toward, 0.3) == ZERO
    assert bench.gate.state.obstacle
    assert bench.drive(Velocity(-toward.vx, -toward.vy), 0.3) == pytest.approx((-toward.vx, -toward.vy, 0))


def test_a_turn_that_would_swing_a_corner_into_a_wall_is_held():
    bench = Bench()
    bench.wall(math.pi / 2, 0.23)
    assert bench.drive(Velocity(0, 0, 1), 0.3) == ZERO


def test_a_lidar_mounted_backward_guards_the_right_side():
    bench = Bench()
    bench.wall(math.pi, 0.28, mount=transform((0.1, 0, 0.2), (0, 0, 1, 0)))
    assert bench.drive(FORWARD, 0.3) == ZERO
    assert bench.drive(Velocity(-0.2), 0.3).vx < 0


def test_a_lidar_that_falls_silent_holds_the_body():
    bench = Bench()
    bench.wall(0, 5)
    assert bench.drive(FORWARD, 0.5) == FORWARD
    assert bench.drive(FORWARD, 1) == ZERO


@pytest.mark.parametrize("simulated", [True, False])
def test_silent_skills_brake_soon_and_never_resume(simulated):
    bench = Bench(simulated=simulated)
    bench.drive(FORWARD, 1)
    assert set(bench.idle(0.3)) == {ZERO}
    bench.idle(2)
    assert bench.gate.state.stop_source == "skills"
    assert bench.drive(FORWARD) is None


def test_a_short_hiccup_of_the_heartbeat_holds_the_body_without_a_stop():
    bench = Bench()
    bench.gate.heartbeat(True, 10, bench.now_s)
    assert bench.drive(FORWARD, 0.3) == ZERO
    assert not bench.gate.lets_skills_run(bench.now_s)
    bench.gate.heartbeat(True, 10, bench.now_s)
    assert bench.drive(FORWARD).vx > 0


def test_a_gate_that_was_frozen_passes_nothing_that_queued_meanwhile():
    bench = Bench()
    bench.drive(FORWARD, 1)
    assert bench.gate.drive(10, FORWARD, bench.now_s + 5) is None
    assert bench.gate.state.stop_source == "gate"


def test_in_simulation_each_tick_is_answered_once():
    bench = Bench()
    assert bench.odometry() == ZERO
    bench.drive(FORWARD)
    assert bench.odometry() is None
    assert bench.gate.drive(RELEASE_EPOCH, ZERO, bench.now_s) == ZERO
    assert bench.odometry() == ZERO


def test_on_a_real_robot_it_is_silent_except_after_a_stop():
    bench = Bench(simulated=False)
    assert bench.idle(1) == []
    bench.gate.stop("typed", bench.now_s)
    assert set(bench.idle(1.3)) == {ZERO}
    assert bench.idle(1) == []
    assert bench.gate.locked
    bench.gate.heartbeat(True, 11, bench.now_s)
    assert not bench.gate.locked


def test_a_silent_heartbeat_cancels_its_goal_within_half_a_second():
    bench = Bench(simulated=False)
    bench.gate.heartbeat(True, 10, bench.now_s)
    assert ZERO in bench.idle(0.4)
    assert bench.gate.braking


def test_a_goal_that_was_on_its_way_at_a_stop_is_canceled_and_unlocks_nothing():
    bench = Bench(simulated=False)
    bench.gate.stop("reflex", bench.now_s)
    bench.idle(2)
    bench.gate.heartbeat(True, 10, bench.now_s)
    assert bench.gate.braking and bench.gate.locked


def test_it_brakes_for_as_long_as_the_base_moves_and_warns():
    bench = Bench(simulated=False)
    bench.moving = FORWARD
    bench.gate.stop("typed", bench.now_s)
    assert bench.idle(1) and bench.gate.state.warning == ""
    bench.idle(9)
    assert set(bench.idle(0.1)) == {ZERO} and bench.gate.state.warning == "not_halted"
    bench.moving = ZERO
    bench.idle(1.2)
    assert bench.idle(1) == [] and bench.gate.state.warning == ""


def test_anothers_velocity_is_overwritten_after_a_stop_and_keeps_the_base_from_a_new_goal():
    bench = Bench(simulated=False)
    assert bench.gate.overhear(FORWARD, bench.now_s) is None
    bench.gate.stop("typed", bench.now_s)
    for _ in range(30):
        assert bench.gate.overhear(FORWARD, bench.now_s) == ZERO
        bench.idle(0.1)
        assert not bench.gate.hand_over(Need.SETTLED, bench.now_s)
    assert bench.gate.state.warning == "still_driven"
    bench.idle(0.3)
    assert bench.gate.hand_over(Need.GOALS, bench.now_s) and not bench.gate.braking


def test_its_own_velocities_are_not_taken_for_anothers():
    bench = Bench(simulated=False)
    for _ in range(100):
        output = bench.drive(FORWARD)
        bench.gate.others.published(output, bench.now_s)
        bench.gate.overhear(output, bench.now_s)
    assert output == FORWARD


def test_a_walk_waits_for_zeros_that_end_and_not_for_ones_that_never_do():
    bench, free = Bench(simulated=False), []
    for _ in range(20):
        bench.gate.overhear(ZERO, bench.now_s)
        free.append(bench.gate.hand_over(Need.VELOCITY, bench.now_s))
        bench.idle(0.1)
    assert not any(free[:12]) and free[-1]


def test_a_gate_restarted_after_the_clock_stepped_back_counts_on_from_the_old_one():
    bench = Bench()
    bench.gate.heartbeat(False, 500, bench.now_s)
    assert bench.drive(FORWARD, epoch=500) is None
    assert bench.drive(FORWARD, epoch=501).vx > 0


@pytest.mark.parametrize("seed", range(5))
def test_whatever_arrives_the_output_is_within_limits_and_of_the_current_epoch(seed):
    bench, rng = Bench(), random.Random(seed)
    for _ in range(1000):
        if rng.random() < 0.02:
            bench.gate.stop("test", bench.now_s)
        epoch = bench.gate.epoch + rng.choice([0] * 8 + [-1, 1])
        wanted = Velocity(*(rng.choice([0, rng.uniform(-2, 2), 1.7e308, math.nan]) for _ in range(3)))
        output = bench.drive(wanted, rng.choice([TICK_S, 0.2]), epoch)
        if output is not None:
            assert epoch == bench.gate.epoch
            assert math.hypot(output.vx, output.vy) <= 0.5001 and abs(output.wz) <= 1.0001


def test_a_voice_node_that_falls_silent_holds_and_then_stops_only_the_motion_that_it_was_there_for():
    bench = Bench()
    bench.gate.pulse("tts_node", bench.now_s)
    assert bench.drive(FORWARD, 2) == FORWARD
    bench.gate.pulse("asr_node", bench.now_s)
    assert bench.drive(FORWARD, 0.3) == ZERO
    bench.gate.pulse("asr_node", bench.now_s)
    assert bench.drive(FORWARD, 0.2).vx > 0
    assert bench.drive(FORWARD, 1.5) is None
    assert bench.gate.state.stop_source == "voice"
    assert bench.drive(FORWARD, 2, epoch=11) == FORWARD


def test_a_plans_speed_limit_holds_while_its_heartbeat_states_it():
    bench = Bench()
    for limit_mps, wanted_mps in ((0.2, 0.2), (0.0, 0.5)):
        for _ in range(50):
            bench.gate.heartbeat(True, 10, bench.now_s, limit_mps)
            output = bench.drive(FORWARD)
        assert output.vx == pytest.approx(wanted_mps)
