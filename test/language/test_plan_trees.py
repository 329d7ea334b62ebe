"""Random plan trees, put into words as a user might, come back as the same tree or as a question."""

import random
from typing import NamedTuple

import pytest

from car1_llm.turns import Intent

PLACES = {"kitchen": "厨房", "study": "书房", "bedroom": "卧室", "sofa": "沙发", "entrance": "门口"}
OBJECTS = {"cup": "杯子", "apple": "苹果", "medicine": "药"}
COUNTS = {2: ("twice", "两次"), 3: ("three times", "三遍"), 5: ("5 times", "5次")}
METRES = {0.5: ("half a metre", "半米"), 1.5: ("1 1/2 meters", "一米五"), 2.0: ("two metres", "两米")}
DEGREES = {45.0: ("45", "四十五"), 152.0: ("a hundred and fifty two", "一百五十二")}
THEN = {"en": (", then ", " and then ", ". After that, "), "zh": ("，然后", "再", "，接着")}


class Worded(NamedTuple):
    plan: tuple
    en: str
    zh: str


def one(name, en, zh, **slots):
    return Worded((Intent(name, slots),), en, zh)


def group(name, body, en, zh, otherwise=(), **slots):
    return Worded((Intent(name, slots, body.plan, otherwise),), en, zh)


def joined(rng, parts):
    plan = tuple(intent for part in parts for intent in part.plan)
    return Worded(plan, *(rng.choice(THEN[code]).join(getattr(part, code) for part in parts) for code in THEN))


def walk(rng):
    metres, (en, zh) = rng.choice([*METRES.items()])
    way, zh_way = rng.choice([("forward", "前"), ("backward", "后")])
    return one("walk", f"walk {way} {en}", f"向{zh_way}走{zh}", direction=way, distance_m=metres)


def turn(rng):
    angle, (en, zh) = rng.choice([*DEGREES.items()])
    sign, side, zh_side = rng.choice([(1, "left", "左"), (-1, "right", "右")])
    return one("turn", f"turn {side} {en} degrees", f"{zh_side}转{zh}度", angle_deg=sign * angle)


def trip(rng):
    key, name = rng.choice([*PLACES.items()])
    return one("navigate_to", f"go to the {key}", f"去{name}", location=key)


def slow_trip(rng):
    body = trip(rng)
    return group("with_limits", body, f"{body.en} slowly", f"慢慢地{body.zh}", speed_mps=0.15)


def wait(rng):
    return one("wait", "wait 3 seconds", "等三秒", duration_s=3.0)


def face(rng):
    return one("face", "face north", "面向北方", compass="north")


def every_box(rng):
    body = one("transport", "", "", object="box", to="study", **{"from": "table"})
    en, zh = "take all the boxes on the table to the study", "把桌上所有的盒子都拿到书房"
    return group("for_each", body, en, zh, each="object")


def counted(rng):
    body, (times, (en, zh)) = rng.choice([walk, turn])(rng), rng.choice([*COUNTS.items()])
    return group("repeat", body, f"{body.en} {en}", f"{body.zh}{zh}", times=times)


def steps(rng, most, kinds=(walk, turn, trip, slow_trip, wait, face, every_box, counted)):
    """No two neighbours are of a kind, since saying a thing twice may only stress it."""
    return joined(rng, [kind(rng) for kind in rng.sample(kinds, rng.randint(1, most))])


def repeat(rng):
    body = joined(rng, [kind(rng) for kind in rng.sample([walk, turn, wait, counted], rng.randint(2, 3))])
    times, (en, zh) = rng.choice([*COUNTS.items()])
    if rng.random() < 0.5:
        return group("repeat", body, f"do this {en}: {body.en}", f"重复{zh}：{body.zh}", times=times)
    return group("repeat", body, f"{body.en}, and do all that {en}", f"{body.zh}，一共做{zh}", times=times)


def choice(rng):
    (kind, name), body, other = rng.choice([*OBJECTS.items()]), steps(rng, 2), rng.choice([None, steps(rng, 2)])
    en, zh, slots = rng.choice(
        [
            (f"you are holding the {kind}", f"你拿着{name}", {"test": "holding", "object": kind, "negated": False}),
            ("you are not in the study", "你不在书房", {"test": "at", "location": "study", "negated": True}),
            ("the battery is below 30%", "电量低于30%", {"test": "battery_below", "percent": 30.0, "negated": False}),
        ]
    )
    en, zh = f"if {en}, {body.en}", f"如果{zh}，就{body.zh}"
    if other:
        return group("if", body, f"{en}, otherwise {other.en}", f"{zh}，否则{other.zh}", other.plan, **slots)
    return group("if", body, en, zh, **slots)


def random_tree(rng):
    whole = rng.choice(
        [
            lambda: steps(rng, 4),
            lambda: repeat(rng),
            lambda: choice(rng),
            lambda: joined(rng, [steps(rng, 2, (walk, turn, wait)), choice(rng)]),
        ]
    )()
    if rng.random() < 0.2:
        en, zh = f"{whole.en}, but stay out of the bathroom", f"{whole.zh}，但是别进卫生间"
        return group("with_limits", whole, en, zh, keep_out=["bathroom"])
    return whole


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_worded_tree_comes_back_whole_or_is_asked_about(shared, language):
    trees = [random_tree(random.Random(seed)) for seed in range(400)]
    read = [(tree, shared.peek(getattr(tree, language))) for tree in trees]
    assert [(turn.text, turn.intents) for tree, turn in read if turn.intents not in (tree.plan, ())] == []
    assert [turn.text for _, turn in read if not turn.intents and turn.kind != "clarify"] == []
    assert sum(turn.intents == tree.plan for tree, turn in read) >= 0.9 * len(trees)
