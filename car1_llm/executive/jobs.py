"""One utterance's plan on its way through the executive, and what the user is told about it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from car1_llm.executive.steps import Outcome
from car1_llm.turns import Condition, Intent, Turn

Emit = Callable[[str, str, dict[str, Any]], None]  # the utterance's id, the event's kind, its data


class Step(NamedTuple):
    of_intent: int  # the position in the turn of the intent that it serves
    intent: Intent


@dataclass(eq=False)
class Job:
    id: str
    turn: Turn
    emit: Emit
    steps: deque[Step] = field(default_factory=deque)  # the first is running, once the job has begun
    cut: Outcome | None = None  # set when it is stopped or preempted
    judged: tuple[Condition, bool] | None = None  # the last condition tested, and the answer
    results: dict[int, dict[str, Any]] = field(default_factory=dict)
    remark: str = ""  # what was said of the latest step's success
    replies: list[str] = field(default_factory=list)

    def report(self, kind: str, data: dict[str, Any]) -> None:
        self.emit(self.id, kind, data)

    def say(self, text: str) -> None:
        if text:
            self.replies.append(text)
            self.report("reply", {"text": text, "language": self.turn.language})

    def record(self, index: int, outcome: Outcome, **more: object) -> None:
        self.results[index] = {"status": outcome.status, "error": outcome.error, **more}
        self.report("result", {"index": index, "intent": self.turn.intents[index].name, **self.results[index]})

    def finish(self, unstarted_error: str = "") -> None:
        """Cancel the intents that have no result, and send the job's last event."""
        for index in range(len(self.turn.intents)):
            if index not in self.results:
                self.record(index, Outcome("canceled", unstarted_error))
        results = [self.results[index] for index in range(len(self.turn.intents))]
        ok = self.turn.kind != "clarify" and all(result["status"] == "succeeded" for result in results)
        self.report("done", {**self.turn.as_json(), "reply": " ".join(self.replies), "results": results, "ok": ok})
