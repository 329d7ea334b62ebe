"""The one validator: every intent, whoever made it, against the skills file."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Any

from car1_common.objects import ANY
from car1_common.skills import Skill, Slot, SlotValue, Trait
from car1_common.yaml_files import shown
from car1_llm.dialogue.group_slots import GROUP_SLOTS, MAX_STEPS, SCHEDULE_FORMS, TEST_FORMS, THING_SLOTS
from car1_llm.dialogue.reading_tests import check_reading
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.home_map import USER
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.packs import packs
from car1_llm.language.spellings import spelling
from car1_llm.plans import (
    FOR_EACH,
    IF,
    OVER_OBJECTS,
    REPEAT,
    SCHEDULE,
    WITH_LIMITS,
    Plan,
    first_about_object,
    leaves,
    steps_of,
    unrolled,
)
from car1_llm.replies import templates
from car1_llm.times import DAYS, TIME_OF_DAY
from car1_llm.turns import RESUME, STOP, Intent
from car1_llm.wording import listed

MAX_DEPTH = 8
MAX_VALUE_CHARS = 200


def read_intents(proposed: object, situation: Situation) -> Plan:
    """JSON of the right shape as a plan. Its values are not checked yet."""
    items = proposed.get("intents", [proposed]) if isinstance(proposed, dict) else proposed
    return _read_list(items, situation, depth=0, numbers=count())


def _read_list(items: object, situation: Situation, depth: int, numbers: Iterator[int]) -> Plan:
    if not isinstance(items, list) or not items:
        raise Objection(situation.say("not_intents"))
    plan = []
    for item in items:
        if depth > MAX_DEPTH or next(numbers) > MAX_STEPS * MAX_DEPTH:
            raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
        is_intent = isinstance(item, dict) and isinstance(item.get("intent"), str)
        if not is_intent or item.keys() - {"intent", "slots", "do", "else"} or ("else" in item and "do" not in item):
            raise Objection(situation.say("not_intents"))
        if not isinstance(slots := item.get("slots") or {}, dict):
            raise Objection(situation.say("not_intents"))
        do = _read_list(item["do"], situation, depth + 1, numbers) if "do" in item else ()
        otherwise = _read_list(item["else"], situation, depth + 1, numbers) if item.get("else") else ()
        plan.append(Intent(item["intent"], {k: v for k, v in slots.items() if v not in (None, "")}, do, otherwise))
    return tuple(plan)


def validate(plan: Plan, situation: Situation) -> Plan:
    """The plan with names resolved to keys and declared defaults filled in."""
    valid = _valid_list(plan, situation, frozenset(), count(), depth=0)
    if next(islice(unrolled(valid), MAX_STEPS, None), None):
        raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
    return valid


def _valid_list(plan: Plan, situation: Situation, open_slots: frozenset[str], steps: Iterator[int], depth: int) -> Plan:
    """`open_slots` may hold ANY, since a `for_each` will fill them."""
    valid = []
    for intent in plan:
        if depth > MAX_DEPTH:
            raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
        if intent.name == SCHEDULE and depth:
            raise Objection(situation.say("bad_group", name=SCHEDULE))
        if intent.do:
            slots = valid_group_slots(intent, situation, open_slots)
            opened = {"object" if slots["each"] in OVER_OBJECTS else "location"} if intent.name == FOR_EACH else set()
            do, otherwise = (
                _valid_list(branch, situation, open_slots | opened, steps, depth + 1)
                for branch in (intent.do, intent.otherwise)
            )
            valid.append(Intent(intent.name, slots, do, otherwise))
            continue
        step = next(steps)
        try:
            valid.append(_valid(intent, situation, open_slots))
        except Objection as objection:
            objection.step = step
            raise
    return tuple(valid)


def valid_group_slots(group: Intent, situation: Situation, open_slots: frozenset[str] = frozenset()) -> dict[str, Any]:
    declared, given = GROUP_SLOTS.get(group.name, {}), dict(group.slots)
    slots: dict[str, Any] = {name: given.pop(name) for name in open_slots & declared.keys() if given.get(name) == ANY}
    try:
        if group.name == IF and isinstance(given.get("negated", False), bool):
            slots["negated"] = given.pop("negated", False)
        if group.name == FOR_EACH and _is_list(given.get("except"), dict):
            slots["except"] = [_values(group.name, one, THING_SLOTS, situation) for one in given.pop("except")]
        if group.name == WITH_LIMITS and _is_list(given.get("keep_out"), str):
            slots["keep_out"] = [
                _value("keep_out", THING_SLOTS["from"], key, situation) for key in given.pop("keep_out")
            ]
        slots = _values(group.name, given, declared, situation) | slots
    except Objection as objection:
        raise Objection(objection.words) from None  # no short answer can put a group right
    if group.name == IF and slots.keys() - {"test", "negated", "color"} not in TEST_FORMS.get(
        slots.get("test", ""), ()
    ):
        raise Objection(situation.say("bad_condition"))
    if not _hangs_together(replace(group, slots=slots)):
        raise Objection(situation.say("bad_group", name=shown(group.name)))
    if "reading" in slots:
        check_reading(slots, situation)
    return slots | ({"times": int(slots["times"])} if "times" in slots else {})


def _is_list(value: object, of: type) -> bool:
    return isinstance(value, list) and 0 < len(value) <= MAX_STEPS and all(isinstance(one, of) and one for one in value)


def _hangs_together(group: Intent) -> bool:
    slots = group.slots
    if any(leaf.name in (STOP.name, RESUME.name) for leaf in leaves([group]) if leaf is not group):
        return False
    if group.name == IF:
        return True
    if group.name == REPEAT:
        is_whole = len(slots) == 1 and slots.get("times", 1) % 1 == 0
    elif group.name == FOR_EACH and slots.get("each") in OVER_OBJECTS:
        is_whole = first_about_object(group) is not None
    elif group.name == FOR_EACH:
        is_whole = "each" in slots and any(leaf.slots.get("location") == ANY for leaf in leaves(group.do))
    elif group.name == SCHEDULE:
        is_readable = re.fullmatch(TIME_OF_DAY, slots.get("at", "00:00")) and re.fullmatch(
            DAYS, slots.get("days", "mon")
        )
        is_whole = bool(is_readable) and slots.keys() in SCHEDULE_FORMS
    else:
        is_whole = group.name == WITH_LIMITS and bool(slots)
    return is_whole and not group.otherwise


def within_limits(plan: Plan, situation: Situation) -> Plan:
    """Lowers each value that may be lowered to its limit, and says so."""
    lowered = []
    for intent in plan:
        slots = dict(intent.slots)
        declared = GROUP_SLOTS[intent.name] if intent.do else situation.skills[intent.name].slots
        for name, slot in declared.items():
            most = situation.catalog.robot.max_speed_mps if intent.do and slot.unit == "m/s" else slot.max
            if name in slots and slot.type == "number" and most is not None and slots[name] > most:
                asked, limit = (
                    situation.wording.value(slot, value, situation.language) for value in (slots[name], most)
                )
                situation.notes.append(situation.say("lowered", asked=asked, limit=limit))
                slots[name] = most
        do, otherwise = within_limits(intent.do, situation), within_limits(intent.otherwise, situation)
        lowered.append(Intent(intent.name, slots, do, otherwise))
    return tuple(lowered)


def _valid(intent: Intent, situation: Situation, open_slots: frozenset[str]) -> Intent:
    skills, language = situation.skills, situation.language
    if intent.name not in skills:
        name = situation.wording.skill(intent.name[:MAX_VALUE_CHARS], language)
        raise Objection(situation.say("unknown_skill", name=name, key=intent.name[:MAX_VALUE_CHARS]))
    intent = replace(intent, name=skills.variant_for(intent.name, intent.slots))
    skill = skills[intent.name]
    left_open = {name: ANY for name in open_slots & skill.slots.keys() if intent.slots.get(name) == ANY}
    given = {name: value for name, value in intent.slots.items() if name not in left_open}
    slots = _completed(intent.name, skill, left_open | _values(intent.name, given, skill.slots, situation), situation)
    is_sideways = Trait.WALKS in skill.traits and slots.get("direction") in ("left", "right")
    if is_sideways and not situation.catalog.robot.sideways:
        raise Objection(situation.say("no_sideways"))
    for key, known in skill.binding.values.items() if skill.binding else ():
        if key in slots and slots[key] not in known:
            raise Objection(situation.say("bad_choice", name=key, value=slots[key], known=", ".join(known)), key)
    if skill.steps and not (skill.binding or left_open):  # each step keeps its own limits
        validate(tuple(steps_of(Intent(intent.name, slots), skills)), situation)
    return Intent(intent.name, slots)


def _values(owner: str, given: dict[str, Any], declared: dict[str, Slot], situation: Situation) -> dict[str, Any]:
    if (unknown := next((name for name in given if name not in declared), None)) is not None:
        known = ", ".join(declared) or "-"
        raise Objection(situation.say("unknown_slot", skill=owner[:MAX_VALUE_CHARS], name=shown(unknown), known=known))
    return {name: _value(name, declared[name], value, situation) for name, value in given.items()}


def _completed(name: str, skill: Skill, slots: dict[str, SlotValue], situation: Situation) -> dict[str, SlotValue]:
    used = [group for group in skill.one_of if not slots.keys().isdisjoint(group)]
    if len(used) > 1:
        raise Objection(situation.say("either_or", one=used[0][0], other=used[1][0]))
    excluded = skill.unused_slots(slots)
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
    key = key_named(slot.type, text, situation.lexicon)
    if key is None and slot.type == "place":
        raise situation.unknown_place(text, name)
    if key is None and slot.type == "object":
        raise situation.unknown_object(text, name)
    if key is None:
        raise Objection(situation.say("bad_choice", name=name, value=text, known=", ".join(situation.catalog.colors)))
    return key


def key_named(kind: str, name: str, lexicon: Lexicon) -> str | None:
    """Models copy names as they were said: "the cup", "me"."""
    if kind == "place" and name in lexicon.places:
        return name
    if kind == "place" and any(name.casefold() in pack.speaker for pack in packs().values()):
        return USER
    first, _, rest = name.partition(" ")
    has_article = any(first.casefold() in pack.not_in_names for pack in packs().values())
    return lexicon.key(kind, name) or (lexicon.key(kind, rest) if has_article else None)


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
