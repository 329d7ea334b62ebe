"""Intents that the grammar did not make: a model's, or a client's."""

from collections.abc import Sequence
from dataclasses import replace

from car1_common.geometry import Pose
from car1_llm.dialogue.checks import Evidence, Mention, check_plan, evidence_in_text, mentions_in
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.small_talk import SmallTalk
from car1_llm.dialogue.validator import read_intents, valid_group_slots, validate
from car1_llm.language.clues import cued_skills, reorders, veto_of
from car1_llm.language.reader import Reading
from car1_llm.plans import IF, Plan, leaves
from car1_llm.turns import STOP, Intent, Turn


def accept(checker: PlanChecker, proposed: object) -> Turn:
    situation = checker.situation
    intents: Plan = ()
    try:
        intents = read_intents(proposed, situation)
        if [intent.name for intent in intents] == ["remember_place"]:
            return _remember_place(checker, intents[0])
        turn = checker.run_proposal(validate(intents, situation))
    except Objection as objection:
        turn = checker.ask(objection.words)
    if intents and intents[0].name == STOP.name and turn.kind != "control":  # whatever is wrong with the rest
        turn = checker.stop(turn.reply)
    return replace(turn, made_by="client")


def _remember_place(checker: PlanChecker, intent: Intent) -> Turn:
    situation, slots = checker.situation, dict(intent.slots)
    name = slots.pop("name", "")
    point = valid_group_slots(Intent(IF, {**slots, "test": "at"}), situation)
    if not isinstance(name, str) or "x" not in point:
        raise Objection(situation.say("not_intents"))
    pose, world = Pose(float(point["x"]), float(point["y"])), situation.world
    if world and world.reachable and not world.reachable(pose.x, pose.y, ()):
        raise Objection(situation.say("no_path", place=situation.say("point", x=f"{pose.x:.1f}", y=f"{pose.y:.1f}")))
    return SmallTalk(checker).remember_place(name.strip(), pose)


def judge(checker: PlanChecker, reading: Reading, proposed: object) -> Turn:
    """`for_model` marks a refusal that is the model's fault, and that it may put right."""
    situation = checker.situation
    try:
        raw = read_intents(proposed, situation)
        acts = any(_acts(intent, situation) for intent in leaves(raw))
        if acts and (veto := veto_of(reading.lattice, sorted(reading.lattice.starts("cue")))):
            return replace(checker.blank, reply=situation.say(f"veto_{veto}"), made_by="model")
        intents = validate(raw, situation)
        if acts:
            evidence = evidence_in_text(reading.lattice, situation)
            evidence.known += _from_dialogue(checker)
            check_plan(intents, evidence, situation)
            if not _is_plainly_asked(intents, evidence, reading, checker):
                situation.doubts.append("")
    except Objection as objection:
        return replace(checker.ask(objection.words), made_by="model", for_model=True)
    return replace(checker.run_proposal(intents), made_by="model")


def _from_dialogue(checker: PlanChecker) -> list[Mention]:
    context = checker.context
    known = [Mention("place", context.place)]
    return known + (
        [Mention("object", context.thing.kind), Mention("color", context.thing.color)] if context.thing else []
    )


def _is_plainly_asked(intents: Sequence[Intent], evidence: Evidence, reading: Reading, checker: PlanChecker) -> bool:
    """Passing both checks is not enough: "the red box is pretty" names all that a fetch needs."""
    situation, lattice = checker.situation, reading.lattice
    acting = [intent for intent in intents if _acts(intent, situation)]
    if any(intent.do for intent in intents) or not {intent.name for intent in acting} <= cued_skills(lattice):
        return False
    if (len(acting) > 1 and reorders(lattice)) or not _follows_the_words(acting, evidence.said, situation):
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
