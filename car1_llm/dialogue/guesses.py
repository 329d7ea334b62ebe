"""Whether a reading that passed over some words is likely enough to be offered, and how to name those words."""

from collections.abc import Sequence

from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.dialogue.attachment import GOALS
from car1_llm.dialogue.situation import Situation
from car1_llm.home_map import USER
from car1_llm.language.clauses import Clause
from car1_llm.language.clues import phrase_starts
from car1_llm.language.discourse import REQUESTS
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import has_amount, things_of, unknown_names
from car1_llm.language.lattice import Lattice
from car1_llm.language.mood import is_addressed, veto_of
from car1_llm.language.passing import words_in
from car1_llm.language.reader import MAX_LOOSE_TOKENS, LooseReading, Reader, Reading
from car1_llm.language.repairs import alike
from car1_llm.language.tokens import tokenize
from car1_llm.language.values import Spot, Thing, read_value
from car1_llm.turns import STOP
from car1_llm.wording import listed

# How many words may be passed over, beside whole phrases, for each name, amount or direction that is used.
WORDS_AN_ANCHOR = 5
MOST_PASSED_TO_USED = 1.4
WORDS_IN_A_QUESTION = 2


def likely_reading(reader: Reader, strict: Reading) -> LooseReading | None:
    lattice = strict.lattice
    if lattice.size > MAX_LOOSE_TOKENS or not _may_hold_a_command(lattice):
        return None
    loose = reader.read_loosely(lattice)
    requests = [clause for clause in loose.clauses if _is_request(clause)]
    is_likely = (
        bool(requests and loose.request_starts)
        and bool(loose.passed or any(Flag.HINT in clause.flags for clause in requests))
        and not _changes_the_task(strict, loose, reader.skills)
        and not _loses_its_object(lattice, loose, reader.skills)
        and not (strict.unfinished and loose.passed and _only_breaks_off(lattice, loose.passed))
        and not veto_of(lattice, loose.request_starts)
        and (is_addressed(lattice, loose.request_starts[0], loose.passed) or _is_for_a_robot(requests, reader.skills))
        and _uses_enough(lattice, loose, requests, reader.skills)
        and not _loses_its_goal(lattice, loose, reader.skills)
    )
    return loose if is_likely else None


def words_left_out(lattice: Lattice, passed: Sequence[range], situation: Situation) -> str:
    quoted = (situation.say("quoted", text=lattice.quote(run.start, run.stop)) for run in passed)
    key = "unknown_words" if all(lattice.is_unknown(index) for run in passed for index in run) else "words_left_out"
    return situation.say(key, words=listed(dict.fromkeys(quoted), situation.language))


def thing_left_out(lattice: Lattice, loose: LooseReading) -> Thing | None:
    """What "it" means, if just one thing is named, in words passed over: "the dog chews the ball, so take it away"."""
    if any(thing.is_named for clause in loose.clauses for thing in things_of(clause)):
        return None
    asides = [run for run in loose.passed if _is_aside(lattice, loose, run)]
    found = (captures for start, _, captures in lattice.find("thing_in_answer") if any(start in run for run in asides))
    things = {thing for captures in found for thing in read_value(captures[0][1], 0)}
    return things.pop() if len(things) == 1 else None


def words_within_phrases(lattice: Lattice, loose: LooseReading) -> float:
    """How many were passed over, but for asides."""
    return sum(words_in(lattice, run) for run in loose.passed if not _is_aside(lattice, loose, run))


def _may_hold_a_command(lattice: Lattice) -> bool:
    """A quick test, since most talk has none."""
    starts = (0, *(joint + 1 for joint in lattice.starts("clause_joint")))
    requests = [start for start in starts if lattice.read("bare_request", start)]
    if not (requests or lattice.starts("anchor") or lattice.starts("with_speaker")):
        return False
    verbs = sorted({*lattice.starts("cue"), *requests})
    return not (verbs and veto_of(lattice, verbs))


def _is_request(clause: Clause) -> bool:
    return clause.skill != STOP.name and bool(clause.skill or (clause.act in REQUESTS and clause.act != "fragment"))


