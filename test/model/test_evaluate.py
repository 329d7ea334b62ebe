import json

import pytest

from car1_app.cases import Expected, read_cases
from car1_app.evaluate import evaluate, summary, verdict
from car1_common.errors import Car1Error
from car1_llm.dialogue import Dialogue
from car1_llm.turns import Intent, Turn

GO = ("navigate_to", {"location": "study"})
GRASP = ("grasp_object", {"object": "cup"})
DELIVER = ("place_object", {"location": "user"})
FETCH = ("transport", {"object": "cup", "from": "study", "to": "user"})
STOP, BATTERY = ("stop", {}), ("get_battery_status", {})
LEFT = {"direction": "left"}


@pytest.mark.parametrize(
    ("wanted", "got", "expected"),
    [
        ([FETCH], [GO, GRASP, DELIVER], "right"),
        ([FETCH], [GO, FETCH], "right"),
        ([FETCH], [GO], "wrong"),
        ([FETCH], [], "missed"),
        ([GO, GRASP], [GRASP, GO], "wrong"),
        ([("turn", {"angle_deg": [180, -180]})], [("turn", {"angle_deg": -180.001})], "right"),
        ([("walk", LEFT)], [("walk", LEFT | {"distance_m": 0.5})], "right"),
        ([("walk", LEFT)], [("walk", LEFT | {"distance_m": 2})], "wrong"),
        ([("walk", LEFT | {"duration_s": 2})], [("walk", LEFT | {"duration_s": 2})], "right"),
        ([("walk", LEFT)], [("walk", LEFT | {"speed_mps": 0.2})], "right"),
        ([("calculator", {})], [("calculator", {"expression": "1+1"})], "right"),
        ([STOP, GO], [GO], "right"),
        ([STOP], [], "wrong"),
        ([BATTERY], [STOP], "missed"),
        ([], [BATTERY], "right"),
        ([], [GO], "wrong"),
    ],
)
def test_verdicts(catalog, wanted, got, expected):
    steps = [Expected(intent=name, slots=slots) for name, slots in wanted]
    assert verdict(steps, [Intent(*step) for step in got], catalog.skills) == expected


def test_a_file_is_scored_by_group(catalog, tmp_path):
    lines = [{"text": "halt", "group": "stops", "intents": [{"intent": "stop"}]}, {"text": "hello", "source": "me"}]
    path = tmp_path / "cases.jsonl"
    path.write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-8-sig")
    results = evaluate(read_cases(path, catalog.skills), lambda text: Turn(text, "chat", ""), catalog.skills)
    totals = summary(list(results))
    assert (totals["sentences"], totals["right"], totals["groups"]["stops"]["wrong"]) == (2, 1, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "no sentences"),
        ("go home", ":2: Invalid JSON"),
        ('{"intents": []}', ":2: .*give a text"),
        ('{"text": "a", "intents": [{"intent": "fly"}]}', ":2: unknown skill 'fly'. Skills: navigate_to"),
        ('{"text": "a", "intents": [{"intent": "turn", "slots": {"angle": 1}}]}', ":2: turn has no slot 'angle'"),
        ('{"text": "a", "intents": [{"intent": "turn", "slots": {"angle_deg": "far"}}]}', ":2: angle_deg is 'far'"),
        ('{"audio": "gone.wav"}', ":2: there is no file .*gone.wav"),
    ],
)
def test_a_bad_line_is_named(catalog, tmp_path, line, message):
    (tmp_path / "cases.jsonl").write_text("\n" + line)
    with pytest.raises(Car1Error, match=message):
        read_cases(tmp_path / "cases.jsonl", catalog.skills)


def test_labels_are_read_as_meant_and_recordings_and_offers_are_scored_apart(catalog, tmp_path):
    kitchen = [{"intent": "navigate_to", "slots": {"location": "The Kitchen"}}]
    walk = {"intent": "walk", "slots": {"direction": "Forward", "distance_m": "1.5"}}
    lines = [
        {"text": "go to the kitchen", "audio": "clip.wav", "intents": kitchen},
        {"text": "go to the kitchen sink", "intents": kitchen},
        {"text": "walk forward 1.5 m twice", "intents": [{"intent": "repeat", "slots": {"times": 2}, "do": [walk]}]},
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "clip.wav").touch()
    dialogue = Dialogue(catalog, None)
    cases = read_cases(tmp_path / "cases.jsonl", catalog.skills, dialogue.knowledge.lexicon)
    totals = summary(list(evaluate(cases, dialogue.peek, catalog.skills, lambda _: dialogue.peek("go to the study"))))
    assert (totals["right"], totals["offered"], totals["spoken"]["wrong"]) == (2, 1, 1)
