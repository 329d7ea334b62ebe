"""The one validator: every intent, whoever made it, against the skills file."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from car1_common.skills import Skill, Slot, SlotValue
from car1_common.yaml_files import shown
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.wording import listed
from car1_llm.language.lexicon import spelling
from car1_llm.language.packs import packs
from car1_llm.replies import templates
from car1_llm.turns import Condition, Intent, Test

MAX_STEPS = 100
MAX_VALUE_CHARS = 200
TEST_SLOTS = {
    "location": Slot(type="place"),
    "x": Slot(type="number", unit="m", min=-1000, max=1000),
    "y": Slot(type="number", unit="m", min=-1000, max=1000),
    "object": Slot(type="object"),
    "color": Slot(type="color"),
    "percent": Slot(type="number", min=0, max=100),
}
# The sets of slots that each test can be judged on, a colour aside.
TEST_FORMS = {
    "at": ({"location"}, {"x", "y"}),
    "exists": ({"object"}, {"object", "location"}),
    "holding": (set(), {"object"}),
    "battery_below": ({"percent"},),
}


def read_intents(proposed: object, situation: Situation) -> list[Intent]:
    """JSON of the right shape as intents. Their values are not checked yet."""
    items = proposed.get("intents", [proposed]) if isinstance(proposed, dict) else proposed
    if not isinstance(items, list) or not items:
        raise Objection(situation.say("not_intents"))
    intents = []
    for item in items[: MAX_STEPS + 1]:
        if (
            not isinstance(item, dict)
            or not isinstance(item.get("intent"), str)
            or item.keys() - {"intent", "slots", "if"}
        ):
            raise Objection(situation.say("not_intents"))
        slots, test = item.get("slots") or {}, item.get("if") or {}
        if (
            not isinstance(slots, dict)
            or not isinstance(test, dict)
            or not isinstance(test.get("negated", False), bool)
        ):
            raise Objection(situation.say("not_intents"))
        about = {key: value for key, value in test.items() if key not in ("test", "negated")}
        condition = Condition(test.get("test", ""), about, test.get("negated", False)) if test else None
        intents.append(
            Intent(item["intent"], {key: value for key, value in slots.items() if value not in (None, "")}, condition)
        )
    return intents


def validate(intents: Sequence[Intent], situation: Situation) -> list[Intent]:
    """The intents with names resolved to keys and declared defaults filled in."""
    if len(intents) > MAX_STEPS:
        raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
    valid = []
    for index, intent in enumerate(intents):
        try:
            valid.append(_valid(intent, situation))
        except Objection as objection:
            objection.step = index
            raise
    return valid


def within_limits(intent: Intent, situation: Situation) -> Intent:
    """Lowers each value that may be lowered to its limit, and says so."""
    slots = dict(intent.slots)
    for name, slot in situation.catalog.skills[intent.name].slots.items():
        if name in slots and slot.type == "number" and slot.max is not None and float(slots[name]) > slot.max:
            asked, limit = (
                situation.wording.value(slot, value, situation.language) for value in (slots[name], slot.max)
            )
            situation.notes.append(situation.say("lowered", asked=asked, limit=limit))
            slots[name] = slot.max
    return replace(intent, slots=slots)


def _valid(intent: Intent, situation: Situation) -> Intent:
    skills, language = situation.catalog.skills, situation.language
    if intent.name not in skills:
        name = situation.wording.skill(intent.name[:MAX_VALUE_CHARS], language)
        raise Objection(situation.say("unknown_skill", name=name, key=intent.name[:MAX_VALUE_CHARS]))
    skill = skills[intent.name]
    slots = {}
    for name, value in intent.slots.items():
        if name not in skill.slots:
            known = ", ".join(skill.slots) or "-"
            raise Objection(situation.say("unknown_slot", skill=intent.name, name=shown(name), known=known))
        slots[name] = _value(name, skill.slots[name], value, situation)
    slots = _completed(intent.name, skill, slots, situation)
    if intent.name == "walk" and slots.get("direction") in ("left", "right") and not situation.catalog.robot.sideways:
        raise Objection(situation.say("no_sideways"))
    return Intent(intent.name, slots, intent.condition and valid_condition(intent.condition, situation))


def _completed(name: str, skill: Skill, slots: dict[str, SlotValue], situation: Situation) -> dict[str, SlotValue]:
    used = [group for group in skill.one_of if not slots.keys().isdisjoint(group)]
    if len(used) > 1:
        raise Objection(situation.say("either_or", one=used[0][0], other=used[1][0]))
    excluded = {slot for group in skill.one_of if group != (used or skill.one_of)[0] for slot in group}
    for key, slot in skill.slots.items():
        if key in slots or key in excluded:
            continue
        if slot.required:
            known = templates(situation.language)
            question = known.get(f"ask_{name}_{key}") or known.get(f"ask_{key}") or known[f"ask_any_{slot.type}"]
            choices = listed(slot.choices, situation.language, "list_or")
            raise Objection(question.format(name=key.replace("_", " "), choices=choices), key)
        if slot.default is not None:
            slots[key] = slot.default
    return slots


def _value(name: str, slot: Slot, value: Any, situation: Situation) -> SlotValue:
    if (
        isinstance(value, bool)
        or not isinstance(value, str | int | float)
        or (isinstance(value, str) and len(value) > MAX_VALUE_CHARS)
    ):
        raise Objection(situation.say("bad_value", name=name, value=type(value).__name__))
    if slot.type == "number":
        return _number(name, slot, value, situation)
    text = str(value) if isinstance(value, str) or abs(value) < 1e15 else ""
    if slot.type == "text":
        return text
    if slot.type == "choice":
        choice = next((choice for choice in slot.choices if spelling(choice) == spelling(text)), None)
        if choice is None:
            raise Objection(situation.say("bad_choice", name=name, value=text, known=", ".join(slot.choices)), name)
        return choice
    key = _key(slot.type, text, situation)
    if key is None and slot.type == "place":
        raise situation.unknown_place(text, name)
    if key is None and slot.type == "object":
        raise situation.unknown_object(text, name)
    if key is None:
        raise Objection(situation.say("bad_choice", name=name, value=text, known=", ".join(situation.catalog.colors)))
    return key


def _key(kind: str, name: str, situation: Situation) -> str | None:
    """Models copy names as they were said: "the cup", "me"."""
    if kind == "place" and name in situation.places:
        return name
    if kind == "place" and any(name.casefold() in pack.speaker for pack in packs().values()):
        return "user"
    first, _, rest = name.partition(" ")
    has_article = any(first.casefold() in pack.not_in_names for pack in packs().values())
    return situation.lexicon.key(kind, name) or (situation.lexicon.key(kind, rest) if has_article else None)


def _number(name: str, slot: Slot, value: str | float, situation: Situation) -> float:
    try:
        number = float(value)
    except (ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise Objection(situation.say("bad_number", name=name), name)
    too_low = slot.min is not None and number < slot.min
    if too_low or (slot.max is not None and number > slot.max and slot.over_max == "refuse"):
        limit = slot.min if too_low else slot.max
        assert limit is not None
        if slot.unit == "deg" and slot.max is not None and slot.min == -slot.max:
            too_low, number, limit = False, abs(number), slot.max
        asked, allowed = (situation.wording.value(slot, amount, situation.language) for amount in (number, limit))
        raise Objection(situation.say("too_little" if too_low else "too_much", asked=asked, limit=allowed), name)
    return number


def valid_condition(condition: Condition, situation: Situation) -> Condition:
    forms = TEST_FORMS[condition.test] if condition.test in get_args(Test) else ()
    if condition.slots.keys() - {"color"} not in forms:
        raise Objection(situation.say("bad_condition"))
    try:
        slots = {name: _value(name, TEST_SLOTS[name], value, situation) for name, value in condition.slots.items()}
    except Objection as objection:
        raise Objection(objection.words) from None
    return replace(condition, slots=slots)
