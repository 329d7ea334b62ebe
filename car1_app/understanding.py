"""Language alone, with no ROS and no world: what `parse`, `hear` and `eval` share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from car1_app.settings import GraphSettings
from car1_common.catalog import Catalog
from car1_llm.dialogue import Context, Dialogue
from car1_llm.interpreter import Interpreter
from car1_llm.turns import Turn
from car1_llm.utterances import Utterance


@contextmanager
def understanding(settings: GraphSettings, catalog: Catalog) -> Iterator[Callable[..., Turn]]:
    """A function from a sentence to its turn. Nothing is taught or stored, and each call is a new speaker's."""
    assistant = None
    if settings.asks_model:
        from car1_llm.model.assistant import Assistant

        assistant = Assistant(settings, catalog)
    interpreter = Interpreter(Dialogue(catalog, catalog.taught_file), assistant)

    def understand(text: str, **heard: Any) -> Turn:
        said = Utterance("", text, **heard)
        response = interpreter.by_grammar(said, Context(), None)
        if not (assistant and interpreter.wants_model(response.turn)):
            return response.turn
        assistant.clear()
        return interpreter.by_model(said, response, Context(), None).turn

    try:
        yield understand
    finally:
        if assistant:
            assistant.close()
