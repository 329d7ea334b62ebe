"""From clauses, or anyone's JSON intents, to a checked plan or a question."""

from car1_llm.dialogue.dialogue import Dialogue

__all__ = ["Dialogue"]
