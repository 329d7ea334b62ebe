"""One open page, and the beats by which each side knows that the other still hears it.

The page answers each beat, and the next follows soon after. A beat carries this machine's time, and a request carries
the latest that its page has seen. So the age of a request is known, whatever the browser's clock says.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any
from uuid import uuid4

from pydantic_core import to_json
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

BEAT_S = 0.2
LAPSES_AFTER_S = 3.0  # as in link.js
MAX_WAITING = 200
MAX_BYTES_A_BEAT = 96_000  # so that a beat never waits long behind drawings on a slow link
URGENT = ("beat", "answer")


def has_lapsed(seen_s: float) -> bool:
    return not 0 <= time.monotonic() - seen_s <= LAPSES_AFTER_S


class OpenPage:
    """A slow browser builds no backlog: a message replaces the waiting one of its key."""

    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._waiting: dict[tuple[str, object], object] = {}
        self._has_mail = asyncio.Event()
        self._bytes_since_beat = 0
        self._next_beat: asyncio.TimerHandle | None = None
        self.wants: frozenset[str] = frozenset()  # of the streams that cost the robot something
        self.microphone = uuid4().hex[:8]  # its name

    def post(self, kind: str, data: Any, key: object = None) -> None:
        self._waiting[kind, key] = data
        if len(self._waiting) > MAX_WAITING:
            del self._waiting[next(old for old in self._waiting if old[1] is not None)]
        self._has_mail.set()

    def beat(self) -> None:
        self._next_beat = None
        self.post("beat", time.monotonic())

    def beat_answered(self) -> None:
        self._bytes_since_beat = 0
        self._has_mail.set()
        self._next_beat = self._next_beat or asyncio.get_running_loop().call_later(BEAT_S, self.beat)

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while await self._has_mail.wait():
                self._has_mail.clear()
                while due := self._next_due():
                    message = to_json({"kind": due[0], "data": self._waiting.pop(due)}, inf_nan_mode="null")
                    self._bytes_since_beat += len(message)
                    await self._connection.send(message, text=True)

    def _next_due(self) -> tuple[str, object] | None:
        has_room = self._bytes_since_beat < MAX_BYTES_A_BEAT
        return next((one for one in self._waiting if has_room or one[0] in URGENT), None)
