"""One utterance's plan on its way through the executive, and what the user is told about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from car1_llm.executive.cursor import Cursor
from car1_llm.executive.steps import StepOutcome
from car1_llm.readings import Value
from car1_llm.turns import SpokenAnswer, Turn

Emit = Callable[[str, str, dict[str, Any]], None]  # the utterance's id, the event's kind, its data


@dataclass(eq=False)
class Job:
    id: str
    turn: Turn
    emit: Emit
    cursor: Cursor = field(default_factory=Cursor)
    cut: StepOutcome | None = None  # set when it is stopped or preempted
    is_aside: bool = False  # it runs beside the task that has the body
    is_unasked: bool = False  # it only reads a sensor, for a rule
    is_over: bool = False
    recall: Callable[[], None] | None = None  # cancels its running step, if that is not on the body
    interrupted: bool = False  # the executive itself has canceled the running step, and will go on
    begun: set[int] = field(default_factory=set)  # the intents of which any step was taken
    results: dict[int, dict[str, Any]] = field(default_factory=dict)
    values: dict[int, Mapping[str, Any]] = field(default_factory=dict)  # of each intent's latest step
    readings: dict[str, Value] = field(default_factory=dict)  # that it has taken
    answers: list[SpokenAnswer] = field(default_factory=list)
    progress: float = 0.0  # as its running step last reported
    listener: str = ""  # the person whom it last went to
    ended_on_a_topic: bool = False  # its latest step that acts was only published
    remark: str = ""  # what was said of the latest step's success
    replies: list[str] = field(default_factory=list)

    def report(self, kind: str, data: dict[str, Any]) -> None:
        self.emit(self.id, kind, data)

    def report_step(self, kind: str, data: dict[str, Any]) -> None:
        """To whoever watches, a function is one goal. The steps that it takes give its state, and not its progress."""
        step = self.cursor.steps[0]
        if step.callers and kind == "goal":
            return
        if not step.callers:
            self.progress = data.get("progress", 0.0)
        elif kind == "feedback":
            data = data | {"progress": self.progress}
        name = next(one.intent.name for one in self.cursor.steps if not one.callers)
        self.report(kind, {"index": step.of_intent, "intent": name, **data})

    def keep_values(self, values: Mapping[str, Any]) -> None:
        """Of the step that has just ended. They go to the function that asked for it, or else into the result."""
        step = self.cursor.steps[0]
        if step.callers:
            step.callers[-1].next_answer = {"ok": True, "values": dict(values)}
        elif not step.is_quiet:
            self.values[step.of_intent] = values

    def say(self, text: str) -> None:
        if text:
            self.replies.append(text)
            self.report("reply", {"text": text, "language": self.turn.language})

    def record(self, index: int, outcome: StepOutcome, **more: object) -> None:
        more |= {"values": dict(self.values[index])} if self.values.get(index) else {}
        self.results[index] = {"status": outcome.status, "error": outcome.error, **more}
        self.report("result", {"index": index, "intent": self.turn.intents[index].name, **self.results[index]})

    def record_finished_intents(self) -> None:
        """Those that the cursor has passed have succeeded. One of which no step was taken was skipped."""
        for index in range(self.cursor.steps[0].of_intent if self.cursor.steps else len(self.turn.intents)):
            if index not in self.results:
                self.record(index, StepOutcome("succeeded"), **({} if index in self.begun else {"skipped": True}))

    def finish(self, unstarted_error: str = "") -> None:
        """Cancel the intents that have no result, and send the job's last event."""
        self.is_over = True
        for index in range(len(self.turn.intents)):
            if index not in self.results:
                self.record(index, StepOutcome("canceled", unstarted_error))
        results = [self.results[index] for index in range(len(self.turn.intents))]
        ok = self.turn.kind != "clarify" and all(result["status"] == "succeeded" for result in results)
        self.report("done", {**self.turn.as_json(), "reply": " ".join(self.replies), "results": results, "ok": ok})
