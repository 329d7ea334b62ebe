"""Commands that describe a place or a thing in place of naming it. A small model need only say which is meant."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from car1_common.skills import Skills, Trait
from car1_llm.dialogue.guesses import words_within_phrases
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import unknown_names
from car1_llm.language.lattice import Lattice
from car1_llm.language.mood import is_addressed, veto_of
from car1_llm.language.reader import LooseReading, Reader
from car1_llm.language.values import Spot, Thing

MAX_GAPS = 3
MAX_WORDS_PASSED = 2


class Gap(NamedTuple):
    kind: Literal["place", "object"]
    words: str


def described_reading(reader: Reader, lattice: Lattice) -> tuple[LooseReading, list[Gap]]:
    """It has no gaps unless the sentence is a command that only they keep from being read."""
    loose, gaps = reader.read_loosely(lattice, with_descriptions=True), []
    loose = loose._replace(clauses=tuple(_as_trip(clause, reader.skills) for clause in loose.clauses))

    def note(gap: Gap) -> str:
        gaps.append(gap)
        return ""

    _with_keys(loose.clauses, note)
    verbs = loose.request_starts
    is_command = verbs and not veto_of(lattice, verbs) and is_addressed(lattice, verbs[0], loose.passed)
    is_likely = is_command and len(gaps) <= MAX_GAPS and words_within_phrases(lattice, loose) <= MAX_WORDS_PASSED
    return loose, gaps if is_likely else []


def filled(clauses: Sequence[Clause], keys: Sequence[str]) -> tuple[Clause, ...]:
    """`keys` has one for each gap."""
    rest = iter(keys)
    return _with_keys(clauses, lambda _gap: next(rest))


def _as_trip(clause: Clause, skills: Skills) -> Clause:
    """ "Go to where the coats are" asks for a place."""
    if not (skills.has(clause.skill, Trait.APPROACHES) and (unknown := unknown_names(clause))):
        return clause
    return replace(clause, skill=skills.named(Trait.GOES_TO), values={"location": (Spot(unknown=unknown[0]),)})


def _with_keys(clauses: Sequence[Clause], key_of: Callable[[Gap], str]) -> tuple[Clause, ...]:
    def named(part: Thing | Spot, clause: Clause) -> Thing | Spot:
        if isinstance(part, Spot):
            return Spot(key_of(Gap("place", part.unknown))) if part.unknown and not part.word else part
        if not (part.unknown or (part == Thing() and Flag.TO_ME in clause.flags)):  # "bring me something"
            return part
        # Where it lies is part of the description: "the thing that you kick in a match".
        source = part.source if part.source and not part.source.unknown else None
        return replace(part, kind=key_of(Gap("object", part.unknown)), unknown="", source=source)

    return tuple(
        replace(
            clause,
            values={
                name: tuple(named(part, clause) for part in value) if isinstance(value, tuple) else value
                for name, value in clause.values.items()
            },
        )
        for clause in clauses
    )
