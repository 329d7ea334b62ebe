"""Whatever a model writes, through the real reader, loop and judge."""

import json
import math
import random
import threading

import pytest

from car1_llm.dialogue import Context, Dialogue
from car1_llm.model.answers import Completion, NativeCall
from car1_llm.model.assistant import Assistant
from car1_llm.model.briefing import Briefing
from car1_llm.model.client import Client
from car1_llm.model.settings import ModelSettings
from car1_llm.tools import answer
from car1_llm.turns import Turn, World

# Each sentence, and the steps that it asks for.
PLANS = {
    "go to the sofa like a ninja": [("navigate_to", {"location": "sofa"})],
    "walk forward 2 metres like a ninja": [("walk", {"direction": "forward", "distance_m": 2})],
    "麻溜儿地把杯子拿到书房再左转30度": [("transport", {"object": "杯子", "to": "书房"}), ("turn", {"angle_deg": 30})],
    "what is six sevens": [("calculator", {"expression": "6*7"})],
}
ODD_VALUES = [None, True, -1, 1e308, 10**400, math.nan, "", "garage", "sofa", "up", "9**9**9", "\ud800", [1], {"a": 1}]


def damaged(steps, skills, rng):
    steps = [(name, dict(slots)) for name, slots in steps]
    for _ in range(rng.randrange(3)):
        index = rng.randrange(len(steps))
        slots = steps[index][1]
        if rng.random() < 0.3:
            steps[index] = rng.choice([*skills, "fly", ""]), slots if rng.random() < 0.5 else {}
        else:
            slots[rng.choice([*slots, "x", "speed_mps", "duration_s", "color", "power"])] = rng.choice(ODD_VALUES)
    return steps


def written(steps, rng):
    form = rng.randrange(4)
    if form == 0:
        return Completion(calls=[NativeCall("1", name, json.dumps(slots)) for name, slots in steps], finished=True)
    text = [
        json.dumps([{"intent": name, **slots} for name, slots in steps]),
        "".join(f"<tool_call>{json.dumps({'name': name, 'arguments': slots})}</tool_call>" for name, slots in steps),
        "".join(f"[SKILL:{name}{''.join(f'|{k}:{v}' for k, v in slots.items())}]" for name, slots in steps),
    ][form - 1]
    if rng.random() < 0.3:
        cut = rng.randrange(len(text))
        text = text[:cut] + rng.choice(["", "}", '"', "<think>", "[", ". Hi. "]) + text[cut + rng.randrange(4) :]
    return Completion(text, finished=True)


def assert_declared(intent, catalog):
    skill = catalog.skills[intent.name]
    assert sum(not intent.slots.keys().isdisjoint(group) for group in skill.one_of) <= 1
    names = {"place": catalog.places, "object": catalog.objects, "color": catalog.colors}
    for key, value in intent.slots.items():
        slot = skill.slots[key]
        if slot.type == "number":
            assert slot.min <= value <= slot.max
        elif slot.type != "text":
            assert value in names.get(slot.type, slot.choices)


@pytest.fixture
def propose(catalog, monkeypatch):
    dialogue = Dialogue(catalog, None)

    def propose(text, write, size="small"):
        monkeypatch.setattr(Client, "complete", lambda *_request: write())
        sentences = []
        turn = Assistant(ModelSettings(llm="http://127.0.0.1", llm_size=size), catalog).answer(
            Turn(text, "chat", "", for_model=True),
            Briefing(catalog, dialogue.knowledge.home),
            judge=lambda proposed: dialogue.judge(text, proposed, Context(), None).turn,
            run_tool=lambda intent: answer(intent, World(objects=()), dialogue.wording, "en"),
            on_sentence=sentences.append,
            withdrawn=threading.Event(),
        )
        assert not set("{}") & set("".join(sentences))
        return turn

    return propose


@pytest.mark.parametrize("size", ["small", "large"])
def test_no_answer_yields_an_intent_outside_the_skills_file(propose, catalog, size):
    rng, accepted = random.Random(7), 0
    for _ in range(300):
        text = rng.choice(list(PLANS))
        turn = propose(text, lambda text=text: written(damaged(PLANS[text], catalog.skills, rng), rng), size)
        accepted += bool(turn.intents)
        for intent in turn.intents:
            assert_declared(intent, catalog)
    assert accepted > 50


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("去厨房把红色的盒子拿过来", '[{"intent": "navigate_to", "location": "kitchen"}]'),
        ("学工专业", '[{"intent": "go_home"}]'),
        ("I went to the sofa yesterday", '[{"intent": "navigate_to", "location": "sofa"}]'),
        ("tell me about otters", '[{"intent": "turn", "angle_deg": 30}]'),
    ],
)
def test_valid_json_that_was_not_asked_for_moves_nothing(propose, text, plan):
    assert propose(text, lambda: Completion(plan, finished=True)).intents == ()
