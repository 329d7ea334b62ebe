"""Intents that come with no sentence to check them against: a client's, or a model's own idea."""

from dataclasses import replace

from car1_common.geometry import Pose
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.situation import Objection
from car1_llm.dialogue.small_talk import SmallTalk
from car1_llm.dialogue.validator import read_intents, valid_group_slots, validate
from car1_llm.plans import IF, Plan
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


def suggest(checker: PlanChecker, proposed: object) -> Turn:
    """A model's plan that nobody asked for, which is only ever offered."""
    checker.situation.doubts.append("")
    turn = accept(checker, proposed)
    return replace(turn if turn.offer else checker.ask(turn.reply), made_by="model", for_model=not turn.offer)
