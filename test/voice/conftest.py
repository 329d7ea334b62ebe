import numpy as np
import pytest
import soxr

from car1_llm.mel import RATE_HZ
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.voices import load_voice


@pytest.fixture(scope="session")
def say():
    """English speech at 16 kHz, the same on every run."""
    from piper import SynthesisConfig

    voices = {}

    def speak(text, name="en_US-john-medium"):
        if name not in voices:
            voices[name] = load_voice(SpeakingSettings(), name)
        chunks = voices[name]._voice.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.5))
        return soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), voices[name].rate_hz, RATE_HZ)

    return speak
