"""Two places after a thing: "put the cup on the desk by the sofa" may take it from the desk, or leave it there."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from car1_common.objects import matching
from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.dialogue.situation import Situation
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.values import Spot, Thing

GOALS = ("to", "location", "side", "beside")


def likelier_reading(clause: Clause, skills: Skills, situation: Situation) -> Clause:
    """Unless the thing is known to lie at the first place, the plan is only offered."""
    if not skills.has(clause.skill, *HANDLES) or Flag.SETTLED in clause.flags:
        return clause
    values, doubts = clause.values, situation.doubts
    thing, neighbour = (values.get(name, (Thing(),))[0] for name in ("object", "beside"))
    if neighbour.source and situation.objects is None:
        doubts.append(situation.say("not_beside", object=_name(neighbour, situation)))
        return _delivered(clause, values, neighbour.source, skills)
    if Flag.STACKED in clause.flags and neighbour == Thing():  # "go to the desk, and leave the box on it"
        doubts.append("")
        return _delivered(clause, values, Spot(word="there"), skills)
    doubts += [situation.say("only_beside")] if Flag.STACKED in clause.flags else []
    if not (Flag.LIES_AT in clause.flags and thing.source and clause.flags & {Flag.AT_PLACE, Flag.NEAR_PLACE}):
        return clause
    known = matching(situation.objects or (), thing.kind, thing.color)
    if matching(known, thing.kind, thing.color, thing.source.key):
        return clause
    if Flag.NEAR_PLACE not in clause.flags and not known:
        doubts.append(situation.say("two_readings"))
        return clause
    doubts.append(situation.say("not_by_landmark", place=thing.source.unknown or situation.place(thing.source.key)))
    things = tuple(replace(one, source=None) if one is thing else one for one in values["object"])
    return _delivered(clause, {**values, "object": things}, thing.source, skills)


def _name(thing: Thing, situation: Situation) -> str:
    return thing.unknown or situation.object(thing.kind, thing.color)


def _delivered(clause: Clause, values: Mapping[str, Any], goal: Spot, skills: Skills) -> Clause:
    slot = "location" if skills.has(clause.skill, Trait.PUTS_DOWN) else "to"
    return replace(
        clause, values={name: value for name, value in values.items() if name not in GOALS} | {slot: (goal,)}
    )
