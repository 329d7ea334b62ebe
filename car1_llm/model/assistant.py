"""A model proposes a plan or a chat reply for one sentence; the judge decides whether the plan stands."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_llm.home_map import HomeMap
from car1_llm.model.answers import AnswerReader, Call, Unreadable, has_lone_thought_end
from car1_llm.model.briefing import Briefing
from car1_llm.model.choices import GapMessages, Gaps, KindMessages
from car1_llm.model.endpoint import endpoint_at
from car1_llm.model.errors import Busy, ModelError, Withdrawn
from car1_llm.model.memory import Memory
from car1_llm.model.messages import ChatMessages, Messages, PlanMessages, Result, ToolMessages
from car1_llm.model.prompts import chat_prompts, prompts
from car1_llm.model.server import Server
from car1_llm.model.settings import ModelSettings
from car1_llm.model.spoken import SpokenReply
from car1_llm.plans import nodes
from car1_llm.turns import Intent, Turn
from car1_llm.utterances import MAX_SENDERS

if TYPE_CHECKING:
    from car1_llm.model.client import Client

SMALL_ROUNDS, LARGE_ROUNDS = 3, 8
SMALL_MEMORY_TURNS, LARGE_MEMORY_TURNS = 8, 30
READY_POLL_S = 0.1
RAMBLE_CHARS = 400  # a small model that finds this much to plan in small talk would only do so again
UNREADABLE = "The model's answer was cut short or unreadable. If it thinks first, raise --llm-max-tokens."

log = logging.getLogger(__name__)


@dataclass
class _Question:
    turn: Turn
    briefing: Briefing
    judge: Callable[[object], Turn]
    run_tool: Callable[[Intent], str]
    spoken: SpokenReply
    withdrawn: threading.Event
    memory: Memory
    rounds_left: int
    retried: bool = False
    flawed_offer: Turn | None = None  # of a plan that left something out; it stands if the model has no better


class Assistant:
    def __init__(self, settings: ModelSettings, catalog: Catalog) -> None:
        self._settings, self._catalog = settings, catalog
        self._endpoint = endpoint_at(settings.llm or "")
        self.is_large = settings.llm_size == "large" or (settings.llm_size == "auto" and self._endpoint.is_provider)
        self._reader = AnswerReader(catalog.skills)
        turns = LARGE_MEMORY_TURNS if self.is_large else SMALL_MEMORY_TURNS
        self._memory_of: Callable[[str], Memory] = lru_cache(MAX_SENDERS)(lambda _who: Memory(turns))
        command, log_file = settings.llm_command, settings.data_dir / "model-server.log"
        self._server = Server(command, self._endpoint, log_file) if command else None
        self._one_request = threading.Lock()
        self._closed = threading.Event()
        self._hides_thought = False if self._endpoint.is_provider else None  # None until it has answered once
        self.trouble = ""  # why the last request failed, if it did

    def answer(
        self,
        turn: Turn,
        briefing: Briefing,
        *,
        judge: Callable[[object], Turn],
        run_tool: Callable[[Intent], str],
        on_sentence: Callable[[str], None],
        withdrawn: threading.Event,
        who: str = "",
        gaps: Gaps | None = None,
    ) -> Turn:
        """A judged plan, a chat reply that `on_sentence` has been given, or `turn` if the model does no better."""
        spoken = SpokenReply(turn.language, on_sentence)
        question = _Question(
            turn,
            briefing,
            judge,
            run_tool,
            spoken,
            withdrawn,
            self._memory_of(who),
            LARGE_ROUNDS if self.is_large else SMALL_ROUNDS,
        )
        judged = None
        with self._one_request, contextlib.suppress(Withdrawn):
            try:
                self._await_server(withdrawn)
                judged, self.trouble = self._fill(gaps, question) or self._ask(question), ""
            except ModelError as error:
                self._report(error)
        if withdrawn.is_set():
            return turn
        if not judged and spoken.text:
            judged = Turn(turn.text, "chat", spoken.text, language=turn.language)
        # A description may hold a name that the plan has no use for: "go to where I keep the apples".
        if not (judged or turn.offer) and (self.is_large or (gaps and gaps.each)):
            judged = question.flawed_offer
        return replace(judged, made_by="model") if judged else turn

    def remember(self, turn: Turn, who: str = "") -> None:
        self._memory_of(who).add(turn.text, turn.reply)

    def note_task(self, task: dict[str, Any], who: str) -> None:
        self._memory_of(who).last_task = task

    def clear(self, who: str = "") -> None:
        self._memory_of(who).clear()

    def prepare(self) -> None:
        """Load the SDK and start the server, so that the first question need not. It blocks, and asks nothing."""
        with self._one_request, contextlib.suppress(Withdrawn):
            try:
                self._await_server(self._closed)
            except ModelError as error:
                self._report(error)

    def check(self) -> str:
        """For `car1 doctor`: what the server offers. Raises ModelError, which says what to do. Starts nothing."""
        url, wanted = self._endpoint.url, self._settings.model
        if self._server and not self._server.listening():
            return f"nothing answers at {url} yet; car1 will run: {self._settings.llm_command}"
        names = self._client.models(self._closed)
        # A server with one model takes any name, and Ollama adds a tag to the name that it is asked for.
        if len(names) > 1 and not {wanted, f"{wanted}:latest"} & set(names):
            raise ModelError(f"Choose a model with --model. {url} offers {', '.join(names[:20])}.")
        turn, briefing = Turn(prompts().trial, "clarify", ""), Briefing(self._catalog, HomeMap(self._catalog))
        began_s = time.monotonic()
        completion = self._client.complete(
            self._first_messages(turn, briefing, Memory(0)), lambda _: None, self._closed
        )
        try:
            calls = self._reader.calls(completion)
        except Unreadable:
            raise ModelError(f"{url}: {UNREADABLE}") from None
        plan = ", ".join(call["intent"] for call in calls) or "no plan"
        served = f"{url} serves {wanted or ', '.join(names) or 'a model'}"
        return f'{served}; for "{turn.text}" it gave {plan} in {time.monotonic() - began_s:.1f} s'

    def close(self) -> None:
        self._closed.set()
        if self._server:
            self._server.close()

    @cached_property
    def _client(self) -> "Client":
        from car1_llm.model.client import Client  # the SDK takes a second to import

        return Client(self._endpoint, self._settings)

    def _report(self, error: ModelError) -> None:
        if str(error) != self.trouble:
            log.warning("car1: going on without the language model. %s", error)
        self.trouble = str(error)

    def _await_server(self, withdrawn: threading.Event) -> None:
        if self._server:
            self._server.start_unless_running()
        client = self._client
        while self._server and self._server.starting:
            self._server.check_progress()
            if self._server.listening():
                with contextlib.suppress(Busy):  # llama.cpp listens while it loads
                    client.models(withdrawn)
                    self._server.mark_ready()
            if withdrawn.wait(READY_POLL_S):
                raise Withdrawn

    def _fill(self, gaps: Gaps | None, question: _Question) -> Turn | None:
        """A small model chooses from a list far better, and sooner, than it writes a plan."""
        if not (gaps and gaps.each):
            return None
        keys = []
        for gap in gaps.each:
            asked = GapMessages(question.turn, gap, question.briefing)
            completion = self._client.complete(asked, lambda _: None, question.withdrawn)
            with contextlib.suppress(Unreadable):  # a server with a prompt of its own may plan all the same
                calls = self._reader.calls(completion)
                if calls and isinstance(outcome := self._try(calls, asked, question), Turn):
                    return outcome
            if not (key := asked.chosen(self._reader.prose(completion.text) if completion.finished else "")):
                return None
            keys.append(key)
        return None if (turn := gaps.fill(keys)).for_model else turn

    def _ask(self, question: _Question) -> Turn | None:
        turn = question.turn
        transcript = self._first_messages(turn, question.briefing, question.memory)
        if self.is_large or turn.kind != "chat":
            judged = self._converse(transcript, question)
            # The grammar guesses better than a small model, unless the model has made more of the sentence.
            is_no_more = judged and judged.offer and len([*nodes(judged.offer)]) <= len([*nodes(turn.offer)])
            return None if is_no_more and not self.is_large else judged
        # A small model does one thing at a time, and only chat pays for the history's tokens.
        question.rounds_left -= 1
        judged = self._converse(transcript, question)
        question.rounds_left = 1
        if judged and judged.kind != "chat" and not (judged.offer and self._is_mere_talk(question)):
            return judged
        return self._converse(ChatMessages(turn, question.memory, self._settings.llm_context), question)

    def _is_mere_talk(self, question: _Question) -> bool:
        """Asked for a plan, a small model finds one in anything."""
        asked = KindMessages(question.turn)
        completion = self._client.complete(asked, lambda _: None, question.withdrawn)
        return asked.chosen(self._reader.prose(completion.text)) == asked.options[0]

    def _first_messages(self, turn: Turn, briefing: Briefing, memory: Memory) -> Messages:
        if self.is_large:
            return ToolMessages(turn, briefing, memory, self._settings.llm_context)
        return PlanMessages(turn, briefing)

    def _converse(self, transcript: Messages, question: _Question) -> Turn | None:
        """Ask until a plan is judged, the model has no more to propose, or the rounds are spent."""
        # A model that answers an order with words has not obeyed it, whatever the words say.
        speaks = transcript.speaks and question.turn.kind == "chat"
        proposed: list[list[Call]] = []

        def on_text(text: str) -> None:
            if speaks and not question.withdrawn.is_set() and not self._may_be_thinking(text):
                question.spoken.grow(self._reader.prose(text))

        while question.rounds_left:
            question.rounds_left -= 1
            question.spoken.restart()
            completion = self._client.complete(transcript, on_text, question.withdrawn)
            self._hides_thought = bool(self._hides_thought) or has_lone_thought_end(completion.text)
            try:
                calls = self._reader.calls(completion)
            except Unreadable:
                rambled = question.turn.kind == "chat" and len(completion.text) > RAMBLE_CHARS
                if (question.spoken.text or rambled) and not transcript.looks_up:
                    return None
                if question.retried:
                    raise ModelError(UNREADABLE) from None
                question.retried = True
                transcript.add_round(completion, [], [_failure(prompts().unreadable)])
                continue
            if not calls and speaks:
                question.spoken.finish(self._reader.prose(completion.text))
            if not calls or calls in proposed:
                return None
            proposed.append(calls)
            outcome = self._try(calls, transcript, question)
            if isinstance(outcome, Turn):
                return outcome
            transcript.add_round(completion, calls, outcome)
        return None

    def _may_be_thinking(self, text: str) -> bool:
        """Some servers leave out a thought's opening tag, so that it looks like a reply until it ends."""
        is_suspect = self._hides_thought is not False or any(
            words.thought.match(text.lstrip().lower()) for words in chat_prompts().values()
        )
        return is_suspect and "</think>" not in text

    def _try(self, calls: list[Call], transcript: Messages, question: _Question) -> Turn | list[Result]:
        """The final turn, or what to tell the model of each call."""
        skills = self._catalog.skills
        only_reads = all(call["intent"] in skills and skills.answers_at_once(call["intent"]) for call in calls)
        if only_reads and transcript.looks_up:
            return [_look_up(Intent(call["intent"], call["slots"]), question) for call in calls]
        judged = question.judge(calls)
        if judged.for_model:
            question.flawed_offer = judged if judged.offer else question.flawed_offer
            return [_failure(judged.reply)] * len(calls)
        # A small model would take seconds to garble a tool's answer, so it is shown only failures.
        results = [_look_up(intent, question) for intent in judged.intents] if only_reads else []
        return [result for result in results if not result["ok"]] or judged


def _look_up(intent: Intent, question: _Question) -> Result:
    try:
        return {"ok": True, "result": question.run_tool(intent)}
    except Car1Error as error:
        return _failure(str(error))


def _failure(cause: str) -> Result:
    return {"ok": False, "error": cause}
