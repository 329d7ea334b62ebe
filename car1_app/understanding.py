"""Language alone, with no ROS and no world: what `parse`, `hear` and `eval` share."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from car1_app.settings import GraphSettings
from car1_common.catalog import Catalog
from car1_llm.dialogue import Dialogue
from car1_llm.turns import Turn, World


@contextmanager
def understanding(settings: GraphSettings, catalog: Catalog) -> Iterator[Callable[..., Turn]]:
    """A function from a sentence to its turn. Nothing is taught or stored, and each call starts a fresh dialogue."""
    dialogue = Dialogue(catalog, catalog.taught_file)
    if not settings.asks_model:
        yield dialogue.peek
        return

    from car1_llm.model.assistant import Assistant
    from car1_llm.tools import answer

    assistant = Assistant(settings, catalog)

    def understand(text: str, **heard: str) -> Turn:
        turn = dialogue.peek(text, **heard)
        if not turn.for_model:
            return turn
        dialogue.clear()
        assistant.clear()
        return assistant.answer(
            turn,
            judge=partial(dialogue.judge, text, world=None),
            run_tool=lambda intent: answer(intent, World(), dialogue, turn.language),
            on_sentence=lambda _: None,
            withdrawn=threading.Event(),
        )

    try:
        yield understand
    finally:
        assistant.close()
