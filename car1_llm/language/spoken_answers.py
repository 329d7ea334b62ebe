"""What someone's answer to the robot's question says. It is never read as a command."""

from car1_llm.language.clues import is_cry
from car1_llm.language.lattice import Lattice
from car1_llm.language.tokens import PAUSE
from car1_llm.language.values import read_value
from car1_llm.turns import SpokenAnswer


def answer_in(lattice: Lattice, text: str) -> SpokenAnswer:
    declines = bool(lattice.read("declining")) and not is_cry(lattice)
    agrees = False if declines else True if lattice.read("agreeing") or is_cry(lattice) else None
    return SpokenAnswer(text, agrees, _things_wanted(lattice), is_fine=lattice.size in lattice.read("all_is_well"))


def _things_wanted(lattice: Lattice) -> tuple[tuple[str, str], ...]:
    """Each kind and colour that is named, less those in a phrase with a negation, and those before a correction."""
    starts = [0, *(index for index, word in enumerate(lattice.texts) if word == PAUSE), lattice.size]
    negations = [start for start, _, _ in lattice.find("unwanted")]
    repairs = [start for start, _, _ in lattice.find("repair")]
    wanted: list[tuple[int, tuple[str, str]]] = []
    for start, _, captures in lattice.find("thing_in_answer"):
        first, last = max(one for one in starts if one <= start), min(one for one in starts if one > start)
        if not any(first <= position < last for position in negations):
            (thing,) = read_value(captures[0][1], 0)
            wanted = [one for one in wanted if not any(one[0] < position < start for position in repairs)]
            wanted.append((start, (thing.kind, thing.color)))
    return tuple(dict.fromkeys(thing for _, thing in wanted))
