"""A streaming detector of stop words, in two stages.

A tiny screen looks at the last second of sound every 40 ms, and lets by whatever might be a stop word. Only then does
Whisper's encoder run, on that same second, and a judge decide from its output. training/reflex makes both networks.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from car1_common.settings import Settings
from car1_llm.mel import FRAME_SAMPLES, HOP_SAMPLES, tamed
from car1_llm.onnx_sessions import open_session
from car1_llm.reflex.features import BANDS, SILENCE, WINDOW_FRAMES, Encoder, levelled, log_mel, whisper_settings

SCREEN_FILE = Path(__file__).with_name("screen.onnx")
JUDGE_FILE = Path(__file__).with_name("judge.onnx")
SCREEN_LOG_ODDS = -2.0
JUDGE_SHARE = 2 / 3  # the two err on different sounds, so the screen keeps a vote
STOP_LOG_ODDS = 3.3
CERTAIN_LOG_ODDS = 5.5  # then no transcript takes the stop back: it may be of a television that was talked over
RESEMBLING_LOG_ODDS = 0.0  # any lower, and everyday replies would outweigh a person's stop

STEP_FRAMES = 4
FOLLOWED_STEPS = 6  # it fires before the word ends, and is surest a little later
STEP_SAMPLES = STEP_FRAMES * HOP_SAMPLES
OVERLAP_SAMPLES = FRAME_SAMPLES - HOP_SAMPLES


class _Models:
    def __init__(self, settings: Settings) -> None:
        self._encoder = Encoder(settings)
        self._screen, self._judge = open_session(SCREEN_FILE), open_session(JUDGE_FILE)
        self._encoder(
            levelled(log_mel(np.zeros(OVERLAP_SAMPLES + WINDOW_FRAMES * HOP_SAMPLES, np.float32))[np.newaxis])
        )  # warm-up

    def log_odds(self, frames: NDArray[np.float32]) -> float:
        """That they end in a stop word."""
        window = levelled(frames[np.newaxis])
        screened = float(self._screen.run(None, {"windows": window})[0][0])
        if screened < SCREEN_LOG_ODDS:
            return -math.inf
        judged = float(self._judge.run(None, {"windows": self._encoder(window)})[0][0])
        return JUDGE_SHARE * judged + (1 - JUDGE_SHARE) * screened


_load_models = cache(_Models)


class StopDetector:
    """Listens to one stream. The models load once in a process, so further detectors cost nothing to make."""

    def __init__(self, settings: Settings) -> None:
        self._models = _load_models(whisper_settings(settings))
        self.reset()

    def reset(self) -> None:
        """Forget what was heard, after a gap in the stream."""
        self._unread = np.zeros(OVERLAP_SAMPLES, np.float32)
        self._frames = np.full((WINDOW_FRAMES, BANDS), SILENCE, np.float32)
        self._steps_to_follow = 0
        self.is_certain = False  # of the latest stop word, once that has ended

    def feed(self, samples: NDArray[np.float32]) -> bool:
        """Take the next 16 kHz mono samples, however many. True once for each stop word that ends in them."""
        self._unread = np.concatenate([self._unread, tamed(samples)])
        fired = False
        while len(self._unread) >= OVERLAP_SAMPLES + STEP_SAMPLES:
            newest = log_mel(self._unread[: OVERLAP_SAMPLES + STEP_SAMPLES])
            self._unread = self._unread[STEP_SAMPLES:]
            self._frames = np.concatenate([self._frames[STEP_FRAMES:], newest])
            log_odds = self._models.log_odds(self._frames)
            if log_odds >= STOP_LOG_ODDS and not self._steps_to_follow:
                fired, self.is_certain, self._steps_to_follow = True, False, FOLLOWED_STEPS
            if self._steps_to_follow:
                self.is_certain |= log_odds >= CERTAIN_LOG_ODDS
                self._steps_to_follow = 0 if self.is_certain else self._steps_to_follow - 1
                if not self._steps_to_follow:
                    self._frames.fill(SILENCE)  # or the same word would fire again
        return fired

    def resembles_stop(self, samples: NDArray[np.float32]) -> bool:
        """Whether anything after the first second could pass for a stop word. The stream is left as it was."""
        frames = log_mel(samples)
        ends = range(len(frames), WINDOW_FRAMES, -2 * STEP_FRAMES)
        return any(self._models.log_odds(frames[end - WINDOW_FRAMES : end]) >= RESEMBLING_LOG_ODDS for end in ends)
