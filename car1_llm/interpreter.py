"""From an utterance to a response: the grammar first, then a model if one is configured. It changes nothing."""

import json
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from car1_llm.dialogue import Context, Dialogue, Response
from car1_llm.tools import answer
from car1_llm.turns import STOP, Intent, Turn, World
from car1_llm.utterances import Utterance

if TYPE_CHECKING:
    from car1_llm.model.assistant import Assistant

MAX_INTENTS_CHARS = 100_000
MAX_RIVALS = 4


class Interpreter:
    def __init__(self, dialogue: Dialogue, assistant: "Assistant | None", model_first: bool = False) -> None:
        self.dialogue, self.assistant, self._model_first = dialogue, assistant, model_first

    def by_grammar(self, said: Utterance, context: Context, world: World | None) -> Response:
        dialogue = self.dialogue
        if said.intents:
            return dialogue.accept(_json_or_none(said.intents), context, world, said.text)
        if said.source == "voice" and context.name == context.enrolled != said.speaker:
            context = replace(context, name="")  # a voice that is not the one enrolled under a name does not go by it
        respond = partial(
            dialogue.respond, context=context, world=world, speaker=said.speaker, continuation=said.continuation
        )
        response = respond(said.text, doubt=said.doubt)
        # Hearing has no context, so its guards are applied here, to the very plan that would run.
        if said.only_stop and not dialogue.peek(said.text).stops:  # an answer that came too late
            return Response(Turn(said.text, "chat", "", language=response.turn.language), context)
        if said.only_stop and response.turn.request != "help":
            stop = dialogue.accept([STOP.as_json()], context, world, said.text)
            return stop._replace(turn=replace(stop.turn, made_by="grammar", cancels=response.turn.cancels))
        if response.turn.acts and not said.doubt:
            rivals = (respond(text).turn for text in said.rivals[:MAX_RIVALS])
            if any(not (one.for_model or one.unfinished) and one.intents != response.turn.intents for one in rivals):
                return respond(said.text, doubt="words")
        return response

    def wants_model(self, turn: Turn) -> bool:
        is_plan = turn.acts and turn.made_by == "grammar"
        return bool(self.assistant) and (turn.for_model or (self._model_first and is_plan))

    def by_model(
        self,
        asked: Response,
        context: Context,
        world: World | None,
        *,
        who: str = "",
        withdrawn: threading.Event | None = None,
        on_sentence: Callable[[str], None] = lambda _sentence: None,
        trace: Callable[[object, str], None] = lambda _call, _response: None,
    ) -> Response:
        """It blocks. `asked` is the grammar's response in `context`, and stands if the model does no better."""
        assert self.assistant
        judged = [asked]

        def judge(proposed: object) -> Turn:
            judged.append(self.dialogue.judge(asked.turn.text, proposed, replace(context, pending=None), world))
            trace(proposed, judged[-1].turn.reply)
            return judged[-1].turn

        def run_tool(intent: Intent) -> str:
            response = answer(intent, world or World(), self.dialogue.wording, asked.turn.language)
            trace(intent.as_json(), response)
            return response

        turn = self.assistant.answer(
            asked.turn,
            judge=judge,
            run_tool=run_tool,
            on_sentence=on_sentence,
            withdrawn=withdrawn or threading.Event(),
            who=who,
        )
        return (judged[-1] if turn == judged[-1].turn else asked)._replace(turn=turn)


def _json_or_none(text: str) -> object:
    try:
        return json.loads(text[:MAX_INTENTS_CHARS])
    except (ValueError, RecursionError):
        return None  # the validator says what it expected
