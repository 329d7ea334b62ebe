"""When each line from a pipe is said.

Lines that arrive together are a script, and each waits for the one before. A line that comes later is said at once, as
it would be at the prompt. A stop never waits.
"""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from car1_common.errors import Car1Error

TOGETHER_WITHIN_S = 0.25
MAX_WAITING_LINES = 10_000


def was_cut_short(done: Mapping[str, Any]) -> bool:
    """Stopped, replaced by another command, withdrawn before it was answered, or lost with the chat node."""
    unanswered = not done["ok"] and not (done["text"] and done["reply"])
    return unanswered or any(result["error"] in ("stopped", "preempted") for result in done["results"])


class Scripts:
    def __init__(self, say: Callable[[str], str], is_stop: Callable[[str], bool], drop: Callable[[str], None]) -> None:
        """`say` returns the id that the sentence's events will carry. `drop` gets each line that will not be said."""
        self._say, self._is_stop, self._drop = say, is_stop, drop
        self._following: dict[str, deque[str]] = {}  # by the id of each sentence under way: the lines that wait for it
        self._newest: deque[str] | None = None
        self._arrived_s = float("-inf")

    @property
    def finished(self) -> bool:
        return not self._following

    def take_line(self, text: str, arrived_s: float) -> None:
        together, self._arrived_s = arrived_s - self._arrived_s < TOGETHER_WITHIN_S, arrived_s
        if together and self._newest is not None and not self._is_stop(text):
            if len(self._newest) >= MAX_WAITING_LINES:
                raise Car1Error(f"Over {MAX_WAITING_LINES:,} lines of standard input are waiting.")
            return self._newest.append(text)
        self._newest = self._following[self._say(text)] = deque()
        if any(self._following.values()) and self._is_stop(text):
            for lines in self._following.values():
                self._drop_all(lines)
        return None

    def take_question(self, utterance_id: str) -> None:
        """The robot waits for an answer, and the next line is that."""
        if lines := self._following.get(utterance_id):
            self._following[self._say(lines.popleft())] = deque()

    def take_done(self, utterance_id: str, done: Mapping[str, Any]) -> None:
        lines = self._following.pop(utterance_id, None)
        if lines and not was_cut_short(done):
            self._following[self._say(lines.popleft())] = lines
            return
        self._drop_all(lines or deque())
        if lines is self._newest:
            self._newest = None

    def _drop_all(self, lines: deque[str]) -> None:
        while lines:
            self._drop(lines.popleft())
