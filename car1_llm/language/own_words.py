"""The part of the grammar that comes from a user's file: choices, units, and conditions on readings."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from car1_common.skills import PERCENT, Skill, Skills, Slot
from car1_common.skills_file import shipped_skills
from car1_llm.language.patterns import Capture, Constant, Maybe, Pattern, Series, any_of
from car1_llm.readings import USUAL_UNITS, plain_name, quantity_of, states_of

UNIT_RULES = {"m": "distance", "deg": "angle", "s": "duration", "m/s": "speed", PERCENT: "percentage", None: "number"}


class Rules(Protocol):
    def texts(self, name: str) -> list[str]: ...

    def rule(self, name: str) -> Pattern: ...

    def literal(self, text: str) -> Pattern: ...

    def compiled(self, template: str, slots: Mapping[str, Slot], rules: Mapping[str, Pattern]) -> Pattern: ...


def named(rules: Rules, word: str, others: Iterable[str] = ()) -> Pattern:
    """A choice, state, unit or reading: by its own name, by the user's other names, or as each language has it."""
    is_shipped = any(word in slot.choices for skill in shipped_skills().values() for slot in skill.slots.values())
    rule = word if is_shipped else f"word_{word}"
    usual = [rules.rule(rule)] if rules.texts(rule) else []
    names = (*others, *(() if is_shipped and usual else (word,)))
    return any_of([*usual, *map(rules.literal, names)])


def amount(rules: Rules, name: str, slot: Slot) -> Pattern:
    """A number for a slot. A length, angle, time or speed needs its unit; any other unit may be left unsaid."""
    if slot.unit == PERCENT:
        return Capture(name, "number", any_of([rules.rule("percentage"), rules.rule("number")]))
    if slot.unit in UNIT_RULES:
        return Capture(name, UNIT_RULES[slot.unit], rules.rule(UNIT_RULES[slot.unit]))
    assert slot.unit
    unit = named(rules, slot.unit, slot.words.get(slot.unit, ()))
    return Series([Capture(name, "number", rules.rule("number")), Maybe(unit)])


def reading_tests(rules: Rules, skills: Mapping[str, Skill]) -> Iterator[Pattern]:
    """Each way to state a condition on each reading."""
    for name, skill in Skills(skills).readings().items():
        quantity, reading = quantity_of(name, Skills(skills)), skill.reading
        its_name = named(rules, quantity, (name, plain_name(name), *skill.words.get(name, ())))
        slots = {
            "value": Slot(type="number", unit=reading.unit or USUAL_UNITS.get(quantity), words=skill.words),
            "state": Slot(type="choice", choices=states_of(skill), words=skill.words),
        }
        kinds = ["state"] * (not reading.unit) + ["number", quantity] * (not reading.states)
        for text in (text for kind in dict.fromkeys(kinds) for text in rules.texts(f"reading_of_{kind}")):
            test = Constant((("test", "reading"), ("reading", name)))
            yield Series([test, rules.compiled(text, slots, {"its_name": its_name})])
