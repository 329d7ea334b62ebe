"""Two places in one delivery: "put the cup on the desk by the sofa" may take it from the desk, or leave it there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from car1_common.objects import matching
from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.dialogue.situation import Situation
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import things_of
from car1_llm.language.values import Spot, Thing

GOALS = ("to", "location", "side", "beside")


def likelier_readings(clauses: Sequence[Clause], skills: Skills, situation: Situation) -> list[Clause]:
    settled: list[Clause] = []
    for clause in (_likelier_reading(clause, skills, situation) for clause in clauses):
        whole = settled and (
            _with_its_things(settled[-1], clause, skills) or _as_one_delivery(settled[-1], clause, skills, situation)
        )
        settled = [*settled[:-1], whole] if whole else [*settled, clause]
    return settled


def _with_its_things(before: Clause, clause: Clause, skills: Skills) -> Clause | None:
    """A clause that only says what "it" or "them" is, joined to the one that moves it."""
    things = things_of(before)
    if not (things and skills.has(clause.skill, *HANDLES)) or things_of(clause) not in ((), (Thing(),)):
        return None
    is_state = before.flags & {Flag.MAY_BE_STATE, Flag.OBJECT_MARKED} == {Flag.MAY_BE_STATE} and clause.link != "then"
    if is_state and "location" in before.values:  # 药放在卧室，帮我拿来
        things = tuple(replace(thing, source=before.values["location"][0]) for thing in things)
    elif not (things[1:] and skills.has(before.skill, Trait.PICKS_UP) and clause.values.keys() & GOALS):
        return None  # else "pick up the pen and the book, and put them on the bed"
    return replace(clause, values={**clause.values, "object": things}, link=before.link)


def _as_one_delivery(carry: Clause, put: Clause, skills: Skills, situation: Situation) -> Clause | None:
    """ "Take the cup to the study and put it on the desk" sets it down once."""
    first, *others = carry.values["to"] if isinstance(carry.values.get("to"), tuple) else (None,)
    is_pair = skills.has(carry.skill, Trait.DELIVERS) and skills.has(put.skill, Trait.PUTS_DOWN)
    is_same_thing = things_of(put) in ((), (Thing(),), things_of(carry)) and put.values.keys() <= {"object", "location"}
    if not (first and is_pair and is_same_thing) or others or carry.within != put.within:
        return None
    goal = put.values.get("location", (first,))
    if goal in ((first,), (Spot(word="there"),)):
        return carry
    is_inside = goal[0].key in situation.places and situation.places[goal[0].key].room == first.key
    if put.link == "then" and not is_inside:
        return None
    situation.doubts += [] if is_inside else [situation.say("two_readings")]
    return replace(carry, values={**carry.values, "to": goal})


def _likelier_reading(clause: Clause, skills: Skills, situation: Situation) -> Clause:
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
