"""After the reflex has braked: was that a stop, or only talk that sounded like one? Any doubt leaves it a stop."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np

from car1_llm.hearing.vad import FRAME_S
from car1_llm.mel import Samples

BEFORE_FRAMES, AFTER_FRAMES = round(2.5 / FRAME_S), round(1.3 / FRAME_S)
PAUSE_FRAMES = round(0.4 / FRAME_S)  # a word with more silence than this on both sides stands apart
WORD_FRAMES = round(0.5 / FRAME_S)
MIN_TALK_FRAMES = round(1.1 / FRAME_S)
LOUDER_DB = 4.0  # than the talk round it; someone nearer, or shouting
MAX_WAIT_FRAMES = round(10 / FRAME_S)

IsTalk = Callable[[Samples, Samples], Future[bool]]  # (the talk, the word alone)


class Frame(NamedTuple):
    samples: Samples
    is_speech: bool


class BrakeReview:
    def __init__(self, before: Iterable[Frame], is_talk: IsTalk) -> None:
        self._frames, self._is_talk = list(before), is_talk
        self._braked_at, self._waited = len(self._frames), 0
        self._job: Future[bool] | None = None
        self.needless: bool | None = None  # None until that is known

    def add(self, frame: Frame) -> None:
        self._waited += 1
        if self.needless is not None:
            return
        if not self._job:
            self._frames.append(frame)
            has_paused = not any(one.is_speech for one in self._frames[-PAUSE_FRAMES:])
            if self._waited >= (PAUSE_FRAMES if has_paused else AFTER_FRAMES):
                self._submit()
        if self._job and self._job.done():
            self.needless = self._job.result()
        elif self._waited > MAX_WAIT_FRAMES:
            self.uphold()

    def uphold(self) -> None:
        self.needless = False
        if self._job:
            self._job.cancel()

    def _submit(self) -> None:
        spoken = np.flatnonzero([frame.is_speech for frame in self._frames])
        runs = np.split(spoken, np.flatnonzero(np.diff(spoken) > PAUSE_FRAMES) + 1)
        first, last = self._braked_at - WORD_FRAMES, self._braked_at + WORD_FRAMES // 3
        # The word belongs to the last run of speech that had begun by then.
        run = next((run for run in reversed(runs) if len(run) and run[0] <= last), spoken[:0])
        in_word = (run >= first) & (run <= last)
        if len(run) < MIN_TALK_FRAMES or not in_word.any():
            return self.uphold()
        power = np.array([np.mean(np.square(self._frames[index].samples)) for index in run])
        if power[in_word].max() > power[~in_word].max() * 10 ** (LOUDER_DB / 10):
            return self.uphold()
        sound = [frame.samples for frame in self._frames]
        self._job = self._is_talk(np.concatenate(sound), np.concatenate(sound[max(0, first - 2) : last + 2]))
        return None
