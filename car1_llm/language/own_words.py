"""The part of the grammar that comes from a user's file: choices, units, and conditions on readings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Protocol

from car1_common.skills import PERCENT, Skill, Skills, Slot
from car1_common.skills_file import shipped_skills
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.patterns import Capture, Constant, Maybe, Pattern, Series, any_of
from car1_llm.language.values import ClockTime
from car1_llm.readings import USUAL_UNITS, plain_name, quantity_of, states_of

UNIT_RULES = {"m": "distance", "deg": "angle", "s": "duration", "m/s": "speed", PERCENT: "percentage", None: "number"}
BARE_NUMBER_COST = 3
# The dialogue takes values of these names for its own. A slot that has one goes under another until its step is made.
TAKEN_NAMES = ("times", "lasting", "at", "days", "half", "after_s", "via", "veer", "except")
OWN = "own "
READING_RULES = "reading_of_"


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
    """A number for a slot, in any of the units that can be converted to its own."""
    if slot.unit == PERCENT:
        return Capture(name, "number", any_of([rules.rule("percentage"), rules.rule("number")]))
    if slot.unit in UNIT_RULES:
        rule = UNIT_RULES[slot.unit]
        if not (slot.unit and slot.unit_optional):
            return Capture(name, rule, rules.rule(rule))
        minus = Maybe(rules.rule("word_minus")) if rules.texts("word_minus") else Series(())
        # Only degrees go without saying. A bare 5 may be centimetres or minutes, so it is confirmed.
        doubt = Constant(() if slot.unit == "deg" else (("flag", Flag.NO_UNIT),), BARE_NUMBER_COST)
        return Capture(name, rule, any_of([Series([minus, rules.rule(rule)]), Series([rules.rule("number"), doubt])]))
    assert slot.unit
    unit = named(rules, slot.unit, slot.words.get(slot.unit, ()))
    return Series([Capture(name, "number", rules.rule("number")), Maybe(unit)])


def with_slots_kept(clause: Clause, skills: Skills) -> Clause:
    """ "Flash three times" is one step, if `times` is a slot of that skill."""
    if clause.skill in shipped_skills() or clause.skill not in skills:
        return clause
    own = skills[clause.skill].slots.keys() & TAKEN_NAMES
    is_twice = "times" in own and Flag.TWICE in clause.flags
    said = {"times": 2.0, **clause.values} if is_twice else clause.values
    values = {
        OWN + name if name in own and not isinstance(value, ClockTime | frozenset) else name: value
        for name, value in said.items()
    }
    return replace(clause, values=values, flags=clause.flags - {Flag.TWICE} if is_twice else clause.flags)


def by_slot(values: Mapping[str, Any]) -> dict[str, Any]:
    """Undoes `with_slots_kept`."""
    return {name.removeprefix(OWN): value for name, value in values.items()}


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
        for text in (text for kind in dict.fromkeys(kinds) for text in rules.texts(READING_RULES + kind)):
            test = Constant((("test", "reading"), ("reading", name)))
            yield Series([test, rules.compiled(text, slots, {"its_name": its_name})])
