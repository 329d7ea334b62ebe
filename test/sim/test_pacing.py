import random

import pytest

from sim_bridge.pacing import MAX_TICKS_AHEAD, MAX_WAIT_S, Pacer


def ticks_until(pacer, end_s, answer):
    now_s, ticks = 0.0, 0
    while (now_s := now_s + pacer.wait_s(now_s)) < end_s:
        pacer.ticked(now_s)
        ticks += 1
        if answer:
            pacer.answered(now_s)
    return ticks


@pytest.mark.parametrize(("speed", "gate", "ticks"), [(3, True, 1500), (3, False, 500), (0.5, False, 250)])
def test_the_rate_is_the_ceiling_with_a_gate_and_real_time_at_most_without(speed, gate, ticks):
    pacer = Pacer(speed, 0)
    pacer.gate_present = gate
    assert ticks_until(pacer, 10, answer=True) == pytest.approx(ticks, abs=3)


def test_a_silent_gate_is_waited_for_once_and_then_time_goes_on():
    pacer = Pacer(10, 0)
    pacer.gate_present = True
    pacer.answered(0)
    assert ticks_until(pacer, MAX_WAIT_S, answer=False) == MAX_TICKS_AHEAD
    assert ticks_until(pacer, 2 + MAX_WAIT_S, answer=False) == pytest.approx(100, abs=4)


def ticks_in_flight(steps, delay_s, surplus_at=()):
    """After each step, beside a gate that answers every tick in turn."""
    pacer, now_s, answers_due_s = Pacer(100, 0), 0.0, []
    pacer.gate_present = True
    pacer.answered(0)
    for step in range(steps):
        if step in surplus_at:
            pacer.answered(now_s)
        if answers_due_s and answers_due_s[0] < now_s + pacer.wait_s(now_s):
            now_s = max(now_s, answers_due_s.pop(0))
            pacer.answered(now_s)
        else:
            now_s += pacer.wait_s(now_s)
            pacer.ticked(now_s)
            answers_due_s.append(max([now_s, *answers_due_s]) + delay_s())
        yield len(answers_due_s)


@pytest.mark.parametrize("seed", range(10))
def test_it_never_runs_far_ahead_of_slow_answers(seed):
    rng = random.Random(seed)
    assert max(ticks_in_flight(500, lambda: rng.uniform(0, 0.1))) <= MAX_TICKS_AHEAD


def test_surplus_answers_do_not_leave_it_ahead_for_good():
    in_flight = list(ticks_in_flight(1000, lambda: 0.003, surplus_at=(10, 20, 30, 40)))
    assert max(in_flight[300:]) <= MAX_TICKS_AHEAD
