"""Takes each utterance through the interpreter, commits what is accepted, and hands its plan to the executive."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any
from uuid import uuid4

from car1_llm.dialogue import Response
from car1_llm.executive.executive import Executive
from car1_llm.executive.jobs import Emit, Job
from car1_llm.follow_ups import invites_next_step, task_report
from car1_llm.interpreter import Interpreter, Watch
from car1_llm.model_requests import Request
from car1_llm.replies import reply
from car1_llm.scheduler import Scheduler
from car1_llm.speaker_contexts import SpeakerContexts
from car1_llm.turns import Turn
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
        self._request: Request | None = None  # the latest to the model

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
        job = self._job(said.id, turn, who)
        if turn.kind != "query":
            self._withdraw()
        if overtaken and (turn.for_model or turn.acts or response.context.pending) and not turn.stops:
            job.say(reply(turn.language, "overtaken") if said.source == "voice" else "")
            job.finish("stopped")
        elif interpreter.wants_model(turn):
            self._contexts.put(who, replace(context, pending=None), now_s)
            self._ask_model(job, who, partial(interpreter.by_model, said, response, context, world), response, began_s)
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
            job = self._job(uuid4().hex, response.turn, SCHEDULED)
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
        if self._request:
            self._request.withdraw()

    def _new_request(self, job: Job, who: str, on_withdrawn: Callable[[], None]) -> tuple[Request, Watch]:
        self._withdraw()
        request = self._request = Request(self._call_soon, on_withdrawn)

        def trace(call: object, result: str) -> None:
            for role, content in (("assistant", json.dumps(call, ensure_ascii=False)), ("tool", result)):
                request.hand_back(partial(job.report, "model", {"role": role, "content": content}))

        return request, Watch(who, request.over, lambda words: request.hand_back(partial(job.say, words)), trace)

    def _ask_model(self, job: Job, who: str, ask: Callable[[Watch], Response], asked: Response, began_s: float) -> None:
        def give_up() -> None:
            job.turn = Turn(job.turn.text, "clarify", "", language=job.turn.language)
            job.finish()

        request, watch = self._new_request(job, who, give_up)
        request.start(partial(ask, watch), asked, lambda response: self._accept(job, who, response, began_s))

    def _end_task(self, job: Job, who: str, done: dict[str, Any]) -> None:
        """A large model is told how it went. Its last event waits, if the model may have a next step to offer."""
        assistant, skills = self._interpreter.assistant, self._interpreter.dialogue.knowledge.catalog.skills
        if assistant and job.turn.acts:
            assistant.note_task(task_report(job), who)
        is_asked = assistant and assistant.is_large and invites_next_step(job, skills)
        if not is_asked or (self._request and not self._request.over.is_set()):
            return self._emit(job.id, "done", done)
        context = self._contexts.get(who, self._executive.time_s())

        def end(response: Response | None = None) -> None:
            offer: dict[str, Any] = {}
            if response and response.turn.offer and not self._executive.busy:
                self._contexts.put(who, response.context, self._executive.time_s())
                job.say(response.turn.reply)
                offer = {"offer": response.turn.as_json()["offer"], "reply": " ".join(job.replies)}
            self._emit(job.id, "done", done | offer)

        request, watch = self._new_request(job, who, end)
        world = replace(self._executive.world(), doing=())
        return request.start(partial(self._interpreter.what_next, context, world, watch), None, end)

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

    def _job(self, utterance_id: str, turn: Turn, who: str) -> Job:
        job = Job(utterance_id, turn, lambda _id, kind, data: self._report(job, who, kind, data))
        return job

    def _report(self, job: Job, who: str, kind: str, data: dict[str, Any]) -> None:
        if kind in ("feedback", "result"):
            self._contexts.note_progress(who, self._executive.time_s())
        if kind == "reply":
            self._executive.past = replace(self._executive.past, words=data["text"])
        if kind == "done":
            self._end_task(job, who, data)
        else:
            self._emit(job.id, kind, data)
