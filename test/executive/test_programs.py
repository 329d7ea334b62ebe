"""Plans with counts, sets, conditions and limits, from the sentence to the steps that the body is given."""

import random
from dataclasses import replace

import pytest
from language.corpus import tree
from language.worlds import FLAT, OBJECTS
from scripted_body import CATALOG, Talk

from car1_llm.plans import ENDLESS_LIMIT_S
from car1_llm.turns import Intent

WALK, LEFT = "walk direction=forward distance_m=1", "turn angle_deg=90"


@pytest.fixture
def talk():
    talk = Talk()
    talk.state = FLAT
    return talk


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("前进一米再左转，重复四次", [WALK, LEFT] * 4),
        ("walk a square", [WALK, LEFT] * 4),
        ("walk forward one metre, then turn left three times", [WALK, LEFT, LEFT, LEFT]),
        (
            "go to the kitchen and come back three times",
            ["navigate_to location=kitchen", "navigate_to location=user"] * 3,
        ),
        ("face north", [LEFT]),
        ("面向南方", ["turn angle_deg=-90"]),
        (
            "take all the boxes except the blue one to the bedroom",
            ["grasp_object color=red object=box", "place_object location=bedroom"],
        ),
        ("put the cup next to the water", ["grasp_object object=cup", "place_object beside=water"]),
        ("I'm in the bedroom, come here", ["navigate_to location=bedroom"]),
        ("bring me the medicine but don't go in the bedroom", []),
    ],
)
def test_a_sentence_gives_its_steps(talk, text, steps):
    talk.hear(text)
    assert [tree([step]) for step in talk.finish()] == steps


def test_every_room_is_visited_once(talk):
    talk.hear("go to every room except the bathroom")
    assert sorted(step.slots["location"] for step in talk.finish()) == sorted(CATALOG.flat.rooms.keys() - {"bathroom"})


def test_a_restriction_reaches_the_body_as_the_rooms_area(talk):
    talk.hear("go to the study without going through the kitchen")
    assert talk.keep_out == (talk.dialogue.wording.home.rooms["kitchen"],)


def test_each_condition_is_judged_anew(talk):
    talk.state = replace(FLAT, holding=OBJECTS["cup"])
    talk.hear("if you are holding the cup, put it down, then if you are not holding the cup, go to the kitchen")
    talk.state = FLAT
    assert [step.name for step in talk.finish()] == ["place_object", "navigate_to"]


def test_going_on_keeps_the_count(talk):
    talk.hear("turn left three times")
    talk.end()
    talk.hear("stop")
    talk.end("aborted", "stopped", angle_deg=30)
    talk.hear("go on")
    assert [step.slots["angle_deg"] for step in talk.finish()] == [90, 90, 60, 90]
    assert any("60 degrees" in text for text in talk.replies)


@pytest.mark.parametrize("between", [["never mind"], ["stop", "go to the bedroom"]])
def test_going_on_takes_up_only_what_a_stop_interrupted(talk, between):
    talk.hear("walk forward 3 metres")
    for text in between:
        talk.hear(text)
    talk.end("aborted", "stopped", distance_m=0.5)
    before = list(talk.finish())
    talk.hear("go on")
    assert talk.started == before


def test_an_endless_motion_ends_at_its_limit(talk):
    talk.hear("keep turning left until I say stop")
    talk.end()
    talk.now_s = ENDLESS_LIMIT_S
    talk.executive.tick()
    talk.end("canceled", "canceled")
    assert (len(talk.started), talk.cancels, talk.executive.busy) == (2, 1, False)
    assert any("5 minutes" in text for text in talk.replies[1:])


@pytest.mark.parametrize(("text", "ok"), [("walk forward until you reach the wall", True), ("一直往前走", False)])
def test_an_obstacle_ends_an_endless_walk(talk, text, ok):
    talk.hear(text)
    talk.end("aborted", "obstacle")
    assert (talk.events[-1][2]["ok"], len(talk.started)) == (ok, 1)


