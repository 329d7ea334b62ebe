"""Fitting part of a command ("the blue one", "two metres") into a whole one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from car1_common.skills import Skill, Trait
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.own_words import UNIT_RULES
from car1_llm.language.values import Spot, Thing

OPPOSITES = {"left": "right", "right": "left", "forward": "backward", "backward": "forward"}
_CARRIED_OVER = frozenset(
    (Flag.SLOW, Flag.FAST, Flag.ALL, Flag.EITHER, Flag.TWICE, Flag.COUNT_SET_OFF, Flag.UNTIL_STOP, Flag.UNTIL_OBSTACLE)
)
AMOUNTS = ("distance_m", "duration_s", "angle_deg")
NOT_THE_OBJECT = ("beside", "except")  # values that name other things than the one acted on


def object_slot(skill: Skill) -> str:
    """A skill that puts down has no such slot, yet people name what is to be put down."""
    return next(
        (name for name, slot in skill.slots.items() if slot.type == "object" and name not in NOT_THE_OBJECT), "object"
    )


def things_of(clause: Clause) -> tuple[Thing, ...]:
    lists = (value for name, value in clause.values.items() if isinstance(value, tuple) and name not in NOT_THE_OBJECT)
    return next((value for value in lists if isinstance(value[0], Thing)), ())


def has_amount(clause: Clause) -> bool:
    """One that was said. Those that a phrasing supplies are text."""
    return any(isinstance(clause.values.get(name), float) for name in AMOUNTS)


def with_values(clause: Clause, changes: Mapping[str, Any], skill: Skill) -> Clause:
    """New values also displace those that they exclude, as a duration does a distance."""
    groups = skill.one_of if any(name in changes for group in skill.one_of for name in group) else ()
    excluded = {name for group in groups if changes.keys().isdisjoint(group) for name in group}
    excluded |= {"veer"} if "direction" in changes else set()
    return replace(clause, values={**{k: v for k, v in clause.values.items() if k not in excluded}, **changes})


def fit(clause: Clause, fragment: Clause, skill: Skill, asked: str = "") -> Clause | None:
    """The clause with the fragment's values, or None unless every one has a slot. `asked` is the slot in question."""
    said = dict(fragment.values)
    if Flag.ON_PLACE in fragment.flags and Trait.PUTS_DOWN not in skill.traits:
        source = said.pop("to")[0]
        said["object"] = tuple(replace(thing, source=source) for thing in said["object"])
    if Flag.OPPOSITE in fragment.flags:
        said["direction"] = OPPOSITES.get(clause.values.get("direction", ""), "")
    changes: dict[str, Any] = {}
    for name, value in said.items():
        change = _change(clause, skill, name, value, asked)
        if not change:
            return None
        changes |= change
    flags = clause.flags - ({Flag.VAGUE, Flag.NO_UNIT} if said.keys() & UNIT_RULES.values() else set())
    if "number" in said and not asked:
        changes = {name: round(value * (clause.unit or 1), 10) for name, value in changes.items()}
        flags |= set() if clause.unit or "angle_deg" in changes else {Flag.NO_UNIT}
    return with_values(replace(clause, flags=flags | fragment.flags & _CARRIED_OVER), changes, skill)


def _change(clause: Clause, skill: Skill, name: str, value: Any, asked: str) -> dict[str, Any] | None:
    things = things_of(clause)
    if name == "object" and asked == "beside":
        return {asked: _overlay(clause.values[asked], value)}
    if name == "object":
        takes_object = things or object_slot(skill) in skill.slots or Trait.PUTS_DOWN in skill.traits
        return {object_slot(skill): _overlay(things, value)} if takes_object else None
    if name in ("place", "to", "from"):
        slot = "" if name == "from" else _place_slot(clause, skill, asked, is_destination=name == "to")
        if slot:
            return {slot: value}
        if things and name != "to":
            return {object_slot(skill): tuple(replace(thing, source=value[0]) for thing in things)}
        return None
    if name == "direction":
        if any(slot.unit == "deg" for slot in skill.slots.values()):
            return {name: value} if value in ("left", "right") else None
        choices = [(key, choice) for key, slot in skill.slots.items() for choice in slot.choices]
        return next(({key: choice} for key, choice in choices if choice.replace("front", "forward") == value), None)
    if name == "number":
        numbers = [key for key, slot in skill.slots.items() if slot.type == "number"]
        slots = [asked] if asked in numbers else [key for key in numbers if key in clause.values]
        return {slots[0]: value} if len(slots) == 1 else None
    if name in skill.slots or name in ("times", "lasting", "except"):
        return {name: value}
    numbers = [key for key, slot in skill.slots.items() if slot.type == "number" and UNIT_RULES.get(slot.unit) == name]
    return {numbers[0]: value} if len(numbers) == 1 else None


def _place_slot(clause: Clause, skill: Skill, asked: str, is_destination: bool) -> str:
    slots = [name for name, slot in skill.slots.items() if slot.type == "place"]
    if asked in slots:
        return asked
    said = [name for name in slots if isinstance(clause.values.get(name), tuple)]
    if is_destination or not things_of(clause) or Trait.PUTS_DOWN in skill.traits:
        said = [name for name in slots if name != "from"]
    return said[-1] if said else ""


def _overlay(old: tuple[Thing, ...], new: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """What is newly said of the last thing. A new kind keeps only the place."""
    last = old[-1] if old else Thing()
    things = []
    for thing in new:
        if thing.is_named:
            same_kind = thing.kind == last.kind or not last.kind
            thing = replace(thing, color=thing.color or (last.color if same_kind else ""))
        else:
            stays = not thing.source and not (thing.other or thing.every or thing.pick)
            thing = replace(
                thing, kind=last.kind, color=thing.color or last.color * stays, mine=thing.mine or last.mine
            )
        things.append(replace(thing, source=thing.source or last.source))
    return (*old[:-1], *things)


def unknown_names(clause: Clause) -> list[str]:
    parts = [part for value in clause.values.values() if isinstance(value, tuple) for part in value]
    parts += [part.source for part in parts if isinstance(part, Thing)]
    return [part.unknown for part in parts if isinstance(part, Thing | Spot) and part.unknown]
