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
from car1_app.event_loops import on_loop
from car1_app.journal import Journal
from car1_app.page.requests import Command, GoTo, NamePlace, Say, Sound, Stop, read_request
from car1_app.page.viewer import Viewer
from car1_app.page.watch import Watch
from car1_app.phrasebook import Phrasebook
from car1_app.session import Session
from car1_app.texts import languages, texts
from car1_common.errors import Car1Error

SOURCE = "page"
MAX_VIEWERS = 32
MICROPHONE_FREE_AFTER_S = 0.5


class Audience:
    def __init__(self, session: Session, loop: asyncio.AbstractEventLoop) -> None:
        self._session, self._robot = session, session.robot
        self._loop = loop
        self._words = Phrasebook(session.catalog)
        self._journal = Journal()
        self._viewers: set[Viewer] = set()
        self._watch: Watch | None = None
        self._watches: set[Watch] = set()  # with those that are closing
        self._scenery: dict[str, Any] = {}  # the Watch's latest message of each kind, for a page that opens later
        self._serial = count()
        self._talker: tuple[Viewer | None, bool, float] = (None, False, 0.0)  # whose sound was last passed on, and when
        self._audio = self._robot.node.create_publisher(Audio, "audio", 50)
        self._robot.node.create_subscription(String, "notice", on_loop(loop, self._on_notice), 10)

    def close(self) -> None:
        """From any thread, before the robot's client is closed."""
        for watch in list(self._watches):
            watch.close()

    def take_event(self, event: Event) -> None:
        entry = self._journal.add(event, time.monotonic())
        for viewer in self._viewers:
            viewer.post("entry", entry, entry.id)

    async def attend(self, connection: ServerConnection) -> None:
        if len(self._viewers) >= MAX_VIEWERS:
            return await connection.close(CloseCode.TRY_AGAIN_LATER, f"{MAX_VIEWERS} pages are open already.")
        viewer = Viewer(connection)
        self._welcome(viewer)
        delivery = asyncio.create_task(viewer.deliver())
        try:
            while True:
                message = await connection.recv()
                try:
                    self._serve(viewer, read_request(message))
                except Car1Error as error:
                    viewer.post("notice", str(error))
        except ConnectionClosed:
            return None
        finally:
            delivery.cancel()
            await self._see_off(viewer)

    def _welcome(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        viewer.post("hello", {language: texts(language) for language in languages()})
        for entry in self._journal.entries.values():
            viewer.post("entry", entry, entry.id)
        for kind, data in self._scenery.items():
            viewer.post(kind, data)
        if not self._watch:
            self._watch = Watch(self._session, self._words, on_loop(self._loop, self._show))
            self._watches.add(self._watch)

    async def _see_off(self, viewer: Viewer) -> None:
        self._viewers.remove(viewer)
        self._ask_for_voice()
        if (watch := self._watch) and not self._viewers:
            self._watch, self._scenery = None, {}
            await asyncio.to_thread(watch.close)
            self._watches.remove(watch)

    def _serve(self, viewer: Viewer, request: Command | Sound) -> None:
        if isinstance(request, Stop):
            self._robot.stop(SOURCE)
        elif isinstance(request, Sound):
            self._pass_on(viewer, request)
        elif isinstance(request, Say):
            self._robot.say(request.text, SOURCE)
        elif isinstance(request, GoTo | NamePlace):
            intent = "navigate_to" if isinstance(request, GoTo) else "remember_place"
            self._robot.send([{"intent": intent, "slots": request.model_dump(exclude={"do"})}], SOURCE)
        else:
            viewer.wants_voice = request.wanted
            self._ask_for_voice()

    def _pass_on(self, viewer: Viewer, sound: Sound) -> None:
        """One microphone at a time, since two would be heard as gibberish. A held talk button beats hands-free."""
        talker, addressed, heard_s = self._talker
        is_free = time.monotonic() - heard_s > MICROPHONE_FREE_AFTER_S
        if talker is viewer or is_free or sound.addressed > addressed:
            self._talker = (viewer, sound.addressed, time.monotonic())
            block = Audio(sample_rate_hz=sound.sample_rate_hz, channels=1, encoding="s16", addressed=sound.addressed)
            block.data = array.array("B", sound.samples)
            self._audio.publish(block)

    def _ask_for_voice(self) -> None:
        if self._watch:
            self._watch.voice_wanted = any(viewer.wants_voice for viewer in self._viewers)

    def _on_notice(self, notice: String) -> None:
        self._show("notice", notice.data)

    def _show(self, kind: str, data: Any) -> None:
        passing = kind in ("notice", "spoken")
        if self._watch and not passing:
            self._scenery[kind] = data
        for viewer in self._viewers:
            if viewer.wants_voice or kind != "spoken":
                viewer.post(kind, data, next(self._serial) if passing else None)
