"""What is kept of a run while it lasts. It is drawn afterwards, so that drawing cannot slow the robot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from car1_app.journal import Journal, JournalEntry

if TYPE_CHECKING:
    from car1_app.client import Event

FRAMES_A_SECOND = 12
MAX_MOVING_FRAMES = 30 * FRAMES_A_SECOND  # a longer run becomes a time-lapse
MAX_SENTENCES = 200
PAUSE_FRAMES = {"reply": 10, "done": 12}  # the picture rests at these events, for its caption to be read

Point = tuple[float, float]


class Caption(NamedTuple):
    said: str
    plan: str
    reply: str
    goal: str
    progress: float | None


@dataclass(frozen=True)
class Moment:
    truth: Mapping[str, Any]
    path: Sequence[Point]
    caption: Caption
    frames: int = 1


def caption_of(entry: JournalEntry) -> Caption:
    def call(intent: Mapping[str, Any]) -> str:
        slots = (
            f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
            for name, value in intent["slots"].items()
        )
        steps = f"[{' → '.join(map(call, intent['do']))}]" if "do" in intent else ""
        return f"{intent['intent']}({', '.join(slots)}){steps}"

    goal = entry.running_goal
    return Caption(
        said=entry.heard.get("text", ""),
        plan=" → ".join(map(call, entry.turn["intents"])) if entry.turn else "",
        reply=entry.replies[-1] if entry.replies else "",
        goal=f"{goal.intent}: {goal.feedback.get('state', '…')}" if goal else "",
        progress=goal.progress if goal else None,
    )


class Reel:
    """Time in which the robot has nothing to do is left out."""

    def __init__(self) -> None:
        self.journal = Journal(MAX_SENTENCES)
        self.moments: list[Moment] = []
        self.speed = 1  # simulated seconds in a second of the film
        self.path: Sequence[Point] = ()
        self.truth: Mapping[str, Any] = {}
        self._next_frame_s = 0.0

    def take_event(self, event: "Event") -> None:
        entry = self.journal.add(event, self.truth.get("sim_s", 0.0))
        is_newest = entry is next(reversed(self.journal.entries.values()))
        if event.kind in PAUSE_FRAMES and self.truth and (is_newest or not self._open_entry()):
            self._keep(entry, PAUSE_FRAMES[event.kind])

    def take_truth(self, truth: Mapping[str, Any]) -> None:
        self.truth, now_s = truth, truth["sim_s"]
        entry = self._open_entry()
        if not entry or not entry.turn:
            self._next_frame_s = now_s
        elif now_s >= self._next_frame_s:
            self._next_frame_s += self.speed / FRAMES_A_SECOND
            self._keep(entry, 1)

    def _open_entry(self) -> JournalEntry | None:
        return next((entry for entry in reversed(self.journal.entries.values()) if entry.ok is None), None)

    def _keep(self, entry: JournalEntry, frames: int) -> None:
        self.moments.append(Moment(self.truth, self.path, caption_of(entry), frames))
        pauses = [moment for moment in self.moments if moment.frames > 1]
        if len(pauses) > len(PAUSE_FRAMES) * MAX_SENTENCES:
            self.moments.remove(pauses[0])
        if len(self.moments) - len(pauses) > MAX_MOVING_FRAMES:
            self.moments = [moment for number, moment in enumerate(self.moments) if number % 2 or moment.frames > 1]
            self.speed *= 2
