"""How the robot speaks of what a user's file declares: their choices, units, skills and readings."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from car1_common.phrasing_samples import sentence_for
from car1_common.skills import Skill, Skills, Slot
from car1_llm.language.packs import languages_of
from car1_llm.readings import USUAL_UNITS, Value, plain_name, quantity_of
from car1_llm.replies import reply, templates
from car1_llm.turns import Intent

if TYPE_CHECKING:
    from car1_llm.wording import Wording

OPPOSITES = {"above": "at_most", "below": "at_least", "at_least": "below", "at_most": "above", "equal": "unequal"}


def own_word(word: str, words: Mapping[str, tuple[str, ...]], language: str) -> str:
    """The word if it is in the language; else the first of its other names that is, or what the language has for it."""
    names = (word, *words.get(word, ()))
    usual = templates(language).get(f"choice_{word}")
    own = next((name for name in names if languages_of(name)[:1] == (language,)), None)
    return ((own if words.get(word) else None) or usual or word).replace("_", " ")


def own_amount(slot: Slot, number: str, language: str) -> str:
    """In a unit that the language has no wording for."""
    return (
        reply(language, "own_unit", n=number, unit=own_word(slot.unit, slot.words, language)) if slot.unit else number
    )


def own_step(intent: Intent, skills: Skills, words: Mapping[str, str], language: str) -> str:
    """A step of a skill that has no `wording`, in the words of its first phrasing that fits."""
    skill = skills[intent.name]
    if skill.read_only:
        return reply(language, "do_reading", name=reading_name(intent.name, skill, language))
    sentence = sentence_for(skill, language, intent.slots, {name: f"{{{name}}}" for name in intent.slots})
    for pair in reply(language, "own_pronouns").split():
        said, own = pair.split("=")
        sentence = re.sub(f"(?<![A-Za-z{{]){said}(?![A-Za-z}}])", own, sentence)
    filled = re.sub(r"\{(\w+)\}", lambda blank: words.get(blank[1], ""), sentence)
    return filled or " ".join([intent.name.replace("_", " "), *words.values()])


def own_skill(name: str, skills: Skills, language: str) -> str:
    """What a skill is called, where the language has no word for it."""
    skill = skills.get(name, Skill())
    called = own_word(name, skill.words, language)
    is_foreign = languages_of(called)[:1] != (language,)
    return next(iter(skill.examples.get(language, ())), called) if is_foreign else called


def reading_name(name: str, skill: Skill, language: str) -> str:
    plain = plain_name(name)
    return own_word(plain, {plain: skill.words.get(name, ())}, language)


def reading_value(name: str, value: Value, wording: "Wording", skills: Skills, language: str) -> str:
    """With the unit that it declares."""
    skill = skills[name]
    if isinstance(value, bool):
        return reply(language, f"reading_{str(value).lower()}")
    if isinstance(value, str):
        return own_word(value, skill.words, language) if value in skill.reading.states else value
    return wording.value(Slot(type="number", unit=skill.reading.unit, words=skill.words), value, language)


def condition_words(condition: Mapping[str, Any], wording: "Wording", skills: Skills, language: str) -> str:
    name, compare = condition["reading"], condition.get("compare", "equal")
    skill = skills.get(name, Skill())  # a stored rule may outlive its reading
    if "state" in condition:
        value = own_word(condition["state"], skill.words, language)
    else:
        unit = skill.reading.unit or USUAL_UNITS.get(quantity_of(name, skills))
        value = wording.value(Slot(type="number", unit=unit, words=skill.words), condition["value"], language)
    key = f"reading_{OPPOSITES[compare] if condition.get('negated') else compare}"
    return reply(language, key, name=reading_name(name, skill, language), value=value)
