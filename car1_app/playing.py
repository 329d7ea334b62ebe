"""Playing a script of sentences and recordings to a running robot."""

import json
import math
import mimetypes
import os.path
import re
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from car1_app.session import Session
from car1_common.errors import Car1Error
from car1_llm.home_map import HomeMap

if TYPE_CHECKING:
    from car1_app.client import Event

SETTLE_S = 0.3  # after the last result, for a released object to come to rest
TRACK_EVERY_S = 0.2
MAX_DELAY_S = 3600


@dataclass(frozen=True)
class Cue:
    said: str | Path
    after_s: float | None = None  # after the previous cue; None means once the robot is idle


def read_script(words: Sequence[str]) -> list[Cue]:
    cues: list[Cue] = []
    after_s = None
    for word in words:
        if re.fullmatch(r"\+(\d+\.?\d*|\.\d+)", word):
            after_s = (after_s or 0) + float(word)
            if after_s > MAX_DELAY_S:
                raise Car1Error(f"The delay {word} is over the limit of {MAX_DELAY_S} s.")
            continue
        is_file = os.path.isfile(word)  # noqa: PTH113  # Path.is_file raises on a long sentence
        if not is_file and (mimetypes.guess_type(word)[0] or "").startswith("audio/"):
            raise Car1Error(f"{word}: no such file.")
        cues.append(Cue(Path(word).absolute() if is_file else word, after_s))
        after_s = None
    if after_s is not None:
        raise Car1Error(f"{words[-1]} must be followed by a sentence or a recording.")
    return cues


class Player:
    def __init__(self, session: Session) -> None:
        from car1.srv import HearFile
        from std_msgs.msg import String

        self._session, self._robot = session, session.robot
        self._changed = threading.Condition()
        self._results: dict[str, dict[str, Any]] = {}
        self._under_way: set[str] = set()  # every sentence and stored plan that is not done
        self._asking = ""  # the one that waits for an answer
        self._askers: set[str] = set()
        self._truth: dict[str, Any] = {}
        self._first_step_s = math.nan
        self._track: list[list[float]] = []
        self._said: list[dict[str, Any]] = []
        self._robot.node.create_subscription(String, "truth", self._on_truth, 10)
        self._hear_file = self._robot.node.create_client(HearFile, "hear_file")
        self._hear_request = HearFile.Request

    @property
    def truth(self) -> dict[str, Any]:
        """The simulator's latest; empty until one has come."""
        return self._truth

    def play(self, cues: Sequence[Cue], at_least_s: float = 0.0) -> dict[str, Any]:
        """The report that `car1 do --json` prints."""
        with self._robot.listening(self._on_event):
            return self._play(cues, at_least_s)

    def _play(self, cues: Sequence[Cue], at_least_s: float) -> dict[str, Any]:
        catalog = self._session.catalog
        self._wait_for(lambda: not math.isnan(self._time_s()))
        ids: list[str] = []
        last_heard = True
        said_s = self._first_step_s = self._time_s()
        for cue in cues:
            if cue.after_s is None:
                self._wait_until_idle(ids, or_asking=True)
            else:
                self._wait_until(said_s + cue.after_s)
            self._asking = ""
            new_ids = self._hear(cue.said) if isinstance(cue.said, Path) else [self._robot.say(cue.said, "typed").id]
            ids, said_s, last_heard = ids + new_ids, self._time_s(), bool(new_ids)
        self._wait_until(self._first_step_s + at_least_s)
        self._wait_until_idle(ids)
        self._wait_until(self._time_s() + SETTLE_S)
        turns = [self._results[one] for one in ids]
        *_, last_id = (one for one in self._results if one in ids) if ids else [""]
        has_failed = last_id in self._askers and not self._results[last_id]["ok"]  # the last turn only answered it
        return {
            "ok": last_heard and turns[-1]["ok"] and not has_failed,
            "turns": turns,
            "places": {name: list(place.pose) for name, place in catalog.places.items() if place.pose},
            **{key: self._truth.get(key) for key in ("pose", "objects", "holding", "bumps", "fell", "sim_s")},
            "track": self._track,
            "said": self._said,
            "rooms": {name: list(area) for name, area in HomeMap(catalog).rooms.items()},
            "people": self._truth.get("people", {}),
        }

    def _hear(self, file: Path) -> list[str]:
        self._wait_for(self._hear_file.service_is_ready)
        answer = self._hear_file.call_async(self._hear_request(path=str(file)))
        self._wait_for(answer.done)
        if answer.result().error:
            raise Car1Error(answer.result().error)
        return list(answer.result().ids)

    def _time_s(self) -> float:
        return self._truth.get("sim_s", math.nan) if self._session.catalog.robot.simulated else time.monotonic()

    def _wait_until(self, time_s: float) -> None:
        self._wait_for(lambda: self._time_s() >= time_s)

    def _wait_until_idle(self, ids: Sequence[str], or_asking: bool = False) -> None:
        def is_idle() -> bool:
            return not self._under_way and all(one in self._results for one in ids)

        self._wait_for(lambda: is_idle() or (or_asking and self._asking in self._under_way))

    def _wait_for(self, condition: Callable[[], bool]) -> None:
        with self._changed:
            while not self._changed.wait_for(condition, 0.05):
                if troubled := self._session.processes.interrupted:
                    raise Car1Error(f"{troubled[0].name} ended in mid-run, so the script was abandoned.")

    def _track_point(self) -> list[float]:
        """Simulated seconds since the first step, x and y."""
        pose = self._truth["pose"]
        return [round(self._truth["sim_s"] - self._first_step_s, 2), round(pose["x"], 3), round(pose["y"], 3)]

    def _on_event(self, event: "Event") -> None:
        if event.kind == "reply" and self._truth:
            self._said.append({"text": event.data["text"], **dict(zip("txy", self._track_point(), strict=True))})
        with self._changed:
            if event.kind == "heard":
                self._under_way.add(event.id)
            elif event.kind == "question":
                self._asking = event.id
                self._askers.add(event.id)
            elif event.kind == "done":
                self._under_way.discard(event.id)
                self._results[event.id] = event.data
            self._changed.notify()

    def _on_truth(self, message: Any) -> None:
        with self._changed:
            self._truth = json.loads(message.data)
            point = self._track_point()
            if point[0] >= (self._track[-1][0] + TRACK_EVERY_S - 1e-6 if self._track else 0):
                self._track.append(point)
            self._changed.notify()
