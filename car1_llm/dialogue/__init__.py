"""From a sentence, or anyone's JSON intents, to a checked plan, an offer or a question."""

from car1_llm.dialogue.context import Context
from car1_llm.dialogue.dialogue import Dialogue, Response

__all__ = ["Context", "Dialogue", "Response"]
