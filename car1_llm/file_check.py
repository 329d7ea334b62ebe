"""The checks of a skills file that need the grammar, the validator or ROS's types. Every command makes them."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from car1_common.catalog import Catalog
from car1_common.errors import EntryError
from car1_common.objects import ANY
from car1_common.phrasing_samples import sample_value
from car1_common.skill_checks import parts_with_keys, require
from car1_common.skills import Skill, SkillPart, Slot
from car1_common.skills_file import shipped_skills
from car1_llm.chat.requests import MissingInterface, RequestBuilder
from car1_llm.dialogue import Dialogue
from car1_llm.dialogue.group_slots import GROUP_SLOTS
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.validator import validate
from car1_llm.language.packs import DEFAULT_LANGUAGE
from car1_llm.turns import STOP, Intent


def check_entries(catalog: Catalog, names: Collection[str]) -> list[str]:
    """Checks the skills that a user has written or changed. Raises EntryError.

    It returns a warning for each whose ROS package is missing, which is a fault of this machine and not of the file.
    """
    own = {name: skill for name, skill in catalog.skills.items() if name in names}
    warnings = list(_check_bindings(own, catalog))
    if any(skill.say or skill.steps for skill in own.values()):
        dialogue = Dialogue(catalog, None)
        dialogue.warm()
        situation = Situation(catalog, dialogue.knowledge.lexicon, dialogue.wording, DEFAULT_LANGUAGE, None)
        for name, skill in own.items():
            _check_constants(name, skill)
            _check_steps(name, skill, situation)
        _check_stop_is_kept(dialogue, own)
    return warnings


def _check_bindings(own: Mapping[str, Skill], catalog: Catalog) -> Iterator[str]:
    for name, skill in own.items():
        if not (binding := skill.binding):
            continue
        for other, its in ((other, one.binding) for other, one in catalog.skills.items() if one.binding):
            if (its.kind, its.name) == (binding.kind, binding.name) and its.short_type != binding.short_type:
                raise EntryError(("skills", name, "binding", "type"), f"{other} has {its.name} as {its.type}")
        try:
            RequestBuilder(name, skill, binding)
        except MissingInterface as error:
            yield f"{name} cannot be used: {error}."


def _check_constants(name: str, skill: Skill) -> None:
    """The {slot=value} in its phrasings."""
    for language, templates in skill.say.items():
        keys = ("skills", name, "say", language)
        for key, value in re.findall(r"\{(\w+)=([^{}]*)\}", " ".join(templates)):
            if key not in ("cost", "direction") and name not in shipped_skills():
                require(key, skill.slots, "slot", keys)
            slot = skill.slots.get(key, Slot(type="text"))
            if slot.type == "choice":
                require(value, slot.choices, "choice", keys)
            elif slot.type == "number" and not re.fullmatch(r"-?[0-9]*\.?[0-9]+", value):
                raise EntryError(keys, f"'{key}' takes a number, not '{value}'")


def _check_steps(name: str, skill: Skill, situation: Situation) -> None:
    parts = list(parts_with_keys(skill.steps, ("skills", name, "steps")))
    # The innermost first, so that a fault gets its own line. What a set fills in can be judged only within the set.
    for part, keys in sorted(parts, key=lambda item: -len(item[1])):
        intent = _as_intent(part, skill, situation)
        if len(keys) > 4 and ANY in str(intent.as_json()):
            continue
        try:
            validate((intent,), situation)
        except Objection as objection:
            lacks = objection.slot and objection.slot not in intent.slots and not part.do
            raise EntryError(keys, f"It needs the slot '{objection.slot}'" if lacks else objection.words) from None


def _as_intent(part: SkillPart, whole: Skill, situation: Situation) -> Intent:
    """With a value that fits in each slot that the whole skill will fill."""
    catalog = situation.catalog
    declared = GROUP_SLOTS[part.skill] if part.do else catalog.skills[part.skill].slots
    names = {"place": list(catalog.places), "object": list(catalog.objects), "color": list(catalog.colors)}
    slots: dict[str, Any] = dict.fromkeys(part.sources(whole), "")
    for key in slots.keys() & declared.keys():
        slots[key] = sample_value(declared[key], names) if declared[key].min is None else declared[key].min
    do, otherwise = (tuple(_as_intent(one, whole, situation) for one in branch) for branch in (part.do, part.otherwise))
    return Intent(part.skill, slots | part.values(whole), do, otherwise)


def _check_stop_is_kept(dialogue: Dialogue, own: Mapping[str, Skill]) -> None:
    for language, texts in shipped_skills()[STOP.name].examples.items():
        for text in texts:
            if (takers := [one.name for one in dialogue.peek(text).intents if one.name in own]) and takers != [
                STOP.name
            ]:
                problem = f"It matches '{text}' alone, which must stop the robot. Add a word to it"
                raise EntryError(("skills", takers[0], "say", language), problem)
