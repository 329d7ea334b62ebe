from dataclasses import replace

import pytest
from language.worlds import FLAT, changed, holding, plan_of, play

NO_KITCHEN = replace(FLAT, reachable=lambda x, y, _avoid: x < 4)


@pytest.mark.parametrize(
    ("text", "world", "words"),
    [
        ("pick up the apple", holding("cup"), "holding the white cup"),
        ("pick up the apple and the cup", FLAT, "only one thing"),
        ("turn left, then put it down", FLAT, "not holding"),
        ("put down the apple", holding("cup"), "not holding the apple"),
        ("go to the study, then bring me the remote", FLAT, "don't know of any remote"),
        ("bring me the green box", FLAT, "don't know of any green box"),
        ("bring me the cup", changed("cup", missing=True, searched=True), "couldn't find"),
        ("bring me the cup", changed("cup", position=(6.6, -1.5, 1.8)), "out of my reach"),
        ("turn left and go to the kitchen", NO_KITCHEN, "way to the kitchen"),
        ("go to (9, 9)", NO_KITCHEN, "way to (9, 9)"),
        ("take the water to the kitchen", NO_KITCHEN, "way to the kitchen"),
        ("go to the kitchen", replace(FLAT, battery=0.02), "2%"),
        ("bring me the cup", replace(FLAT, range_m=12), "battery"),
        ("turn left", replace(FLAT, fallen=True), "stand up"),
        ("bring me two apples", FLAT, "know of 1"),
        ("go to the desk in the kitchen", FLAT, "isn't in the kitchen"),
    ],
)
def test_one_impossible_step_starts_none(dialogue, text, world, words):
    turn = dialogue.hear(text, world)
    assert (turn.kind, turn.intents) == ("clarify", ())
    assert words in turn.reply


@pytest.mark.parametrize("world", [NO_KITCHEN, changed("red_box", missing=True, searched=True)])
def test_among_candidates_the_feasible_one_is_taken(dialogue, world):
    assert plan_of(dialogue, "bring me the box", world) == "transport color=blue object=box to=user"


def test_what_mends_the_trouble_is_allowed(dialogue):
    assert plan_of(dialogue, "go charge", replace(FLAT, battery=0.02, range_m=0.5)) == "navigate_to location=charger"
    assert plan_of(dialogue, "stand up and turn left", replace(FLAT, fallen=True)) == "reset; turn angle_deg=90"


def test_an_object_seen_elsewhere_is_offered(dialogue):
    assert "nightstand" in play(dialogue, "go to the kitchen and bring me the medicine").reply
    assert plan_of(dialogue, "yes") == "transport object=medicine to=user"


def test_language_alone_checks_no_precondition(dialogue):
    assert plan_of(dialogue, "bring me the box", None) == "transport object=box to=user"
