"""What the pages' commands do, and the offer that their Yes and No would answer."""

import asyncio
from collections.abc import Callable

from car1_app.client import Event, Task
from car1_app.journal import JournalEntry
from car1_app.page.open_page import has_lapsed
from car1_app.page.requests import AnswerOffer, Command, Delete, GoTo, GoToPlace, NamePlace, Refusal, Say
from car1_app.session import Session
from car1_app.texts import texts
from car1_common.errors import Car1Error
from car1_common.skills import Trait
from car1_llm.utterances import BUTTON, LAPSE_AFTER_S, PEOPLE

SOURCE = "page"
READY_WITHIN_S = 0.1


class Commands:
    def __init__(
        self, session: Session, take_event: Callable[[Event], None], show_offer: Callable[[str], None]
    ) -> None:
        self._robot, self._catalog = session.robot, session.catalog
        self._take_event, self._show_offer = take_event, show_offer
        self.offer = ""  # the id of its card

    def follow(self, event: Event, entry: JournalEntry) -> None:
        """Only the very next sentence answers an offer."""
        is_persons = entry.heard.get("source") in (*PEOPLE, BUTTON)
        # A task may end with an offer of what to do next. Any other last event only repeats its turn's.
        ends_with_offer = event.kind == "done" and event.data.get("offer") != (entry.turn or {}).get("offer")
        if event.kind == "question":
            self._withdraw(self.offer)
        elif is_persons and (event.kind == "turn" or ends_with_offer):
            self._withdraw(self.offer)
            if event.data.get("offer"):
                self.offer = entry.id
                self._show_offer(entry.id)
                asyncio.get_running_loop().call_later(LAPSE_AFTER_S, self._withdraw, entry.id)

    def stop(self) -> None:
        is_confirmed = self._robot.stop(SOURCE)
        self._withdraw(self.offer)
        if not is_confirmed:
            raise Refusal("stop_unconfirmed")

    async def carry_out(self, command: Command) -> None:
        if has_lapsed(command.seen_s):
            raise Refusal("lapsed")
        if isinstance(command, Delete):
            try:
                return await asyncio.to_thread(self._delete, command)
            except Car1Error as error:
                raise Refusal("not_deleted", error) from None
        try:
            self._robot.wait_until_ready(READY_WITHIN_S)  # the client itself would keep the command for later
            task, text, source = self._send(command)
        except Car1Error:
            raise Refusal("not_ready") from None
        # So that it has a card even if the chat node dies before it hears it.
        return self._take_event(Event(task.id, "heard", {"text": text, "source": source}))

    def _send(self, command: Command) -> tuple[Task, str, str]:
        words = texts(command.language)
        if isinstance(command, Say):
            return self._robot.say(command.text, SOURCE), command.text, SOURCE
        if isinstance(command, AnswerOffer):
            if not self.offer or command.card != self.offer:
                raise Refusal("offer_lapsed")
            self._withdraw(self.offer)
            return self._robot.say(words[command.do], BUTTON), words[command.do], BUTTON
        assert isinstance(command, GoTo | GoToPlace | NamePlace)
        goes_to = self._catalog.skills.named(Trait.GOES_TO) or "navigate_to"
        intent = {
            "intent": "remember_place" if isinstance(command, NamePlace) else goes_to,
            "slots": command.model_dump(exclude={"do", *Command.model_fields}),
        }
        title = words[f"title_{command.do}"]
        return self._robot.send([intent], SOURCE, title), title, SOURCE

    def _delete(self, command: Delete) -> None:
        from car1_app.page.lists import delete  # slow to import

        delete(self._catalog, command.section, command.name)

    def _withdraw(self, offer: str) -> None:
        if offer and offer == self.offer:
            self.offer = ""
            self._show_offer("")
