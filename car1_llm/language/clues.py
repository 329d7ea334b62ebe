"""What can be told from a sentence that the grammar cannot read as a whole."""

from collections.abc import Iterator

from car1_llm.language.flags import Flag
from car1_llm.language.lattice import Lattice
from car1_llm.language.patterns import Captures
from car1_llm.language.tokens import PAUSE
from car1_llm.language.values import flags_in

MAX_HINT_TOKENS = 9
MAX_CRY_TOKENS = 24


def unexcepted(lattice: Lattice, rule: str) -> Iterator[tuple[int, Captures]]:
    """Matches of a rule that lie in no match of its `not_` rule, each with its start."""
    excepted = {position for start, end, _ in lattice.find(f"not_{rule}") for position in range(start, end)}
    return ((start, captures) for start, _, captures in lattice.find(rule) if start not in excepted)


def says_stop(lattice: Lattice) -> bool:
    return any(
        flags_in(captures).isdisjoint((Flag.PAST_FORM, Flag.ING_FORM))
        for _, captures in unexcepted(lattice, "stop_word")
    )


def hints_at_stop(lattice: Lattice) -> bool:
    starts = phrase_starts(lattice)
    is_short = len(lattice.texts) - len(starts) < MAX_HINT_TOKENS
    return (
        is_short
        and not any(lattice.find("not_stop_word"))
        and any(lattice.read("stop_hint", start) for start in starts)
    )


def is_cry(lattice: Lattice) -> bool:
    """Whether it holds a cry for help, and nothing says that it is only talk."""
    is_alone = any(lattice.read("cry_alone", start) for start in phrase_starts(lattice))
    is_within = lattice.size <= MAX_CRY_TOKENS and any(lattice.find("cry"))
    return (is_alone or is_within) and not any(lattice.find("not_cry"))


def phrase_starts(lattice: Lattice) -> list[int]:
    return [0, *(index + 1 for index, text in enumerate(lattice.texts) if text == PAUSE)]


def cued_skills(lattice: Lattice) -> set[str]:
    """The skills that its verbs could be asking for."""
    cue = lattice.grammar.rule("cue")
    readings = (
        reading
        for start in range(lattice.size)
        for option in cue.alternatives()
        for reading in option.match(lattice.plain, start).values()
    )
    return {value for _, captures in readings for name, value in captures if name == "cue"}


def reorders(lattice: Lattice) -> bool:
    return any(lattice.find("reordering"))
