"""The open pages: what they are shown, and what they may do. It all runs on the server's event loop."""

import array
import asyncio
import time
from itertools import count
from typing import Any

from car1.msg import Audio
from std_msgs.msg import String
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from car1_app.client import Event
from car1_app.display_words import DisplayWords
from car1_app.event_loops import on_loop
from car1_app.journal import Journal
from car1_app.page.open_page import OpenPage
from car1_app.page.requests import Command, GoTo, MicrophoneChunk, NamePlace, Say, Stop, read_request
from car1_app.page.watch import Watch
from car1_app.session import Session
from car1_app.texts import languages, texts
from car1_common.errors import Car1Error

SOURCE = "page"
MAX_VIEWERS = 32
MICROPHONE_FREE_AFTER_S = 0.5


class OpenPages:
    def __init__(self, session: Session, loop: asyncio.AbstractEventLoop) -> None:
        self._session, self._robot = session, session.robot
        self._loop = loop
        self._words = DisplayWords(session.catalog)
        self._journal = Journal()
        self._pages: set[OpenPage] = set()
        self._watch: Watch | None = None
        self._watches: set[Watch] = set()  # with those that are closing
        self._scenery: dict[str, Any] = {}  # the Watch's latest message of each kind, for a page that opens later
        self._serial = count()
        self._speaker: tuple[OpenPage | None, bool, float] = (
            None,
            False,
            0.0,
        )  # whose sound was last passed on, and when
        self._audio = self._robot.node.create_publisher(Audio, "audio", 50)
        self._robot.node.create_subscription(String, "notice", on_loop(loop, self._on_notice), 10)

    def close(self) -> None:
        """From any thread, before the robot's client is closed."""
        for watch in list(self._watches):
            watch.close()

    def take_event(self, event: Event) -> None:
        entry = self._journal.add(event, time.monotonic())
        for page in self._pages:
            page.post("entry", entry, entry.id)

    async def attend(self, connection: ServerConnection) -> None:
        if len(self._pages) >= MAX_VIEWERS:
            return await connection.close(CloseCode.TRY_AGAIN_LATER, f"{MAX_VIEWERS} pages are open already.")
        page = OpenPage(connection)
        self._welcome(page)
        delivery = asyncio.create_task(page.deliver())
        try:
            while True:
                message = await connection.recv()
                try:
                    self._serve(page, read_request(message))
                except Car1Error as error:
                    page.post("notice", str(error))
        except ConnectionClosed:
            return None
        finally:
            delivery.cancel()
            await self._see_off(page)

    def _welcome(self, page: OpenPage) -> None:
        self._pages.add(page)
        page.post("hello", {language: texts(language) for language in languages()})
        for entry in self._journal.entries.values():
            page.post("entry", entry, entry.id)
        for kind, data in self._scenery.items():
            page.post(kind, data)
        if not self._watch:
            self._watch = Watch(self._session, self._words, on_loop(self._loop, self._show))
            self._watches.add(self._watch)

    async def _see_off(self, page: OpenPage) -> None:
        self._pages.remove(page)
        self._ask_for_voice()
        if (watch := self._watch) and not self._pages:
            self._watch, self._scenery = None, {}
            await asyncio.to_thread(watch.close)
            self._watches.remove(watch)

    def _serve(self, page: OpenPage, request: Command | MicrophoneChunk) -> None:
        if isinstance(request, Stop):
            self._robot.stop(SOURCE)
        elif isinstance(request, MicrophoneChunk):
            self._pass_on(page, request)
        elif isinstance(request, Say):
            self._robot.say(request.text, SOURCE)
        elif isinstance(request, GoTo | NamePlace):
            intent = "navigate_to" if isinstance(request, GoTo) else "remember_place"
            self._robot.send([{"intent": intent, "slots": request.model_dump(exclude={"do"})}], SOURCE)
        else:
            page.wants_voice = request.wanted
            self._ask_for_voice()

    def _pass_on(self, page: OpenPage, sound: MicrophoneChunk) -> None:
        """One microphone at a time, since two would be heard as gibberish. A held talk button beats hands-free."""
        speaker, addressed, heard_s = self._speaker
        is_free = time.monotonic() - heard_s > MICROPHONE_FREE_AFTER_S
        if speaker is page or is_free or sound.addressed > addressed:
            self._speaker = (page, sound.addressed, time.monotonic())
            block = Audio(sample_rate_hz=sound.sample_rate_hz, channels=1, encoding="s16", addressed=sound.addressed)
            block.data = array.array("B", sound.samples)
            self._audio.publish(block)

    def _ask_for_voice(self) -> None:
        if self._watch:
            self._watch.voice_wanted = any(page.wants_voice for page in self._pages)

    def _on_notice(self, notice: String) -> None:
        self._show("notice", notice.data)

    def _show(self, kind: str, data: Any) -> None:
        passing = kind in ("notice", "spoken")
        if self._watch and not passing:
            self._scenery[kind] = data
        for page in self._pages:
            if page.wants_voice or kind != "spoken":
                page.post(kind, data, next(self._serial) if passing else None)
