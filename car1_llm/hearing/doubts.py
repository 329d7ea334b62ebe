"""How two readings of the same speech differ."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from car1_llm.hearing.sounds import readings, word_count, words_of
from car1_llm.hearing.transcripts import Doubt
from car1_llm.hearing.words import hearing_words
from car1_llm.language.packs import packs
from car1_llm.language.tokens import PAUSE, is_digits, tokenize
from car1_llm.plans import leaves, nodes
from car1_llm.turns import Turn

MAX_LATER_CLAUSES = 2


def negations_in(text: str) -> int:
    return sum(word in book.negations for word in words_of(text) for book in hearing_words().values())


def forbidden_forms(turn: Turn, forbidding: Sequence[str], read: Callable[[str], Turn]) -> list[str]:
    """The sentences that this command may have been, if a "don't" was lost or taken for an idle opening word."""
    text, tokens = turn.text, tokenize(turn.text)
    # Each form costs time, so a forbidding word stands in only for as many idle words as it has itself.
    ends = {word: tokens[count].start for word in forbidding if (count := word_count(word)) < len(tokens)}
    misheard = [(0, end, word) for word, end in ends.items() if read(text[end:]).intents == turn.intents]
    clauses = [token.start for before, token in pairwise(tokens) if before.text == PAUSE != token.text]
    places = {0, *(end for _, end, _ in misheard[:1]), *clauses[-MAX_LATER_CLAUSES:]}
    lost = [(start, start, forbidding[0]) for start in sorted(places)]
    return [
        text[:start] + (word.lower() if start else word) + text[end].lower() + text[end + 1 :]
        for start, end, word in lost + misheard
    ]


def invents_number(heard: str, respelt: str) -> bool:
    """Whether `respelt` holds a numeral where nothing that sounds the same was heard."""
    numerals = {word for pack in packs().values() for word in (*pack.digits, *pack.numerals)}
    sounds = {sound for word in words_of(heard) for sound in readings(word)}
    return any(sounds.isdisjoint(readings(word)) for word in words_of(respelt) if word in numerals or is_digits(word))


def doubt_between(taken: Turn, rival: Turn) -> Doubt:
    """Empty if the robot would do the same for both, or if the rival is mere garble."""
    if rival.intents == taken.intents:
        return ""
    if negations_in(rival.text) != negations_in(taken.text) and not rival.for_model:
        return "negation"
    if not rival.acts or len(rival.intents) != len(taken.intents):
        return ""
    if list(_directions(rival)) != list(_directions(taken)):
        return "direction"
    return "number" if _without_numbers(rival) == _without_numbers(taken) else "words"


def _directions(turn: Turn) -> Iterator[str | float]:
    for intent in leaves(turn.intents):
        for name, value in intent.slots.items():
            if name in ("direction", "side"):
                yield value
            elif name == "angle_deg":
                yield float(value) > 0


def _without_numbers(turn: Turn) -> list[tuple[str, list[str]]]:
    return [
        (one.name, [value for value in one.slots.values() if isinstance(value, str)]) for one in nodes(turn.intents)
    ]
