"""Whether a sentence that the grammar cannot read as a whole is an order to the robot, and what may limit it."""

from collections.abc import Sequence

from car1_llm.language.clues import phrase_starts, unexcepted
from car1_llm.language.lattice import CONTENT, Lattice
from car1_llm.language.passing import words_in
from car1_llm.language.tokens import PAUSE

MAX_CALL_WORDS = 1.5  # a name before a command: "Michael go to the kitchen"


def _phrase_start(lattice: Lattice, position: int) -> int:
    return max(start for start in phrase_starts(lattice) if start <= position)


def vetoes(lattice: Lattice) -> dict[int, str]:
    """By position, the words that speak against a command: negated, past, reported, not_now or question."""
    return {start: str(dict(captures)["veto"]) for start, captures in unexcepted(lattice, "veto")}


def veto_of(lattice: Lattice, verbs: Sequence[int]) -> str:
    """Why none of the verbs at these positions gives a command; empty if one may.

    A word after a verb, as in "fetch what I need", does not speak against it. A report does, wherever it stands.
    """
    found = vetoes(lattice)
    reports = [start for start, veto in found.items() if veto == "reported"]
    if reports and not any(max(reports) < start < max(verbs, default=0) for start in lattice.starts("direct_request")):
        return "reported"
    found = {start: veto for start, veto in found.items() if start not in reports}
    found |= {verb: "reported" for verb in verbs if lattice.is_quoted(verb)}
    if not verbs:  # "I didn't have lunch" forbids nothing
        return next((veto for veto in found.values() if veto not in ("negated", "past")), "")
    against = [
        next((veto for start, veto in found.items() if _phrase_start(lattice, verb) <= start <= verb), "")
        for verb in verbs
    ]
    return against[0] if all(against) else ""


def is_addressed(lattice: Lattice, verb: int, passed: Sequence[range]) -> bool:
    """Whether the words that were passed over before a verb leave it a command. "The cat likes to" does not."""
    first = _phrase_start(lattice, verb)
    lead = [index for run in passed for index in run if first <= index < verb]
    if words_in(lattice, lead) <= MAX_CALL_WORDS:
        return True
    leads_in = not lattice.starts("lead_end").isdisjoint(range(lead[-1], verb))
    return leads_in or not lattice.starts("addressee").isdisjoint(range(first, verb))


def preamble_end(lattice: Lattice) -> int:
    """Where the sentence goes on, after any greeting, "then" and "could you"."""
    first_verb = min(lattice.starts("cue"), default=lattice.size)
    return max(end for end in lattice.read("preamble") if end <= first_verb)


def follows_on(lattice: Lattice) -> bool:
    """Whether it begins as the next step does: "after that"."""
    return bool(lattice.read("follows_on"))


def gist(lattice: Lattice) -> str:
    """The sentence without the polite words round it."""
    start = preamble_end(lattice)
    return lattice.quote(start, next(end for end in range(start, lattice.size + 1) if lattice.is_over(end)))


def is_spoken_to(lattice: Lattice) -> bool:
    """Whether the words round the command only ask for it. "Grandma pesters you to go…" tells of someone else."""
    start, verb = preamble_end(lattice), min(lattice.starts("cue"), default=0)
    lead = range(start, verb)
    named = (end for edges in lattice.plain.edges for kind in CONTENT for end in edges.get(kind, ()))
    rest = range(max(named, default=lattice.size), lattice.size)
    if not lattice.starts("third_party").isdisjoint((*lead, *rest)):
        return False
    is_one_phrase = PAUSE not in lattice.texts[start:verb] or not lattice.starts("addressee").isdisjoint(lead)
    return words_in(lattice, lead) <= MAX_CALL_WORDS or (is_one_phrase and is_addressed(lattice, verb, [lead]))


def limiting_phrases(lattice: Lattice) -> list[range]:
    """From each word that may negate, restrict, count or time an action, to the end of its phrase or the next verb."""
    polite = {index for start, end, _ in lattice.find("polite_words") for index in range(start, end)}
    against = {start for start, veto in vetoes(lattice).items() if veto in ("negated", "not_now")}
    ends = {lattice.size, *(start - 1 for start in phrase_starts(lattice)), *lattice.starts("cue")}
    phrases: list[range] = []
    for start in sorted((lattice.starts("limiting_word") | against) - polite):
        if not phrases or start >= phrases[-1].stop:
            phrases.append(range(start, min(end for end in ends if end > start)))
    return phrases
