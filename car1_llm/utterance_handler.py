"""Takes each utterance through the interpreter, commits what is accepted, and hands its plan to the executive."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any
from uuid import uuid4

from car1_llm.dialogue import Context, Response
from car1_llm.executive.executive import Executive
from car1_llm.executive.jobs import Emit, Job
from car1_llm.interpreter import Interpreter
from car1_llm.replies import reply
from car1_llm.scheduler import Scheduler
from car1_llm.speaker_contexts import SpeakerContexts
from car1_llm.turns import Turn, World
from car1_llm.utterances import Utterance

SCHEDULED = "schedule"  # the source of a stored plan


class UtteranceHandler:
    """Everything runs on one thread, but for the model's request. `call_soon` hands work back to that thread."""

    def __init__(
        self,
        interpreter: Interpreter,
        executive: Executive,
        emit: Emit,
        call_soon: Callable[[Callable[[], None]], None],
    ) -> None:
        self._interpreter, self._executive, self._emit, self._call_soon = interpreter, executive, emit, call_soon
        self._contexts = SpeakerContexts()
        self._scheduler = Scheduler(interpreter.dialogue.knowledge)
        self._stops = 0  # as many as the scheduler has heard of
        self._asking: tuple[Job, threading.Event] | None = None

    def hear(self, said: Utterance, overtaken: bool = False) -> None:
        """`overtaken`: it began before a stop that has been obeyed, so it may start nothing and is not remembered."""
        began_s, now_s, interpreter = time.perf_counter(), self._executive.time_s(), self._interpreter
        self._emit(
            said.id, "heard", {key: getattr(said, key) for key in ("text", "source", "speaker", "recognised_ms")}
        )
        interpreter.dialogue.reload()
        if self._executive.stops != self._stops:  # a stop must not cancel what is scheduled after it
            self.tick()
        may_be_answer = self._executive.awaits_answer and said.text and not said.intents
        if may_be_answer and (self._executive.asks_after_a_cry or not interpreter.dialogue.is_plain_stop(said.text)):
            return self._take_answer(said)
        who, world = self._contexts.key_of(said, now_s), self._executive.world()
        context = self._contexts.get(who, now_s)
        response = interpreter.by_grammar(said, context, world)
        turn = response.turn
        job = Job(said.id, turn, partial(self._report, who))
        if turn.kind != "query":
            self._withdraw()
        if overtaken and (turn.for_model or turn.acts or response.context.pending) and not turn.stops:
            job.say(reply(turn.language, "overtaken") if said.source == "voice" else "")
            job.finish("stopped")
        elif interpreter.wants_model(turn):
            self._asking = (job, threading.Event())
            self._contexts.put(who, replace(context, pending=None), now_s)
            request = (*self._asking, who, response, context, world, began_s)
            threading.Thread(target=self._ask_model, args=request, daemon=True).start()
        else:
            self._accept(job, who, response._replace(context=context) if overtaken else response, began_s)
            if interpreter.assistant and turn.request == "clear":
                interpreter.assistant.clear(who)
            elif interpreter.assistant and said.text:
                interpreter.assistant.remember(replace(turn, reply=" ".join(job.replies)), who)

        return None

    def tick(self) -> None:
        """Call a few times a second. It starts the stored plans that have fallen due."""
        dialogue, executive = self._interpreter.dialogue, self._executive
        if not dialogue.taught.schedules:
            self._scheduler.start()
            self._stops = executive.stops
            return
        has_stopped, self._stops = executive.stops != self._stops, executive.stops
        fallen_due = self._scheduler.due(executive.world(), executive.time_s(), lambda: executive.is_free)
        for due in chain(fallen_due, self._scheduler.stop(executive.time_s()) if has_stopped else ()):
            response = dialogue.when_due(*due, executive.world())
            job = Job(uuid4().hex, response.turn, partial(self._report, SCHEDULED))
            job.report("heard", {"text": response.turn.text, "source": SCHEDULED, "speaker": "", "recognised_ms": 0.0})
            self._accept(job, SCHEDULED, response, time.perf_counter())

    def _take_answer(self, said: Utterance) -> None:
        job = Job(said.id, Turn(said.text, "chat", ""), self._emit)
        self._report_turn(job, time.perf_counter())
        job.finish()
        self._executive.take_answer(self._interpreter.dialogue.read_answer(said.text))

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

    def _ask_model(
        self,
        job: Job,
        withdrawn: threading.Event,
        who: str,
        asked: Response,
        context: Context,
        world: World,
        began_s: float,
    ) -> None:
        """On the model's thread."""

        def unless_withdrawn(work: Callable[[], None]) -> None:
            self._call_soon(lambda: None if withdrawn.is_set() else work())

        def trace(call: object, result: str) -> None:
            for role, content in (("assistant", json.dumps(call, ensure_ascii=False)), ("tool", result)):
                unless_withdrawn(partial(job.report, "model", {"role": role, "content": content}))

        def answered(response: Response) -> None:
            self._asking = None
            self._accept(job, who, response, began_s)

        response = asked
        try:
            response = self._interpreter.by_model(
                asked,
                context,
                world,
                who=who,
                withdrawn=withdrawn,
                on_sentence=lambda sentence: unless_withdrawn(partial(job.say, sentence)),
                trace=trace,
            )
        finally:
            unless_withdrawn(partial(answered, response))

    def _accept(self, job: Job, who: str, response: Response, began_s: float) -> None:
        """The one place where a sentence changes anything."""
        self._contexts.put(who, response.context, self._executive.time_s())
        turn = job.turn = self._interpreter.dialogue.commit(response)
        self._report_turn(job, began_s)
        if not (job.replies and turn.kind == "chat"):  # a chat reply that was streamed has been said
            job.say(turn.reply)
        self._executive.run(job)

    @staticmethod
    def _report_turn(job: Job, began_s: float) -> None:
        turn = job.turn
        details = {"language": turn.language, "made_by": turn.made_by, "request": turn.request, "person": turn.person}
        job.report("turn", {**turn.as_json(), **details, "understood_ms": (time.perf_counter() - began_s) * 1000})

    def _report(self, who: str, utterance_id: str, kind: str, data: dict[str, Any]) -> None:
        if kind in ("feedback", "result"):
            self._contexts.note_progress(who, self._executive.time_s())
        if kind == "reply":
            self._executive.past = replace(self._executive.past, words=data["text"])
        self._emit(utterance_id, kind, data)
