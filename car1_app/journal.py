"""What became of each sentence, folded from its events: the page, the prompt and the trace all show this."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from car1_app.client import Event

MAX_PICTURES = 8


@dataclass
class GoalRecord:
    index: int  # of the intent that it serves
    intent: str
    began_s: float
    accepted_ms: float | None = None
    feedback: dict[str, Any] = field(default_factory=dict)  # the latest
    took_s: float | None = None  # None while it runs

    @property
    def progress(self) -> float | None:
        """From 0 to 1. Other robots' actions may report none."""
        progress = self.feedback.get("progress")
        return progress if isinstance(progress, float) and 0 <= progress <= 1 else None


@dataclass
class JournalEntry:
    id: str
    began_s: float
    heard: dict[str, Any] = field(default_factory=dict)
    model_messages: list[dict[str, Any]] = field(default_factory=list)
    turn: dict[str, Any] | None = None
    goals: list[GoalRecord] = field(default_factory=list)
    results: dict[int, dict[str, Any]] = field(default_factory=dict)  # by the intent's index
    pictures: list[str] = field(default_factory=list)  # JPEG, in base 64
    replies: list[str] = field(default_factory=list)
    ok: bool | None = None  # None until it is done
    lost: bool = False  # the chat node went away before it was done
    took_s: float | None = None

    @property
    def running_goal(self) -> GoalRecord | None:
        return self.goals[-1] if self.goals and self.goals[-1].took_s is None else None

    def add(self, kind: str, data: dict[str, Any], now_s: float) -> None:
        goal = self.running_goal
        if kind == "heard":
            self.heard = data
        elif kind == "model":
            self.model_messages.append(data)
        elif kind == "turn":
            self.turn = data
        elif kind == "picture":
            self.pictures = [*self.pictures[1 - MAX_PICTURES :], data["jpeg"]]
        elif kind == "reply":
            self.replies.append(data["text"])
        elif kind in ("goal", "feedback"):
            self._add_to_goal(kind, data, now_s)
        elif kind == "result":
            self.results[data["index"]] = data
            if goal and goal.index == data["index"]:
                self._end_goal(now_s)
        elif kind == "done":
            self._end_goal(now_s)
            self.ok, self.lost, self.took_s = data["ok"], data.get("lost", False), now_s - self.began_s
            if self.lost:
                self.replies.append(data["reply"])

    def _add_to_goal(self, kind: str, data: dict[str, Any], now_s: float) -> None:
        goal, index, intent = self.running_goal, data["index"], data["intent"]
        # A goal's first feedback can overtake the news that it was accepted.
        if (
            not goal
            or (goal.index, goal.intent) != (index, intent)
            or (kind == "goal" and goal.accepted_ms is not None)
        ):
            self._end_goal(now_s)
            self.goals.append(goal := GoalRecord(index, intent, now_s))
        if kind == "goal":
            goal.accepted_ms = data["accepted_ms"]
        else:
            goal.feedback = {name: value for name, value in data.items() if name not in ("index", "intent")}

    def _end_goal(self, now_s: float) -> None:
        if goal := self.running_goal:
            goal.took_s = now_s - goal.began_s


class Journal:
    def __init__(self, max_entries: int = 100) -> None:
        self._max_entries = max_entries
        self.entries: dict[str, JournalEntry] = {}  # oldest first

    def add(self, event: "Event", now_s: float) -> JournalEntry:
        entry = self.entries.setdefault(event.id, JournalEntry(event.id, now_s))
        entry.add(event.kind, event.data, now_s)
        if len(self.entries) > self._max_entries:
            entries = self.entries.values()
            del self.entries[min(entries, key=lambda old: (old.running_goal is not None, old.began_s)).id]
        return entry
