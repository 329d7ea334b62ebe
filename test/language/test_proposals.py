"""Intents from a model or a client."""

import pytest
from language.corpus import plan
from language.worlds import FLAT, plan_of


def step(name, **slots):
    return {"intent": name, "slots": slots}


KITCHEN = step("navigate_to", location="kitchen")
FETCH = step("transport", object="box", color="red", to="user", **{"from": "kitchen"})


@pytest.mark.parametrize(
    ("text", "proposed", "wanted"),
    [
        ("劳您大驾去厨房", [step("navigate_to", location="厨房")], "navigate_to location=kitchen"),
        (
            "be a star and bring the cup thataway",
            [step("transport", object="the cup", to="me")],
            "transport object=cup to=user",
        ),
        (
            "prithee walk 50 cm yonder",
            [step("walk", direction="forward", distance_m="0.5")],
            "walk direction=forward distance_m=0.5",
        ),
        ("enough of this nonsense", [step("stop")], "stop"),
        ("how are the electrons holding up", [step("get_battery_status")], "get_battery_status"),
    ],
)
def test_a_faithful_plan_runs(dialogue, text, proposed, wanted):
    assert plan(dialogue.hear_model(text, proposed, FLAT).intents) == wanted


@pytest.mark.parametrize(
    ("text", "proposed", "words"),
    [
        ("劳您大驾去厨房把红色的盒子拿过来", [KITCHEN], "漏掉"),
        ("prithee bring the red box", [step("transport", object="box", to="user")], "leaves out red"),
        ("prithee walk two metres", [step("walk", direction="forward")], "leaves out 2 metres"),
        ("prithee turn left 30 degrees", [step("turn", angle_deg=-30)], "leaves out left"),
        ("prithee walk back 1 m", [step("walk", direction="forward", distance_m=1)], "has forward"),
        ("prithee wait 3 seconds", [step("walk", direction="forward", distance_m=3)], "leaves out 3 seconds"),
        ("prithee dance", [step("dance")], "dance"),
    ],
)
def test_a_dropped_or_changed_part_goes_back_to_the_model(dialogue, text, proposed, words):
    turn = dialogue.hear_model(text, proposed, FLAT)
    assert (turn.intents, turn.for_model) == ((), True)
    assert words in turn.reply


@pytest.mark.parametrize(
    "text",
    [
        "不要去厨房",
        "我刚才去厨房了",
        "他说让我去厨房",
        "明天记得去厨房转悠",
        "怎么去厨房",
        "I went to the kitchen this morning",
        "she told you to go to the kitchen",
        "you'd best not go to the kitchen",
        "what happens if I say go to the kitchen",
    ],
)
def test_a_sentence_that_is_no_command_vetoes_the_plan(dialogue, text):
    turn = dialogue.hear_model(text, [KITCHEN], FLAT)
    assert (turn.kind, turn.intents, turn.for_model) == ("chat", (), False)
    assert plan_of(dialogue, "yes") == "nothing"


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("学工专业", [step("go_home")]),
        ("学工专业", [step("walk", direction="forward")]),
        ("厨房的红色盒子真好看", [FETCH]),
        ("turn on the kitchen light", [KITCHEN]),
        ("去厨房炒个菜", [KITCHEN]),
        ("prithee go to the study and on to the kitchen", [KITCHEN, step("navigate_to", location="study")]),
        ("prithee go to the kitchen", [KITCHEN, KITCHEN]),
        ("prithee go to the kitchen", [KITCHEN, step("navigate_to", location="study")]),
        ("学工专业", [step("move_arm", side="left")]),
        ("fetch what I need for a snack", [step("transport", object="apple", to="user")]),
    ],
)
def test_a_plan_that_was_not_plainly_asked_for_needs_a_yes(dialogue, text, proposed):
    turn = dialogue.hear_model(text, proposed, FLAT)
    assert (turn.kind, turn.intents, turn.for_model) == ("clarify", (), False)
    assert dialogue.hear("yes", FLAT).intents


@pytest.mark.parametrize(
    "proposed",
    [
        None,
        [],
        "stop",
        [[]],
        [{"slots": {}}],
        [{"intent": "turn", "slots": [90]}],
        [{"intent": "turn", "angle_deg": 90}],
        [step("turn")],
        [step("turn", angle_deg=721)],
        [step("turn", angle_deg=True)],
        [step("turn", angle_deg=float("nan"))],
        [step("turn", angle_deg=10**400)],
        [step("turn", angle_deg=90, speed=1)],
        [step("walk", direction="up")],
        [step("walk", direction="forward", distance_m=-1)],
        [step("walk", direction="forward", distance_m=1, duration_s=1)],
        [step("navigate_to", x=1)],
        [step("navigate_to", location={"x": 1})],
        [KITCHEN, step("navigate_to", location="garage")],
        [KITCHEN | {"if": {"test": "raining"}}],
        [KITCHEN | {"if": {"test": ["at"]}}],
        [KITCHEN] * 101,
    ],
)
def test_invalid_intents_are_refused_with_a_reason(dialogue, proposed):
    turn = dialogue.hear_client(proposed, FLAT)
    assert (turn.kind, turn.intents, bool(turn.reply)) == ("clarify", (), True)


def test_a_client_gets_defaults_limits_and_feasibility(dialogue):
    turn = dialogue.hear_client([step("walk", direction="forward", speed_mps=3, duration_s=None), step("stop")], FLAT)
    assert (plan(turn.intents), turn.made_by) == ("walk direction=forward distance_m=0.5 speed_mps=0.5", "client")
    assert "Which box" in dialogue.hear_client([step("grasp_object", object="box")], FLAT).reply