def _changes_the_task(strict: Reading, loose: LooseReading, skills: Skills) -> bool:
    """For "look for the soap in the study", "I don't know 'soap'" says more than an offer to go to the study."""
    tokens = (token.text for clause in strict.clauses for name in unknown_names(clause) for token in tokenize(name))
    measures = {word for start, end, _ in strict.lattice.find("measure") for word in strict.lattice.texts[start:end]}
    if not any(map(unknown_names, strict.clauses)) or not measures.isdisjoint(tokens):  # then it was no name
        return False
    lattice = strict.lattice
    pauses = {0, *phrase_starts(lattice), lattice.size + 1}
    phrases = " ".join(
        lattice.quote(run.start, run.stop) for run in loose.passed if {run.start, run.stop + 1} <= pauses
    )
    if all(name in phrases for clause in strict.clauses for name in unknown_names(clause)):
        return False
    said, requests = ([clause for clause in one.clauses if _is_request(clause)] for one in (strict, loose))
    return len(said) > len(requests) or not all(any(alike(one, other, skills) for other in requests) for one in said)


def _loses_its_object(lattice: Lattice, loose: LooseReading, skills: Skills) -> bool:
    """In "take the newspaper and put it on the table", "it" is not whatever was spoken of last."""
    is_named = any(thing.is_named or thing.color for clause in loose.clauses for thing in things_of(clause))
    if is_named or thing_left_out(lattice, loose):
        return False
    handling = [clause for clause in loose.clauses if skills.has(clause.skill, *HANDLES, Trait.SEARCHES)]
    passes_verb = any(index in lattice.starts("cue") for run in loose.passed for index in run)
    is_inside = words_within_phrases(lattice, loose) > 0
    return any(passes_verb or (is_inside and not things_of(clause)) for clause in handling)


def _is_for_a_robot(requests: Sequence[Clause], skills: Skills) -> bool:
    """ "I want to turn left 30 degrees" is said to a robot, though "I want to go to the kitchen" may not be."""
    return all(
        Flag.TO_ME in clause.flags or (skills.has(clause.skill, Trait.RELATIVE) and has_amount(clause))
        for clause in requests
    )


def _only_breaks_off(lattice: Lattice, passed: Sequence[range]) -> bool:
    """ "Go to the kitchen and" is not over yet."""
    last = passed[-1]
    rules = ("role_word", "article", "clause_joint", *(["cue"] if len(last) == 1 else []))
    leads_on = any(last[-1] in lattice.starts(rule) for rule in rules)
    return lattice.is_over(last.stop) and leads_on


def _uses_enough(lattice: Lattice, loose: LooseReading, requests: Sequence[Clause], skills: Skills) -> bool:
    """ "Turn off the lights" holds the word "turn", and is no command to turn."""
    within_phrases = words_within_phrases(lattice, loose)
    acting = [one for one in requests if not (one.skill and skills[one.skill].read_only) or "listener" in one.values]
    anchors, passed = sum(map(_anchors, loose.clauses)), sum(words_in(lattice, run) for run in loose.passed)
    if not acting:
        names_a_thing = any(clause.values.get("object") for clause in requests)
        return names_a_thing and passed <= WORDS_IN_A_QUESTION
    used = words_in(lattice, range(lattice.size)) - passed
    if any(Flag.NO_UNIT in clause.flags for clause in requests) or within_phrases > MOST_PASSED_TO_USED * used:
        return False
    return within_phrases <= WORDS_AN_ANCHOR * anchors if anchors else used >= 2 and within_phrases <= 1


def _is_aside(lattice: Lattice, loose: LooseReading, run: range) -> bool:
    """A whole phrase, or what leads up to the command."""
    joints = {-1, *lattice.starts("clause_joint"), lattice.size}
    is_whole = not joints.isdisjoint((run.start - 1, run.start)) and run.stop in joints
    return is_whole or (run.stop <= loose.request_starts[0] and bool(lattice.starts("addressee")))


def _anchors(clause: Clause) -> int:
    def is_named(part: object) -> bool:
        if isinstance(part, Thing):
            return part.is_named
        return bool(part.key not in ("", USER) or part.word in ("rooms", "places")) if isinstance(part, Spot) else False

    return sum(
        sum(map(is_named, value)) if isinstance(value, tuple) else value != USER and name not in ("text", "x", "y")
        for name, value in clause.values.items()
    )


def _loses_its_goal(lattice: Lattice, loose: LooseReading, skills: Skills) -> bool:
    """ "Take the cup to where I cook" is not "take the cup"."""
    last = next((clause for clause in reversed(loose.clauses) if skills.has(clause.skill, *HANDLES)), None)
    if not last or Flag.TO_ME in last.flags or set(map(last.values.get, GOALS)) - {None, USER}:
        return False
    said = lattice.starts("role_word" if skills.has(last.skill, Trait.PUTS_DOWN) else "goal_word")
    return any(index in said and index > loose.request_starts[-1] for run in loose.passed for index in run)
