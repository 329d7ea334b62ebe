"""Sentences from a pipe or a file, and one JSON object for each."""

import threading
import time
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from car1_app.commands.do import show
from car1_app.display_words import DisplayWords
from car1_app.prompt.script import MAX_WAITING_LINES, Scripts
from car1_app.session import Session
from car1_app.streams import input_lines, print_json

if TYPE_CHECKING:
    from car1_app.client import Event


class Line(NamedTuple):
    text: str
    arrived_s: float


def _print_dropped(text: str) -> None:
    print_json({"text": text, "kind": "chat", "reply": "", "intents": [], "results": [], "ok": False, "dropped": True})


class PipedInput:
    """Make it before the graph starts: it reads from then on, so the pauses between lines are known."""

    def __init__(self) -> None:
        self._inbox: SimpleQueue[Line | Event | None] = SimpleQueue()  # None is the end of the input
        self._room = threading.Semaphore(2 * MAX_WAITING_LINES)
        threading.Thread(target=self._read, daemon=True).start()

    def converse(self, session: Session) -> None:
        """Returns once the input has closed and all that it asked for is done."""
        robot = session.robot
        scripts = Scripts(
            lambda text: robot.say(text, "typed").id, DisplayWords(session.catalog).is_stop, _print_dropped
        )
        with robot.listening(self._inbox.put):
            self._follow(scripts)

    def _follow(self, scripts: Scripts) -> None:
        closed = False
        while not (closed and scripts.finished):
            item = self._inbox.get()
            if item is None:
                closed = True
            elif isinstance(item, Line):
                self._room.release()
                scripts.take_line(*item)
            elif item.kind == "done":
                print_json(item.data)
                scripts.take_done(item.id, item.data)
            elif item.kind == "question":
                scripts.take_question(item.id)
            else:
                show(item)

    def _read(self) -> None:
        try:
            for text in filter(None, input_lines()):
                self._room.acquire()
                self._inbox.put(Line(text, time.monotonic()))
        finally:
            self._inbox.put(None)
