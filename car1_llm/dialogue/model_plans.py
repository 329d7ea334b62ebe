"""A model's plan for a sentence. One that rests on the words runs; one that goes beyond them is offered."""

from collections.abc import Sequence
from dataclasses import replace

from car1_llm.dialogue.checks import UNITS, Evidence, Mention, differences, evidence_in_text, mentions_in, spoken
from car1_llm.dialogue.guesses import likely_reading, words_left_out
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.validator import read_intents, validate
from car1_llm.language.clues import cued_skills, reorders
from car1_llm.language.fragments import unknown_names
from car1_llm.language.mood import follows_on, gist, is_spoken_to, limiting_phrases, veto_of
from car1_llm.language.passing import NAMES
from car1_llm.language.reader import Reading
from car1_llm.plans import leaves
from car1_llm.turns import STOP, Intent, Turn
from car1_llm.wording import listed

MEASURES = {*UNITS.values(), "number", "direction"}


def judge(checker: PlanChecker, reading: Reading, proposed: object) -> Turn:
    """`for_model` marks a fault that the model may put right."""
    situation, lattice, dropped = checker.situation, reading.lattice, ""
    try:
        raw = read_intents(proposed, situation)
        acts = any(_acts(intent, situation) for intent in leaves(raw))
        if acts and (veto := veto_of(lattice, sorted(lattice.starts("cue")))):
            return replace(checker.blank, reply=situation.say(f"veto_{veto}"), made_by="model")
        intents = validate(raw, situation)
        dropped = _note_doubts(intents, reading, checker) if acts else ""
    except Objection as objection:
        return replace(checker.ask(objection.words), made_by="model", for_model=True)
    checker.phrase = gist(lattice)
    turn = checker.run_proposal(intents, follows_on(lattice))
    if dropped and not turn.offer:
        turn = checker.ask(dropped)
    return replace(turn, made_by="model", for_model=bool(dropped))


def _note_doubts(intents: Sequence[Intent], reading: Reading, checker: PlanChecker) -> str:
    """Gives the words for what the plan leaves out of all that the sentence names, if it does."""
    situation, lattice = checker.situation, reading.lattice
    evidence = evidence_in_text(lattice, situation)
    evidence.known += _from_dialogue(checker)
    dropped, added = differences(intents, evidence, situation)
    _refuse_contradiction(intents, evidence, dropped, added, situation)
    names = listed(dict.fromkeys(spoken(mention, situation) for mention in dropped), situation.language)
    left_out = situation.say("dropped", name=names) if dropped else ""
    situation.doubts += [left_out] if dropped else []
    if unknown := [situation.say("quoted", text=name) for clause in reading.clauses for name in unknown_names(clause)]:
        situation.doubts += [situation.say("unknown_words", words=listed(unknown, situation.language))] * bool(added)
    if passed := _words_that_may_matter(intents, reading, checker):
        situation.doubts.append(words_left_out(lattice, passed, situation))
    if added or not _is_plainly_asked(intents, evidence, reading, checker):
        situation.doubts.append("")
    return left_out


def _refuse_contradiction(
    intents: Sequence[Intent], evidence: Evidence, dropped: list[Mention], added: list[Mention], situation: Situation
) -> None:
    """Common sense may supply an amount or a direction, but never change one that was said."""
    planned = {mention.kind for intent in intents for mention in mentions_in(intent, situation)}
    said = {mention.kind for mention in evidence.said + evidence.known}
    for key, mentions in (
        ("dropped", [one for one in dropped if one.kind in MEASURES and planned & MEASURES]),
        ("invented", [one for one in added if one.kind == "direction" and one.kind in said]),
    ):
        if mentions:
            raise Objection(situation.say(key, name=spoken(mentions[0], situation)))


def _words_that_may_matter(intents: Sequence[Intent], reading: Reading, checker: PlanChecker) -> list[range]:
    """Those that may limit the action, unless the plan has a group for them; and those that may narrow a name."""
    lattice = reading.lattice
    limits = [] if any(intent.do for intent in intents) else limiting_phrases(lattice)
    if limits or not (loose := likely_reading(checker.reader, reading)):
        return limits
    inside = (run for run in loose.passed if run.start > loose.request_starts[0])
    return [run for run in inside if not NAMES.isdisjoint(lattice.plain.edges[run.stop])]


def _from_dialogue(checker: PlanChecker) -> list[Mention]:
    context = checker.context
    known = [Mention("place", context.place)]
    return known + (
        [Mention("object", context.thing.kind), Mention("color", context.thing.color)] if context.thing else []
    )


def _is_plainly_asked(intents: Sequence[Intent], evidence: Evidence, reading: Reading, checker: PlanChecker) -> bool:
    """Naming the same things is not enough: "the red box is pretty" names all that a fetch needs."""
    situation, lattice = checker.situation, reading.lattice
    acting = [intent for intent in intents if _acts(intent, situation)]
    if any(intent.do for intent in intents) or not {intent.name for intent in acting} <= cued_skills(lattice):
        return False
    if not is_spoken_to(lattice) or (len(acting) > 1 and reorders(lattice)):
        return False
    if not _follows_the_words(acting, evidence.said, situation):
        return False
    # If the grammar read as many steps from the beginning alone, the model has made nothing of the rest.
    rest = evidence_in_text(checker.reader.lattice(reading.unread, situation.lexicon), situation)
    return bool(rest.said) or sum(bool(clause.skill) for clause in reading.read_part) < len(acting)


def _follows_the_words(acting: Sequence[Intent], said: Sequence[Mention], situation: Situation) -> bool:
    """Whether each step rests on words of its own, in the order said, and a delivery runs the way it was said."""
    places = [value for kind, value in said if kind == "place"]
    unused = iter(said)
    for intent in acting:
        mentions = mentions_in(intent, situation)
        source, destination = intent.slots.get("from"), intent.slots.get("to")
        if source in places and destination in places and places.index(source) >= places.index(destination):
            return False
        if not any(any(map(word.matches, mentions)) for word in unused):
            return False
    return len(said) <= sum(len(mentions_in(intent, situation)) for intent in acting)


def _acts(intent: Intent, situation: Situation) -> bool:
    skill = situation.catalog.skills.get(intent.name)
    return intent.name != STOP.name and not (skill and skill.read_only)
