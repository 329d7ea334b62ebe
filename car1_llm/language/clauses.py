"""What the grammar makes of a sentence: clauses, and the groups that they stand in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from car1_llm.language.flags import Flag

IN_SEQUENCE = ("then", "and")  # the links that join one step to the next


class NoCommand(Exception):
    """The words are those of a command, but the sentence is a question or a report, or does not hang together."""


@dataclass(frozen=True, eq=False)
class SpokenGroup:
    """A group of the plan's tree (see plans.py). The clauses that share this very object are its steps."""

    name: str
    values: Mapping[str, Any]
    settled: bool = False  # the values are slots already, and not words


class Scope(NamedTuple):
    group: SpokenGroup
    is_else: bool = False


@dataclass(frozen=True)
class Clause:
    """A skill that was asked for, or else an `act`: a fragment, a condition, a remark, a lesson, small talk."""

    skill: str = ""
    act: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    flags: frozenset[Flag] = frozenset()
    link: str = "none"  # how it follows the clause before; config/language/grammar/sentence.yaml lists the links
    unit: float | None = None  # of its one amount, which a corrected number keeps: "two feet, no, three"
    within: tuple[Scope, ...] = ()  # outermost first
