"""One open page."""

import asyncio
from contextlib import suppress
from typing import Any

from pydantic_core import to_json
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

MAX_WAITING = 200


class OpenPage:
    """A slow browser builds no backlog: a message replaces the waiting one of its key."""

    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._waiting: dict[tuple[str, object], object] = {}
        self._has_mail = asyncio.Event()
        self.wants_voice = False

    def post(self, kind: str, data: Any, key: object = None) -> None:
        self._waiting[kind, key] = data
        if len(self._waiting) > MAX_WAITING:
            del self._waiting[next(old for old in self._waiting if old[1] is not None)]
        self._has_mail.set()

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while await self._has_mail.wait():
                self._has_mail.clear()
                while self._waiting:
                    kind, key = next(iter(self._waiting))
                    message = {"kind": kind, "data": self._waiting.pop((kind, key))}
                    await self._connection.send(to_json(message, inf_nan_mode="null"), text=True)
