"""What a skill in Python imports. Its function takes a `Robot`, and then its slots."""

import math
import time
from collections.abc import Callable
from typing import Any

PROGRESS_EVERY_S = 0.1

# As a parameter's type, these make it a slot of that type. The function gets the key.
Place = str
Object = str
Color = str


class StepFailed(Exception):
    """A step was refused or did not succeed. Raise it yourself to fail with a message."""

    def __init__(self, message: str, error: str = "", values: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.error = error or message  # a result's reason, such as obstacle; or refused
        self.values = values or {}  # such as how far a walk went


class Robot:
    """Each call is checked like a spoken command, and returns when it is over."""

    def __init__(self, ask: Callable[[dict[str, Any]], dict[str, Any]], language: str) -> None:
        self._ask = ask
        self.language = language  # of the sentence that asked for the skill: en or zh
        self._reported: tuple[float, str] = (-math.inf, "")

    def do(self, skill: str, /, **slots: str | float) -> dict[str, Any]:
        """Does any skill, and returns its values. Raises StepFailed."""
        answer = self._ask({"do": [{"intent": skill, "slots": slots}]})
        if not answer["ok"]:
            raise StepFailed(answer["message"], answer["error"], answer["values"])
        return dict(answer["values"])

    def read(self, skill: str, /, **slots: str | float) -> Any:
        """The value of one of your own questions. Raises StepFailed if it is missing or stale."""
        values = self.do(skill, **slots)
        if "value" not in values:
            raise StepFailed(f"{skill} has no single value. Use robot.do({skill!r}), which gives {', '.join(values)}")
        return values["value"]

    def say(self, text: str) -> None:
        self.do("say", text=text)

    def wait(self, duration_s: float) -> None:
        """In the robot's time, which a simulation may run faster."""
        self.do("wait", duration_s=duration_s)

    def progress(self, fraction: float, state: str = "working") -> None:
        """From 0 to 1, for the prompt, the page and MCP."""
        reported_s, reported_state = self._reported
        if state != reported_state or fraction >= 1 or time.monotonic() - reported_s >= PROGRESS_EVERY_S:
            self._ask({"progress": min(1.0, max(0.0, float(fraction))), "state": str(state)})
            self._reported = (time.monotonic(), state)
