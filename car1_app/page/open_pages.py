"""The open pages: what they are shown, and what they ask for. It all runs on the server's event loop."""

import array
import asyncio
from functools import partial
from itertools import count
from typing import Any
from uuid import uuid4

from car1.msg import Audio
from std_msgs.msg import String
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from car1_app.client import Event
from car1_app.display_words import DisplayWords
from car1_app.event_loops import on_loop
from car1_app.page.cards import Cards
from car1_app.page.commands import Commands
from car1_app.page.open_page import OpenPage, has_lapsed
from car1_app.page.requests import Beat, MicrophoneChunk, Refusal, Stop, Want, read_request
from car1_app.page.watch import STREAMS, Watch
from car1_app.session import Session
from car1_common.notices import read_notice

MAX_VIEWERS = 32


class OpenPages:
    def __init__(self, session: Session, loop: asyncio.AbstractEventLoop) -> None:
        self._session, self._loop = session, loop
        self._run = uuid4().hex  # tells a page that what it shows is from before a restart
        self._words = DisplayWords(session.catalog)
        self._cards = Cards(session.catalog.skills)
        self._commands = Commands(session, self.take_event, partial(self._show, "offer"))
        self._audio = session.robot.node.create_publisher(Audio, "audio", 50)
        self._pages: set[OpenPage] = set()
        self._watch: Watch | None = None
        self._watches: set[Watch] = set()  # with those that are closing
        self._scenery: dict[str, Any] = {}  # the latest message of each kind, for a page that opens later
        self._serial = count()
        session.robot.node.create_subscription(String, "notice", on_loop(loop, self._on_notice), 10)

    def close(self) -> None:
        """From any thread, before the robot's client is closed."""
        for watch in list(self._watches):
            watch.close()

    def take_event(self, event: Event) -> None:
        entry = self._cards.add(event)
        self._commands.follow(event, entry)
        for page in self._pages:
            page.post("card", self._cards.card(entry), entry.id)
        is_last_to_end = event.kind == "done" and all(one.ok is not None for one in self._cards.entries.values())
        if is_last_to_end and entry.goals and not entry.ok:
            self._show("path", [])  # a node that has died leaves its last one standing

    async def attend(self, connection: ServerConnection) -> None:
        if len(self._pages) >= MAX_VIEWERS:
            return await connection.close(CloseCode.TRY_AGAIN_LATER)
        page = OpenPage(connection)
        self._welcome(page)
        delivery = asyncio.create_task(page.deliver())
        try:
            while True:
                await self._serve(page, await connection.recv())
        except ConnectionClosed:
            return None
        finally:
            delivery.cancel()
            await self._see_off(page)

    def _welcome(self, page: OpenPage) -> None:
        self._pages.add(page)
        page.post("hello", {"run": self._run, "cards": list(self._cards.entries)})
        page.beat()
        for kind, data in {**self._scenery, "offer": self._commands.offer}.items():
            page.post(kind, data)
        self._post_cards(page)
        if not self._watch:
            self._watch = Watch(self._session, self._words, on_loop(self._loop, self._on_watched))
            self._watches.add(self._watch)

    async def _see_off(self, page: OpenPage) -> None:
        self._pages.remove(page)
        self._ask_for_streams()
        if (watch := self._watch) and not self._pages:
            self._watch, self._scenery = None, {}
            await asyncio.to_thread(watch.close)
            self._watches.remove(watch)

    async def _serve(self, page: OpenPage, message: str | bytes) -> None:
        answer: dict[str, object] = {}
        try:
            request = read_request(message)
            if isinstance(request, Beat):
                return page.beat_answered()
            if isinstance(request, MicrophoneChunk):
                return self._pass_on(page, request)
            if isinstance(request, Want):
                page.wants = request.streams
                return self._ask_for_streams()
            answer["id"] = request.id
            if isinstance(request, Stop):
                self._commands.stop()
            else:
                await self._commands.carry_out(request)
        except Refusal as refusal:
            answer |= {"refusal": refusal.key, "cause": refusal.cause}
        return page.post("answer", answer, next(self._serial))

    def _pass_on(self, page: OpenPage, sound: MicrophoneChunk) -> None:
        """After a hole it comes as from another microphone: two halves that were joined could mean anything."""
        if has_lapsed(sound.seen_s):
            page.microphone = uuid4().hex[:8]
            return
        block = Audio(sample_rate_hz=sound.sample_rate_hz, channels=1, encoding="s16", addressed=sound.addressed)
        block.sender, block.data = f"{page.microphone} {sound.breaks}", array.array("B", sound.samples)
        self._audio.publish(block)

    def _post_cards(self, page: OpenPage) -> None:
        for entry in self._cards.entries.values():
            page.post("card", self._cards.card(entry), entry.id)

    def _ask_for_streams(self) -> None:
        if self._watch:
            self._watch.wanted = frozenset(stream for page in self._pages for stream in page.wants)

    def _on_notice(self, notice: String) -> None:
        self._show("notice", read_notice(notice.data)._asdict())

    def _on_watched(self, kind: str, data: Any) -> None:
        if kind != "wording":
            self._show(kind, data)
        elif not self._cards.wording:
            self._cards.wording = data
            for page in self._pages:
                self._post_cards(page)

    def _show(self, kind: str, data: Any) -> None:
        each_counts = kind in ("notice", "spoken")
        if self._watch and not (each_counts or kind in STREAMS):
            self._scenery[kind] = data
        for page in self._pages:
            if kind in page.wants or kind not in STREAMS:
                page.post(kind, data, next(self._serial) if each_counts else None)
