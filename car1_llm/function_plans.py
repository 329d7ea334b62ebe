"""What a skill in Python asks for is checked like any client's plan."""

from car1_common.errors import Car1Error
from car1_llm.dialogue import Context, Dialogue
from car1_llm.plans import Plan, leaves
from car1_llm.replies import reply
from car1_llm.turns import RESUME, STOP, World


def checked_plan(dialogue: Dialogue, proposed: object, world: World, language: str) -> Plan:
    """Raises Car1Error with the cause of a refusal. Nothing is stored."""
    response = dialogue.accept(proposed, Context(language), world)
    if response.effects or any(step in (STOP, RESUME) for step in leaves(response.turn.intents)):
        raise Car1Error(reply(language, "function_stores"))
    if not response.turn.intents:
        raise Car1Error(response.turn.reply)
    return response.turn.intents
