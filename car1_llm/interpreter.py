"""From an utterance to a response: the grammar first, then a model if one is configured. It changes nothing."""

import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from car1_llm.dialogue import Context, Dialogue, Response
from car1_llm.model.briefing import Briefing
from car1_llm.model.choices import Gaps
from car1_llm.model.prompts import prompts
from car1_llm.tools import answer
from car1_llm.turns import STOP, Intent, Turn, World
from car1_llm.utterances import Utterance

if TYPE_CHECKING:
    from car1_llm.model.assistant import Assistant

MAX_INTENTS_CHARS = 100_000
MAX_RIVALS = 4


@dataclass(frozen=True)
class Watch:
    """Who is asking the model, and how they follow it and give it up."""

    who: str = ""
    withdrawn: threading.Event = field(default_factory=threading.Event)
    on_sentence: Callable[[str], None] = lambda _sentence: None
    trace: Callable[[object, str], None] = lambda _call, _response: None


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
        said: Utterance,
        asked: Response,
        context: Context,
        world: World | None,
        watch: Watch | None = None,
    ) -> Response:
        """It blocks. `asked` is the grammar's response in `context`, and stands if the model does no better."""
        context, watch = replace(context, pending=None), watch or Watch()
        judge, fill = (
            partial(method, asked.turn.text, context=context, world=world, doubt=said.doubt)
            for method in (self.dialogue.judge, self.dialogue.fill)
        )
        asks_gaps = asked.turn.for_model and self.assistant and not self.assistant.is_large
        response = self._ask(asked, judge, world, watch, fill if asks_gaps else None)
        if response.turn.offer and response.turn.offer == asked.turn.offer:  # the grammar says what it passed over
            response = asked
        if self.assistant and not watch.withdrawn.is_set():
            self.assistant.remember(response.turn, watch.who)
        return response

    def what_next(self, context: Context, world: World, watch: Watch) -> Response:
        """It blocks. Its turn has an offer if the model has one to make, now that a task has ended."""
        asked = Response(Turn(prompts().what_next, "clarify", "", language=context.language), context)
        return self._ask(asked, partial(self.dialogue.suggest, context=context, world=world), world, watch)

    def _ask(
        self,
        asked: Response,
        judge: Callable[[object], Response],
        world: World | None,
        watch: Watch,
        fill: Callable[[Sequence[str]], Response] | None = None,
    ) -> Response:
        assert self.assistant
        knowledge, responses = self.dialogue.knowledge, []

        def judged(judge: Callable[[Any], Response], proposed: object) -> Turn:
            responses.append(judge(proposed))
            watch.trace(proposed, responses[-1].turn.reply)
            return responses[-1].turn

        def run_tool(intent: Intent) -> str:
            words = answer(intent, world or World(), self.dialogue.wording, asked.turn.language)
            watch.trace(intent.as_json(), words)
            return words

        turn = self.assistant.answer(
            asked.turn,
            Briefing(knowledge.catalog, knowledge.home, world or World(), knowledge.belongings),
            judge=partial(judged, judge),
            gaps=Gaps(self.dialogue.gaps(asked.turn.text), partial(judged, fill)) if fill else None,
            run_tool=run_tool,
            on_sentence=watch.on_sentence,
            withdrawn=watch.withdrawn,
            who=watch.who,
        )
        if turn is asked.turn:
            return asked
        without_offer = Response(turn, replace(asked.context, pending=None))
        return next((one for one in reversed(responses) if one.turn == turn), without_offer)


def _json_or_none(text: str) -> object:
    try:
        return json.loads(text[:MAX_INTENTS_CHARS])
    except (ValueError, RecursionError):
        return None  # the validator says what it expected
