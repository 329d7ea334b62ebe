"""Whether speech at an open microphone is meant for the robot."""

import math
from collections import deque

TALK_LAPSES_S = 15.0  # so that a button's owner who dies does not leave the microphone open
MAX_IDLE_TURNS = 3  # the robot's answers to a television would otherwise keep the conversation open for ever
REMEMBERED_IDS = 32


class WakeState:
    """A conversation opens with the wake word, and lasts while the robot replies to what was spoken in it."""

    def __init__(self, follow_up_s: float, push_to_talk: bool) -> None:
        self._follow_up_s, self.push_to_talk = follow_up_s, push_to_talk
        self._open_until_s = self._held_until_s = self._answer_until_s = -math.inf
        self._ids: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._idle_turns = 0
        self._replying = False
        self.asked = False  # the robot's last turn was a question

    def is_open(self, now_s: float) -> bool:
        is_listening = now_s < self._open_until_s or self.awaits_answer(now_s)
        return now_s < self._held_until_s or (is_listening and not self.push_to_talk)

    def awaits_answer(self, now_s: float) -> bool:
        return now_s < self._answer_until_s

    def questioned(self, until_s: float) -> None:
        """A plan has put a question to whoever is there."""
        self._answer_until_s, self.asked = until_s, True

    def talk_button(self, held: bool, now_s: float) -> None:
        self._held_until_s = now_s + TALK_LAPSES_S if held else -math.inf

    def woke(self, now_s: float) -> None:
        self._idle_turns = 0
        self._extend(now_s)

    def uttered(self, utterance_id: str) -> None:
        self._ids.append(utterance_id)

    def understood(self, utterance_id: str, kind: str) -> None:
        self.asked, self._answer_until_s = kind == "clarify", -math.inf
        if utterance_id in self._ids:
            self._idle_turns = 0 if kind in ("control", "query") else self._idle_turns + 1

    def replied(self, utterance_id: str, now_s: float) -> None:
        """A reply to a typed command opens nothing: nobody asked the robot to listen to the room."""
        self._replying = utterance_id in self._ids and self._idle_turns < MAX_IDLE_TURNS
        self.speaks_until(now_s)

    def speaks_until(self, end_s: float) -> None:
        if self._replying:
            self._extend(end_s)

    def _extend(self, from_s: float) -> None:
        self._open_until_s = max(self._open_until_s, from_s + self._follow_up_s)