def test_a_change_of_speed_leaves_the_task_running_and_ends_with_it(talk):
    talk.hear("go to the kitchen")
    talk.hear("慢一点")
    assert (talk.speed_limit_mps, talk.stops + talk.cancels, len(talk.started)) == (0.25, 0, 1)
    talk.finish()
    talk.hear("go to the study")
    assert talk.speed_limit_mps is None


def test_a_place_that_is_forgotten_meanwhile_fails_the_plan_in_words(talk):
    talk.hear("remember this place as porch")
    talk.hear("turn left, then if you are not at the porch, turn right")
    talk.hear("forget the porch")
    assert tree(talk.finish()) == LEFT and not talk.events[-1][2]["ok"]


def test_a_thing_goes_back_only_to_its_own_place(talk):
    talk.hear("bring me the cup")
    before = list(talk.finish())
    talk.hear("put the water back")
    assert talk.started == before


def test_a_change_of_mind_with_a_full_gripper_offers_to_put_the_thing_back(talk):
    talk.hear("bring me the cup")
    talk.state = replace(FLAT, holding=OBJECTS["cup"])
    talk.end()
    talk.hear("no, bring me the water")
    assert len(talk.started) == 2
    talk.hear("yes")
    assert talk.started[2] == Intent("place_object", {"location": "kitchen"})


def test_a_sentence_that_a_stop_voided_is_not_done_again(talk):
    talk.hear("go to the kitchen", overtaken=True)
    talk.hear("again")
    assert not talk.started


def test_a_voice_that_may_only_stop_moves_nothing(talk):
    talk.hear("turn left", source="voice")
    talk.hear("stop, do it again", source="voice", only_stop=True)
    assert (talk.stops, len(talk.started)) == (1, 1)


@pytest.mark.parametrize(("first", "second"), [("turn left", "again"), ("I'm thirsty", "yes")])
def test_one_client_does_not_take_up_anothers_words(talk, first, second):
    talk.hear(first, source="typed", sender="a")
    before = len(talk.finish())
    talk.hear(second, source="typed", sender="b")
    assert len(talk.started) == before
    talk.hear(second, source="typed", sender="a")
    assert len(talk.started) == before + 1


# What each command may start, and what a question about it may start once its sender has answered.
COMMANDS = {
    "turn left three times": {LEFT},
    "向前走一米": {WALK},
    "go to the kitchen": {"navigate_to location=kitchen"},
    "然后去书房": {"navigate_to location=study"},
}
QUESTIONS = {
    "I'm thirsty": ("yes", {"grasp_object object=water", "place_object location=user"}),
    "bring me the box": (
        "the one in the study",
        {"grasp_object color=blue from=study object=box", "place_object location=user"},
    ),
}
IDLE_TALK = ("where are you", "thanks", "hello", "慢一点", "yes", "the one in the study")


@pytest.mark.parametrize("seed", range(40))
def test_commands_stops_and_answers_in_any_order_start_nothing_unasked(talk, seed):
    rng = random.Random(seed)
    allowed, stopped, last = set(), set(), {}
    for _ in range(50):
        before, sender = len(talk.started), rng.choice("ab")
        if talk.open and rng.random() < 0.4:
            is_replaced = len(talk.open) > 1 or not allowed
            talk.end(*(("aborted", "preempted" if allowed else "stopped") if is_replaced else ()))
        else:
            text = rng.choice([*COMMANDS, *QUESTIONS, *IDLE_TALK, "stop", "never mind", "go on"])
            overtaken = text in (*COMMANDS, *QUESTIONS) and rng.random() < 0.2
            talk.hear(text, source="typed", sender=sender, overtaken=overtaken)
            answer, steps = QUESTIONS.get(last.get(sender), ("", set()))
            if overtaken:
                assert len(talk.started) == before
                continue
            last[sender] = text
            if text in ("stop", "never mind"):
                allowed, stopped = set(), (allowed | stopped if text == "stop" else set())
            elif text == "go on":
                allowed |= stopped | (steps if answer == "yes" else set())
            elif text in COMMANDS or text == answer:
                allowed, stopped = COMMANDS.get(text, steps) | (allowed if text.startswith("然后") else set()), set()
        assert {tree([step]) for step in talk.started[before:]} <= allowed
