"""Intents that the grammar did not make: a model's, or a client's."""

from collections.abc import Sequence
from dataclasses import replace

from car1_common.geometry import Pose
from car1_llm.dialogue.checks import Evidence, Mention, check_plan, evidence_in_text, mentions_in
from car1_llm.dialogue.exchange import Exchange
from car1_llm.dialogue.situation import Objection
from car1_llm.dialogue.validator import read_intents, validate
from car1_llm.language.clues import cued_skills, reorders, veto_of
from car1_llm.language.reader import Reading
from car1_llm.turns import Condition, Intent, Turn


def accept(exchange: Exchange, proposed: object) -> Turn:
    situation = exchange.situation
    try:
        intents = read_intents(proposed, situation)
        if [intent.name for intent in intents] == ["remember_place"]:
            return _remember_place(exchange, intents[0])
        turn = exchange.run_proposal(validate(intents, situation))
    except Objection as objection:
        turn = exchange.ask(objection.words)
    return replace(turn, made_by="client")


def _remember_place(exchange: Exchange, intent: Intent) -> Turn:
    situation, slots = exchange.situation, dict(intent.slots)
    name = slots.pop("name", "")
    (checked,) = validate([Intent("wait", {"duration_s": 0}, Condition("at", slots))], situation)
    point = checked.condition.slots if checked.condition else {}
    if not isinstance(name, str) or "x" not in point:
        raise Objection(situation.say("not_intents"))
    pose, world = Pose(float(point["x"]), float(point["y"])), situation.world
    if world and world.reachable and not world.reachable(pose.x, pose.y):
        raise Objection(situation.say("no_path", place=situation.say("point", x=f"{pose.x:.1f}", y=f"{pose.y:.1f}")))
    return exchange.talk.remember_place(name.strip(), pose)


def judge(exchange: Exchange, reading: Reading, proposed: object) -> Turn:
    """`for_model` marks a refusal that is the model's fault, and that it may put right."""
    situation = exchange.situation
    try:
        raw = read_intents(proposed, situation)
        skills = situation.catalog.skills
        acts = any(
            intent.name != "stop" and not (intent.name in skills and skills[intent.name].read_only) for intent in raw
        )
        if acts and (veto := veto_of(reading.lattice)):
            return replace(exchange.blank, reply=situation.say(f"veto_{veto}"), made_by="model")
        intents = validate(raw, situation)
        if acts:
            evidence = evidence_in_text(reading.lattice, situation)
            evidence.known += _from_dialogue(exchange)
            check_plan(intents, evidence, situation)
            if not _is_plainly_asked(intents, evidence, reading, exchange):
                situation.doubts.append("")
    except Objection as objection:
        return replace(exchange.ask(objection.words), made_by="model", for_model=True)
    return replace(exchange.run_proposal(intents), made_by="model")


def _from_dialogue(exchange: Exchange) -> list[Mention]:
    context = exchange.context
    known = [Mention("place", context.place)]
    return known + (
        [Mention("object", context.thing.kind), Mention("color", context.thing.color)] if context.thing else []
    )


def _is_plainly_asked(intents: Sequence[Intent], evidence: Evidence, reading: Reading, exchange: Exchange) -> bool:
    """Passing both checks is not enough: "the red box is pretty" names all that a fetch needs."""
    situation, cued = exchange.situation, cued_skills(reading.lattice)
    acting = [i for i in intents if i.name != "stop" and not situation.catalog.skills[i.name].read_only]
    firsts, last_said = [], -1
    for intent in acting:
        mentions = mentions_in(intent, situation)
        said = [index for index, mention in enumerate(evidence.said) if any(map(mention.matches, mentions))]
        if intent.name not in cued or not said or intent.condition:
            return False
        # Two steps cannot rest on one mention, and they come in the order said.
        firsts.append(next((index for index in said if index > last_said), None))
        last_said = firsts[-1] if firsts[-1] is not None else last_said
    if None in firsts or (len(acting) > 1 and reorders(reading.lattice)):
        return False
    if (
        any(_runs_backward(intent, evidence) for intent in acting)
        or len(evidence.said) > sum(len(mentions_in(i, situation)) for i in acting) + 1
    ):
        return False
    # If the grammar read as much from the beginning alone, the model has made nothing of the rest.
    read = [clause for clause in reading.read_part if clause.skill]
    return not (
        read
        and len(read) >= len(acting)
        and not any(
            m for m in evidence_in_text(exchange.reader.lattice(reading.unread, situation.lexicon), situation).said
        )
    )


def _runs_backward(intent: Intent, evidence: Evidence) -> bool:
    """Whether a delivery's two places are the other way round from the sentence, or its only place is taken for the source."""
    places = [value for kind, value in evidence.said if kind == "place"]
    source, destination = intent.slots.get("from"), intent.slots.get("to")
    return source in places and destination in places and places.index(source) >= places.index(destination)
