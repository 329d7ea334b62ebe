"""The executive against a scripted body: sentences and outcomes in, steps and events out."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from scripted_body import CATALOG, CUP, Script

from car1_llm.executive.executive import MAX_QUEUED_PLANS
from car1_llm.turns import Intent, World

STOP, RESUME, POSE = Intent("stop"), Intent("resume"), Intent("get_pose")
LEFT = Intent("turn", {"angle_deg": 90.0})
WALK = Intent("walk", {"direction": "forward", "distance_m": 2.0})
FETCH = Intent("transport", {"object": "cup", "to": "user"})


def go(place):
    return Intent("navigate_to", {"location": place})


def when(test, *do, otherwise=(), **slots):
    return Intent("if", {"test": test, **slots}, do, otherwise)


@pytest.fixture
def script():
    return Script()


def test_each_step_waits_for_the_one_before(script):
    job = script.say(FETCH, LEFT)
    for count in (1, 2, 3):
        assert len(script.started) == count
        script.end()
    assert [(step.name, step.slots) for step in script.started[:2]] == [
        ("grasp_object", {"object": "cup"}),
        ("place_object", {"location": "user"}),
    ]
    assert script.results(job) == [("succeeded", "")] * 2


def test_a_failure_ends_the_plan_and_the_queue_and_says_why(script):
    job, queued = script.say(go("kitchen"), LEFT), script.say(WALK, queued=True)
    script.end("aborted", "blocked")
    assert script.started == [go("kitchen")]
    assert script.results(job) == [("aborted", "blocked"), ("canceled", "earlier_step_failed")]
    assert script.results(queued) == [("canceled", "earlier_step_failed")]
    assert "kitchen" in job.replies[-1] and "the way is blocked" in job.replies[-1]


def test_a_command_preempts_and_a_queued_one_waits(script):
    old = script.say(WALK, LEFT)
    script.say(go("study"))
    script.say(go("sofa"), queued=True)
    script.end("aborted", "preempted")
    assert script.results(old) == [("aborted", "preempted"), ("canceled", "preempted")]
    assert script.started == [WALK, go("study")]
    script.end()
    assert script.started[-1] == go("sofa")


def test_a_step_that_succeeds_as_it_is_stopped_starts_no_other(script):
    job = script.say(WALK, LEFT)
    script.say(STOP)
    script.end()
    assert script.started == [WALK] and script.results(job) == [("succeeded", ""), ("canceled", "stopped")]


def test_resume_does_what_was_left_even_if_said_while_braking(script):
    script.say(WALK, LEFT)
    script.say(go("sofa"), queued=True)
    script.say(STOP)
    script.say(STOP)
    job = script.say(RESUME)
    script.end("aborted", "stopped", distance_m=0.5)
    for _ in range(3):
        script.end()
    assert script.started[1:] == [Intent("walk", {"direction": "forward", "distance_m": 1.5}), LEFT, go("sofa")]
    assert script.results(job) == [("succeeded", "")]


def test_resume_does_not_grasp_what_is_already_held(script):
    script.say(FETCH)
    script.executive.halt("reflex")
    script.end("aborted", "stopped")
    script.state = replace(script.state, holding=CUP)
    script.say(RESUME)
    assert script.started[-1].name == "place_object"


def test_resume_lapses_after_a_minute(script):
    script.say(WALK)
    script.say(STOP)
    script.end("aborted", "stopped")
    script.now_s = 61
    assert script.results(script.say(RESUME)) == [("rejected", "nothing_to_resume")]
    assert script.started == [WALK]


def test_resume_and_questions_leave_a_running_plan_alone(script):
    job = script.say(WALK)
    script.say(RESUME)
    script.say(POSE)
    script.end()
    assert script.results(job) == [("succeeded", "")] and script.stops == 0


def test_a_condition_is_judged_when_reached_and_once_for_its_branches(script):
    script.say(go("kitchen"), when("at", go("study"), LEFT, otherwise=(go("sofa"),), location="kitchen"))
    for place in ("kitchen", "study", "study"):
        script.state = replace(script.state, pose=CATALOG.places[place].pose)
        script.end()
    assert [step.slots for step in script.started] == [{"location": "kitchen"}, {"location": "study"}, LEFT.slots]
    assert not script.executive.busy


def test_a_condition_that_cannot_be_judged_moves_nothing(script):
    script.state = World()
    job = script.say(when("exists", go("study"), object="cup", negated=True))
    assert script.results(job) == [("rejected", "cannot_tell")] and not script.started


def test_a_preempting_plan_that_sends_nothing_still_ends_the_old_motion(script):
    script.say(WALK)
    script.say(when("exists", go("study"), object="ball"))
    assert script.cancels == 1


def test_the_queue_is_bounded(script):
    jobs = [script.say(LEFT, queued=True) for _ in range(MAX_QUEUED_PLANS + 1)]
    assert script.results(jobs[-1]) == [("rejected", "queue_full")] and len(script.started) == 1


@pytest.mark.parametrize("seed", range(100))
def test_every_job_ends_once_and_nothing_starts_after_a_stop(seed, script):
    rng = random.Random(seed)
    plans = [(WALK,), (FETCH, LEFT), (POSE,), (RESUME,), (RESUME, LEFT), (when("holding", go("study")),)]
    plans += [(Intent("repeat", slots, (WALK, LEFT)),) for slots in ({"times": 3}, {"duration_s": 1})]
    outcomes = [("succeeded", "")] * 3 + [("aborted", "blocked"), ("aborted", "stopped"), ("canceled", "canceled")]
    started_at_stop = None
    for _ in range(60):
        roll, script.now_s = rng.random(), script.now_s + 0.2
        if roll < 0.15:
            script.say(STOP) if rng.random() < 0.5 else script.executive.halt("reflex")
            started_at_stop = len(script.started)
        elif roll < 0.55:
            script.say(*rng.choice(plans), queued=rng.random() < 0.3)
            started_at_stop = None
        elif script.open:
            rng.shuffle(script.open)
            script.end(*rng.choice(outcomes))
        assert started_at_stop in (None, len(script.started))
    while script.open:
        script.now_s += 1
        script.end()
    ends = Counter(job_id for job_id, kind, _ in script.events if kind == "done")
    assert ends == Counter(str(number + 1) for number in range(script.count))
    assert not script.executive.busy
