"""What the stop detector looks at: the last second as a log-mel spectrogram, and as Whisper's encoder sees it."""

import numpy as np
from ctranslate2 import StorageView
from numpy.typing import NDArray

from car1_common.settings import Settings
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.weights import whisper_folder
from car1_llm.hearing.whisper import shared_model
from car1_llm.mel import mel_power

WINDOW_FRAMES = 100
BANDS = 80
SILENCE = -10.0  # log10 of a band's power
QUIETEST_PEAK = -4.0  # a window is not amplified beyond this, about -70 dB of full scale
RANGE = 6.0  # 60 dB below the window's peak; what is quieter tells microphones apart, not words

# The shipped judge was trained on this encoder's output, whichever size does the recognition.
WHISPER_SIZE = "base"


def whisper_settings(settings: Settings) -> HearingSettings:
    """What to fetch and load the reflex's Whisper with."""
    return HearingSettings.model_validate({**settings.model_dump(), "asr_model": WHISPER_SIZE, "asr_server": ""})


def log_mel(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.log10(mel_power(samples, BANDS) + np.float32(10**SILENCE))


def levelled(windows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Windows of frames by bands, as bands by frames on Whisper's scale, each as loud as the next."""
    peaks = np.maximum(windows.max(axis=(1, 2), keepdims=True), QUIETEST_PEAK)
    return np.ascontiguousarray((np.maximum(windows - peaks, -RANGE) / 4 + 1.1).transpose(0, 2, 1), np.float32)


class Encoder:
    """Whisper's encoder, frozen. It has heard so many people that a judge trained on synthetic voices suits them."""

    def __init__(self, settings: Settings) -> None:
        self._whisper = shared_model(whisper_folder(whisper_settings(settings)), threads=1)

    def __call__(self, windows: NDArray[np.float32]) -> NDArray[np.float32]:
        """Levelled windows to channels by steps of 40 ms."""
        encoded = np.array(self._whisper.model.encode(StorageView.from_array(windows)))
        return ((encoded[:, 0::2] + encoded[:, 1::2]) / 2).transpose(0, 2, 1)
