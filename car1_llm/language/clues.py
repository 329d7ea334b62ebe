"""What can be told from a sentence that the grammar cannot read as a whole."""

from collections.abc import Iterator

from car1_llm.language.flags import Flag
from car1_llm.language.lattice import Lattice
from car1_llm.language.patterns import Captures
from car1_llm.language.tokens import PAUSE

MAX_HINT_TOKENS = 9
MAX_CRY_TOKENS = 24


def _found(lattice: Lattice, rule: str) -> Iterator[Captures]:
    """Matches of a rule that lie in no match of its `not_` rule."""
    excepted = {position for start, end, _ in lattice.find(f"not_{rule}") for position in range(start, end)}
    return (captures for start, _, captures in lattice.find(rule) if start not in excepted)


def says_stop(lattice: Lattice) -> bool:
    return any(("flag", Flag.PAST_FORM) not in captures for captures in _found(lattice, "stop_word"))


def hints_at_stop(lattice: Lattice) -> bool:
    starts = _phrase_starts(lattice)
    is_short = len(lattice.texts) - len(starts) < MAX_HINT_TOKENS
    return (
        is_short
        and not any(lattice.find("not_stop_word"))
        and any(lattice.read("stop_hint", start) for start in starts)
    )


def is_cry(lattice: Lattice) -> bool:
    """Whether it holds a cry for help, and nothing says that it is only talk."""
    is_alone = any(lattice.read("cry_alone", start) for start in _phrase_starts(lattice))
    is_within = lattice.size <= MAX_CRY_TOKENS and any(lattice.find("cry"))
    return (is_alone or is_within) and not any(lattice.find("not_cry"))


def _phrase_starts(lattice: Lattice) -> list[int]:
    return [0, *(index + 1 for index, text in enumerate(lattice.texts) if text == PAUSE)]


def veto_of(lattice: Lattice) -> str:
    """Why the sentence is no command: negated, past, reported, not_now or question. Empty if nothing says so."""
    return next((str(dict(captures)["veto"]) for captures in _found(lattice, "veto")), "")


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
