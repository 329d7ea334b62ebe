"""What a sentence forbids, as it bears on what the same sentence asks for."""

from dataclasses import replace

from car1_common.skills import Skills, Trait
from car1_llm.language.clauses import Clause, Scope, SpokenGroup
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import things_of
from car1_llm.language.values import PLACE_SETS, Spot, Thing
from car1_llm.plans import WITH_LIMITS


def with_restrictions(
    requests: list[Clause], forbidden: list[Clause], skills: Skills
) -> tuple[list[Clause], tuple[Scope, ...]]:
    """The requests with what is forbidden taken out of their sets, and the scope that keeps them out of places."""
    goes_by_itself = any(not skills.has(one.skill, Trait.GOES_TO, Trait.RELATIVE) for one in requests)
    plans_a_path = any(skills.moves_base(one.skill) and not skills.has(one.skill, Trait.RELATIVE) for one in requests)
    keep_out: list[Spot] = []
    for clause in forbidden:
        spots = clause.values.get("location") or clause.values.get("place") or ()
        spots = () if isinstance(spots, str) or things_of(clause) else spots
        is_trip = skills.has(clause.skill, Trait.GOES_TO)
        if is_trip and (goes_by_itself or Flag.KEEP_OUT in clause.flags):
            keep_out += spots
        things, places = things_of(clause), tuple(Thing(source=spot) for spot in spots)
        requests = [_less(one, things) if _is_over_things(one) else _other_than(one, things) for one in requests]
        requests = [_less(one, places) if _is_over_places(one) else one for one in requests]
        # "Go to the kitchen without turning": a planned path turns as it must.
        is_manner = clause.link in ("but", "and") or Flag.KEEP_OUT in clause.flags
        if is_manner and plans_a_path and skills.has(clause.skill, Trait.RELATIVE):
            return [Clause(act="unsupported", values={"reason": "cannot_restrict"})], ()
    return requests, (Scope(SpokenGroup(WITH_LIMITS, {"keep_out": tuple(keep_out)})),) if keep_out else ()


def _is_over_things(clause: Clause) -> bool:
    return any(thing.every or thing.plural or Flag.ALL in clause.flags for thing in things_of(clause))


def _is_over_places(clause: Clause) -> bool:
    spots = clause.values.get("location")
    return isinstance(spots, tuple) and spots[0].word in PLACE_SETS


def _other_than(clause: Clause, ruled_out: tuple[Thing, ...]) -> Clause:
    """ "A box, but not the red one". "The blue box, not the red one" rules out nothing more."""

    def narrowed(thing: Thing) -> Thing:
        alike = (one for one in ruled_out if one.kind in ("", thing.kind))
        more = (one for one in alike if (one.color or one.source) and not (one.color and thing.color))
        return replace(thing, excepted=thing.excepted + tuple(one for one in more if not (one.source and thing.source)))

    things = things_of(clause)
    values = {name: tuple(map(narrowed, value)) if value is things else value for name, value in clause.values.items()}
    return replace(clause, values=values)


def _less(clause: Clause, excepted: tuple[Thing, ...]) -> Clause:
    excepted = clause.values.get("except", ()) + excepted
    return replace(clause, values={**clause.values, "except": excepted}) if excepted else clause
