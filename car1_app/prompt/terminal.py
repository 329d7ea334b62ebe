"""The prompt: it stays open while the robot moves, with a bar for the running goal under it."""

import asyncio
import time
from contextlib import suppress

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import get_cwidth
from std_msgs.msg import Bool, String

from car1_app.client import Event
from car1_app.display_words import DisplayWords
from car1_app.event_loops import on_loop
from car1_app.journal import GoalRecord, Journal
from car1_app.prompt.completion import NameCompleter
from car1_app.session import Session
from car1_app.texts import texts, users_language, word_for
from car1_common.errors import Car1Error
from car1_common.ros.node import LATCHED
from car1_common.templates import languages
from car1_llm.hearing.wake_state import TALK_LAPSES_S

BAR_CELLS = 24
STYLE = Style.from_dict(
    {
        "prompt": "bold",
        "bottom-toolbar": "noreverse",
        "bar": "ansiblue",
        "faint": "ansibrightblack",
        "reply": "ansigreen",
        "warning": "ansiyellow",
    }
)


def goal_line(goal: GoalRecord, language: str) -> list[tuple[str, str]]:
    state = word_for(language, "state", str(goal.feedback.get("state", "")))
    if goal.progress is None:
        return [("", f"{goal.intent} … {state}")]
    filled = round(goal.progress * BAR_CELLS)
    bar = [("class:bar", "█" * filled), ("class:faint", "░" * (BAR_CELLS - filled))]
    return [("", f"{goal.intent} "), *bar, ("", f" {goal.progress:4.0%} {state}")]


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session, self._robot = session, session.robot
        self._words = DisplayWords(session.catalog)
        self._journal = Journal()
        self._language = users_language()  # later, that of the last sentence
        self._next_interrupt_exits = False
        self._hearing = "idle"
        self._talking_until_s = 0.0
        self._talk = self._robot.node.create_publisher(Bool, "talk", 10)
        keys = KeyBindings()
        keys.add("c-c")(self._on_interrupt)
        keys.add("<sigint>")(self._on_interrupt)
        keys.add("c-z")(lambda event: event.app.suspend_to_background())  # the session then stops the robot
        keys.add("enter", filter=Condition(lambda: not self._prompt.default_buffer.text.strip()))(self._toggle_talk)
        self._prompt: PromptSession[str] = PromptSession(
            [("class:prompt", "> ")],
            history=self._history(),
            completer=NameCompleter(self._words.names),
            complete_in_thread=True,
            complete_while_typing=False,
            reserve_space_for_menu=4,
            key_bindings=keys,
            bottom_toolbar=self._toolbar,
            style=STYLE,
        )

    def converse(self) -> None:
        """Returns at Ctrl-D, or at the second Ctrl-C in a row."""
        with patch_stdout():
            asyncio.run(self._converse())

    async def _converse(self) -> None:
        self._robot.node.create_subscription(String, "hearing_state", self._on_hearing_state, LATCHED)
        self._print("", self._text("prompt_welcome"))
        with self._robot.listening(on_loop(asyncio.get_running_loop(), self._on_event)), suppress(EOFError):
            while True:
                self._take((await self._prompt.prompt_async()).strip())

    def _take(self, text: str) -> None:
        self._next_interrupt_exits = False
        if asked_in := [language for language in languages() if text.lower() == texts(language)["prompt_help_word"]]:
            return self._help(asked_in[0])
        try:
            self._robot.say(text, "typed")
        except Car1Error as error:
            self._print("class:warning", f"{self._text('not_ready')}\n{error}")
        return None

    def _help(self, language: str) -> None:
        examples = self._words.examples(language)
        width = max(map(get_cwidth, examples), default=0)
        lines = [f"  {skill:{width}}  {' | '.join(said[:2])}" for skill, said in examples.items()]
        self._print("", "\n".join([*lines, "", texts(language)["prompt_keys"]]))

    def _on_interrupt(self, event: KeyPressEvent) -> None:
        self._robot.stop("prompt")
        if self._next_interrupt_exits:
            return event.app.exit(exception=EOFError)
        self._next_interrupt_exits = True
        event.current_buffer.reset()
        return self._print("class:warning", self._text("prompt_stopped"))

    def _toggle_talk(self, _: KeyPressEvent) -> None:
        if self._hearing in ("idle", "failed"):
            return
        talking = time.monotonic() > self._talking_until_s
        self._talking_until_s = time.monotonic() + TALK_LAPSES_S * talking
        self._talk.publish(Bool(data=talking))
        self._print("class:faint", self._text("prompt_talking" if talking else "prompt_talked"))

    def _on_hearing_state(self, state: String) -> None:
        self._hearing = state.data
        self._prompt.app.invalidate()

    def _on_event(self, event: Event) -> None:
        self._journal.add(event, time.monotonic())
        if event.kind == "heard":
            self._next_interrupt_exits = False
            if event.data["source"] != "typed" and event.data["text"]:
                self._print(
                    "class:faint", f"{word_for(self._language, 'source', event.data['source'])}> {event.data['text']}"
                )
        elif event.kind == "turn" and event.data["language"] in languages():
            self._language = event.data["language"]
        elif event.kind == "reply":
            self._print("class:reply", f"  {event.data['text']}")
        elif event.kind == "done" and event.data.get("lost"):
            self._print("class:warning", f"  {self._text('lost')}")
        self._prompt.app.invalidate()

    def _toolbar(self) -> FormattedText:
        goals = [entry.running_goal for entry in self._journal.entries.values() if entry.running_goal]
        bars = [part for goal in goals for part in (*goal_line(goal, self._language), ("", "\n"))]
        hearing = "" if self._hearing == "idle" else f" · {word_for(self._language, 'hearing', self._hearing)}"
        return FormattedText([*bars, ("class:faint", self._text("prompt_hint") + hearing)])

    def _print(self, style: str, text: str) -> None:
        # As formatted text, an escape code in a reply is shown and not obeyed.
        run_in_terminal(lambda: print_formatted_text(FormattedText([(style, text)]), style=STYLE))

    def _text(self, key: str) -> str:
        return texts(self._language)[key]

    def _history(self) -> History:
        file = self._session.settings.data_dir / "history"
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)
        except OSError:  # a read-only disk should not keep the robot from running
            return InMemoryHistory()
        return FileHistory(file)
