"""From an utterance to a running plan: the grammar first, then a model if one is configured."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from car1_llm.dialogue import Dialogue
from car1_llm.executive.executive import Executive
from car1_llm.executive.jobs import Emit, Job
from car1_llm.model.assistant import Assistant
from car1_llm.tools import answer
from car1_llm.turns import STOP, Intent, Turn, World

MAX_INTENTS_CHARS = 100_000
LAPSE_AFTER_S = 60.0


@dataclass(frozen=True)
class Utterance:
    id: str
    text: str = ""
    intents: str = ""  # JSON, in place of text
    source: str = ""
    speaker: str = ""
    doubt: str = ""
    continuation: bool = False
    recognised_ms: float = 0.0


class Conversation:
    """Everything runs on one thread, but for the model's request. `call_soon` hands work back to that thread."""

    def __init__(
        self,
        dialogue: Dialogue,
        executive: Executive,
        assistant: Assistant | None,
        emit: Emit,
        call_soon: Callable[[Callable[[], None]], None],
        model_first: bool = False,
    ) -> None:
        self._dialogue, self._executive, self._assistant = dialogue, executive, assistant
        self._emit, self._call_soon, self._model_first = emit, call_soon, model_first
        self._heard_s = 0.0
        self._dialogue_lock = threading.Lock()
        self._asking: tuple[Job, threading.Event] | None = None

    def hear(self, heard: Utterance, overtaken: bool = False) -> None:
        """`overtaken`: it was said before a stop that has already been obeyed, so it may start nothing."""
        began_s = time.perf_counter()
        self._emit(
            heard.id, "heard", {key: getattr(heard, key) for key in ("text", "source", "speaker", "recognised_ms")}
        )
        with self._dialogue_lock:
            turn = self._understand(heard)
        job = Job(heard.id, turn, self._emit)
        if turn.kind != "query":
            self._withdraw()
        if overtaken and (turn.for_model or (turn.kind == "control" and turn.intents[:1] != (STOP,))):
            job.finish("stopped")
            return
        is_plan = turn.kind == "control" and turn.made_by == "grammar" and turn.intents[:1] not in ((), (STOP,))
        if self._assistant and (turn.for_model or (self._model_first and is_plan)):
            self._asking = (job, threading.Event())
            request = (self._assistant, *self._asking, self._executive.world(), began_s)
            threading.Thread(target=self._ask, args=request, daemon=True).start()
            return
        self._run(job, began_s)
        if self._assistant and turn.request == "clear":
            self._assistant.clear()
        elif self._assistant and heard.text:
            self._assistant.remember(replace(turn, reply=" ".join(job.replies)))

    def halt(self, source: str) -> None:
        """The body has been stopped."""
        self._withdraw()
        self._executive.halt(source)

    def _withdraw(self) -> None:
        """Drop the sentence that the model is working on, so that a late answer moves nothing."""
        if self._asking:
            (job, withdrawn), self._asking = self._asking, None
            withdrawn.set()
            job.turn = Turn(job.turn.text, "clarify", "", language=job.turn.language)
            job.finish()

    def _understand(self, heard: Utterance) -> Turn:
        self._dialogue.reload()
        if self._executive.idle_s() > LAPSE_AFTER_S:
            self._dialogue.lapse()
        heard_s, self._heard_s = self._heard_s, self._executive.time_s()
        if self._heard_s - heard_s > LAPSE_AFTER_S:  # even while a long plan runs
            self._dialogue.drop_question()
        if heard.source == "voice":
            self._dialogue.hear_voice(heard.speaker)
        world = self._executive.world()
        if not heard.intents:
            return self._dialogue.hear(
                heard.text, world, speaker=heard.speaker, doubt=heard.doubt, continuation=heard.continuation
            )
        try:
            proposed = json.loads(heard.intents[:MAX_INTENTS_CHARS])
        except (ValueError, RecursionError):
            proposed = None  # the validator says what it expected
        return self._dialogue.accept(proposed, world)

    def _ask(self, assistant: Assistant, job: Job, withdrawn: threading.Event, world: World, began_s: float) -> None:
        """On the model's thread."""
        asked = job.turn

        def unless_withdrawn(work: Callable[[], None]) -> None:
            self._call_soon(lambda: None if withdrawn.is_set() else work())

        def trace(call: object, response: str) -> None:
            for role, content in (("assistant", json.dumps(call, ensure_ascii=False)), ("tool", response)):
                unless_withdrawn(partial(job.report, "model", {"role": role, "content": content}))

        def judge(proposed: object) -> Turn:
            with self._dialogue_lock:
                verdict = asked if withdrawn.is_set() else self._dialogue.judge(asked.text, proposed, world)
            trace(proposed, verdict.reply)
            return verdict

        def run_tool(intent: Intent) -> str:
            response = answer(intent, world, self._dialogue, asked.language)
            trace(intent.as_json(), response)
            return response

        def answered(turn: Turn) -> None:
            self._asking, job.turn = None, turn
            self._run(job, began_s)

        turn = asked
        try:
            turn = assistant.answer(
                asked,
                judge=judge,
                run_tool=run_tool,
                on_sentence=lambda sentence: unless_withdrawn(partial(job.say, sentence)),
                withdrawn=withdrawn,
            )
        finally:
            unless_withdrawn(partial(answered, turn))

    def _run(self, job: Job, began_s: float) -> None:
        turn = job.turn
        details = {"language": turn.language, "made_by": turn.made_by, "request": turn.request, "person": turn.person}
        job.report("turn", {**turn.as_json(), **details, "understood_ms": (time.perf_counter() - began_s) * 1000})
        if not (job.replies and turn.kind == "chat"):  # a chat reply that was streamed has been said
            job.say(turn.reply)
        self._executive.run(job)
