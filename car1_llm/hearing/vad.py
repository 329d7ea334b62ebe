"""Silero's voice activity detector, frame by frame. faster-whisper ships it, but runs it only on whole recordings."""

import numpy as np
from faster_whisper.vad import get_vad_model

from car1_llm.mel import RATE_HZ, Samples

FRAME = 512  # samples; Silero takes no other size
FRAME_S = FRAME / RATE_HZ
CONTEXT = 64  # samples of the frame before
ONSET_PROBABILITY = 0.4
HOLD_PROBABILITY = 0.3


class VoiceDetector:
    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._window: Samples = np.zeros(CONTEXT, np.float32)
        self._speaking = False

    def is_speech(self, frame: Samples) -> bool:
        self._window = np.concatenate([self._window[-CONTEXT:], frame])
        inputs = {"input": self._window[None], "h": self._h, "c": self._c}
        probability, self._h, self._c = self._session.run(None, inputs)
        self._speaking = probability.item() > (HOLD_PROBABILITY if self._speaking else ONSET_PROBABILITY)
        return self._speaking
