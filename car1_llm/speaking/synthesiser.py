"""Phrases to sound. The usual ones are kept on disk; no other reply is ever stored."""

import contextlib
import hashlib
import io
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from car1_llm.atomic import write_atomically
from car1_llm.speaking.phrases import Phrase, usual_phrases
from car1_llm.speaking.playlist import RATE_HZ, SILENCE
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.voices import Voice, load_voice, voice_files

PEAK = 0.7  # of full scale: small loudspeakers distort above it, and a distorted echo cannot be cancelled
AUDIBLE = 0.01  # of the peak
MARGIN_SAMPLES = RATE_HZ * 6 // 100
RECENT_PHRASES = 128


def hub_files(settings: SpeakingSettings) -> dict[str, tuple[str, ...]]:
    """The files that speaking downloads, by repository."""
    files: dict[str, tuple[str, ...]] = {}
    for repository, names in map(voice_files, () if settings.reply_topic else settings.voices.values()):
        files[repository] = files.get(repository, ()) + names
    return files


class Synthesiser:
    def __init__(self, settings: SpeakingSettings) -> None:
        self._settings = settings
        self._voices: dict[str, Voice] = {}
        self.speak = lru_cache(RECENT_PHRASES)(self._recall_or_make)

    def voice(self, language: str) -> Voice:
        if language not in self._voices:
            self._voices[language] = load_voice(self._settings, self._settings.voices[language])
        return self._voices[language]

    def _recall_or_make(self, phrase: Phrase) -> NDArray[np.int16]:
        """Mono samples at RATE_HZ."""
        if phrase not in usual_phrases(phrase.language):
            return self._make(phrase)
        name = hashlib.sha256(phrase.text.encode()).hexdigest()[:16]
        path = self._settings.phrase_folder(phrase.language) / f"{name}.flac"
        with contextlib.suppress(soundfile.SoundFileError):  # missing or damaged: it is made again
            return soundfile.read(path, dtype="int16")[0]
        samples = self._make(phrase)
        with contextlib.suppress(OSError):  # a full or read-only disk must not mute the robot
            _write(path, samples)
        return samples

    def _make(self, phrase: Phrase) -> NDArray[np.int16]:
        voice = self.voice(phrase.language)
        samples = soxr.resample(voice.speak(phrase.text), voice.rate_hz, RATE_HZ)
        peak = np.abs(samples).max(initial=0)
        if not peak > 0:
            return SILENCE
        # Kokoro puts up to a second of silence round each phrase.
        first, last = np.flatnonzero(np.abs(samples) > AUDIBLE * peak)[[0, -1]]
        return np.pad(samples[first : last + 1] * (PEAK * 32767 / peak), MARGIN_SAMPLES).astype(np.int16)


def _write(path: Path, samples: NDArray[np.int16]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    flac = io.BytesIO()
    soundfile.write(flac, samples, RATE_HZ, format="FLAC")
    write_atomically(path, flac.getvalue())
