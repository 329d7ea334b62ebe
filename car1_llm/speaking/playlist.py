"""What the robot has yet to say, and what should be sounding now. It has no clock: callers give the time."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from car1_llm.speaking.phrases import Phrase

RATE_HZ = 24_000
SILENCE = np.zeros(0, np.int16)
LONGEST_QUEUE = 500  # phrases, some ten minutes of speech
HUSH_LAPSE_S = 1.0
LONGEST_HUSH_S = 6.0  # a television must not keep the robot quiet for good
REWIND_S = 0.4
STOP_REPLY_S = 0.3  # the answer to a stop can arrive just ahead of the news of it
MOVING_GAIN = 10 ** (-12 / 20)  # so that a person's stop stands out from it
STALE_S = 20.0  # what waited this long in silence, as for a voice to download, is no longer news


class Sound(NamedTuple):
    """To be played at once, in place of whatever is playing."""

    text: str
    samples: NDArray[np.int16]


@dataclass
class _Line:
    turn_id: str
    phrase: Phrase
    queued_s: float
    samples: NDArray[np.int16] | None = None  # what is left of it; None until it is synthesised


class Playlist:
    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._playing: _Line | None = None
        self._started_s = self._sounded_s = self._hushed_s = self._hush_lapses_s = -math.inf
        self.moving = False  # the robot; it then speaks more quietly
        self._is_quiet = False  # what is playing

    @property
    def busy(self) -> bool:
        return bool(self._lines or self._playing)

    @property
    def wanted(self) -> Phrase | None:
        """The next phrase to synthesise."""
        return next((line.phrase for line in self._lines if line.samples is None), None)

    def add(self, turn_id: str, phrases: Iterable[Phrase], now_s: float) -> None:
        self._lines += (_Line(turn_id, phrase, now_s) for phrase in phrases)
        del self._lines[LONGEST_QUEUE:]

    def supply(self, phrase: Phrase, samples: NDArray[np.int16]) -> None:
        for line in self._lines:
            if line.phrase == phrase and line.samples is None:
                line.samples = samples

    def begin_turn(self, turn_id: str) -> None:
        """Drop all but this turn's own reply, which may have overtaken it."""
        self._keep(lambda line: bool(turn_id) and line.turn_id == turn_id)
        self.go_on()

    def stop(self, now_s: float) -> None:
        self._keep(lambda line: now_s - line.queued_s < STOP_REPLY_S)

    def hush(self, now_s: float) -> None:
        """Someone is talking. Whether it is an interruption is not known yet, so only pause."""
        if now_s >= self._hush_lapses_s:
            self._hushed_s = now_s
        self._hush_lapses_s = now_s + HUSH_LAPSE_S

    def go_on(self) -> None:
        self._hush_lapses_s = -math.inf

    def tick(self, now_s: float) -> Sound | None:
        """The change to make to the sound, if any."""
        hushed = now_s < min(self._hush_lapses_s, self._hushed_s + LONGEST_HUSH_S)
        if (line := self._playing) and line.samples is not None:
            self._sounded_s, played_s = now_s, now_s - self._started_s
            dropped = not self._lines or self._lines[0] is not line
            if played_s >= len(line.samples) / RATE_HZ:
                self._playing = None
                self._keep(lambda other: other is not line)
            elif hushed or dropped:
                # Going back by at most half of what was played ensures progress, however often it is hushed.
                line.samples = line.samples[int(max(played_s - REWIND_S, played_s / 2) * RATE_HZ) :]
                self._playing = None
                return Sound("", SILENCE)
            elif self.moving and not self._is_quiet:
                line.samples, self._playing = line.samples[int(played_s * RATE_HZ) :], None
            else:
                return None
        self._keep(lambda line: now_s - max(line.queued_s, self._sounded_s) < STALE_S)
        self._keep(lambda line: line.samples is None or len(line.samples) > 0)
        if hushed or not self._lines or (samples := self._lines[0].samples) is None:
            return None
        self._playing, self._started_s, self._is_quiet = self._lines[0], now_s, self.moving
        return Sound(self._playing.phrase.text, (samples * MOVING_GAIN).astype(np.int16) if self.moving else samples)

    def _keep(self, wanted: Callable[[_Line], bool]) -> None:
        self._lines = list(filter(wanted, self._lines))
