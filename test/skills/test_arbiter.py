import random
from collections import Counter

import pytest

from car1_common.bindings import RobotProfile
from car1_common.geometry import Velocity
from car1_common.sensors import Odometry
from robot_skills.arbiter import Arbiter, Goal
from robot_skills.body import Body
from robot_skills.skill import Command, Reason

FORWARD = Velocity(0.5)


class Bench:
    """An arbiter over a body that does what it was told a tick earlier."""

    def __init__(self, epoch=10):
        self.body = Body(RobotProfile())
        self.arbiter = Arbiter(self.body)
        self.arbiter.hear_epoch(epoch)
        self.velocity = Velocity()
        self.ends = []

    def submit(self, name, ticks=1000, epoch=0, limit_s=100, skill=None):
        skill = skill or (Command(name, FORWARD) for _ in range(ticks))
        goal = Goal(skill, limit_s, lambda outcome: self.ends.append((name, outcome.reason)), epoch=epoch)
        self.arbiter.submit(goal)
        return goal

    def tick(self, times=1, held=False):
        for _ in range(times):
            self.body.feel(Odometry(self.body.time_s + 0.02, (0, 0, 0), (0, 0, 0, 1), self.velocity))
            command = self.arbiter.tick(held)
            self.velocity = command.velocity if command else Velocity()
        return command


def test_motion_starts_on_the_next_tick():
    bench = Bench()
    bench.submit("a")
    assert bench.tick().velocity == FORWARD


def test_a_canceled_goal_ends_only_once_the_body_is_at_rest():
    bench = Bench()
    goal = bench.submit("a")
    bench.tick(3)
    bench.arbiter.cancel(goal)
    assert bench.tick() == Command("braking")
    assert bench.ends == []
    bench.tick(10)
    assert bench.ends == [("a", Reason.CANCELED)]


def test_a_cancel_before_the_first_tick_moves_nothing():
    bench = Bench()
    bench.arbiter.cancel(bench.submit("a"))
    assert bench.tick() is None
    assert bench.ends == [("a", Reason.CANCELED)]


def test_only_the_newest_of_several_goals_runs():
    bench = Bench()
    bench.submit("a")
    bench.tick(3)
    bench.submit("b")
    bench.submit("c")
    assert bench.tick(10).state == "c"
    assert bench.ends == [("b", Reason.PREEMPTED), ("a", Reason.PREEMPTED)]


def test_a_goal_right_after_a_stop_runs_even_if_it_outruns_the_news():
    bench = Bench()
    bench.submit("before")
    bench.tick(3)
    bench.submit("after", epoch=11)
    bench.submit("late", epoch=10)
    bench.arbiter.hear_epoch(11)
    assert bench.tick(10).state == "after"
    assert bench.ends == [("late", Reason.STOPPED), ("before", Reason.STOPPED)]


def test_a_made_up_epoch_does_not_outlive_its_goal():
    bench = Bench()
    bench.submit("wild", ticks=1, epoch=2**64 - 1)
    bench.tick(10)
    bench.submit("usual")
    assert bench.tick().state == "usual"
    assert bench.arbiter.epoch == 10


def test_a_goal_waits_for_the_gate_to_speak():
    bench = Bench(epoch=0)
    bench.submit("a")
    assert bench.tick(3) is None
    bench.arbiter.hear_epoch(5)
    assert bench.tick().state == "a"


def test_a_held_skill_is_not_stepped():
    bench = Bench()
    bench.submit("a", ticks=1)
    assert bench.tick(5, held=True) == Command("waiting")
    assert bench.tick().state == "a"


def test_a_time_limit_and_a_fault_each_end_the_goal():
    bench = Bench()
    bench.submit("slow", limit_s=0.1)
    bench.tick(20)
    bench.submit("faulty", skill=(Command(str(1 / n)) for n in (1, 0)))
    bench.tick(20)
    assert bench.ends == [("slow", Reason.TIMEOUT), ("faulty", Reason.INTERNAL_ERROR)]


@pytest.mark.parametrize("seed", range(5))
def test_every_goal_ends_exactly_once_and_none_moves_after_a_stop(seed):
    bench, rng, goals, gate_epoch, given_in = Bench(), random.Random(seed), [], 10, {}
    for _ in range(2000):
        roll = rng.random()
        if roll < 0.35:
            name, epoch = str(len(goals)), rng.choice([0, gate_epoch, gate_epoch, gate_epoch - 1])
            given_in[name] = epoch or gate_epoch
            goals.append(bench.submit(name, rng.randrange(10), epoch))
        elif roll < 0.55 and goals:
            bench.arbiter.cancel(rng.choice(goals[-3:]))
        elif roll < 0.65:
            gate_epoch += 1
        elif roll < 0.8:
            bench.arbiter.hear_epoch(gate_epoch)
        for _ in range(rng.randrange(4)):
            command = bench.tick()
            if command and any(command.velocity) and bench.arbiter.epoch == gate_epoch:  # the gate would pass it
                assert given_in[command.state] == gate_epoch
    bench.tick(50)
    assert Counter(name for name, _ in bench.ends) == Counter(given_in.keys())
    assert len({reason for _, reason in bench.ends}) == 4
