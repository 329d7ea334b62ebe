"""Enrolling, recognising and forgetting people by voice. All sound is 16 kHz mono."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_common.settings import Settings
from car1_llm.voiceprints.encoder import FRAMES_PER_S, voiced_frames, voiceprint
from car1_llm.voiceprints.store import Voiceprints, VoiceStore
from car1_llm.voiceprints.weights import Weights, load_weights

ENROL_SPEECH_S = 3.0
IDENTIFY_SPEECH_S = 0.4
SAME_VOICE = 0.78  # cosine similarity
CLEAR_LEAD = 0.03  # over the next enrolled voice; better to ask whose than to guess
LONGEST_NAME = 64
MOST_PEOPLE = 200


class TooLittleSpeechError(Car1Error):
    """Enrolment needs to hear more."""


class Speakers:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._store = settings, VoiceStore(settings.data_dir)

    @cached_property
    def _weights(self) -> Weights:
        return load_weights(self._settings)

    def names(self) -> list[str]:
        return sorted(self._store.read())

    def enrol(self, name: str, recordings: Sequence[NDArray[np.float32]]) -> None:
        """Learn a voice from a few sentences. The name's earlier voiceprint is replaced."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise Car1Error(f"A name is 1 to {LONGEST_NAME} printable characters.")
        parts = [voiced_frames(samples) for samples in recordings]
        if (heard_s := sum(map(len, parts)) / FRAMES_PER_S) < ENROL_SPEECH_S:
            raise TooLittleSpeechError(
                f"Enrolling takes {ENROL_SPEECH_S:g} s of speech, and there was {heard_s:.1f} s."
            )
        learnt = voiceprint(np.concatenate(parts), self._weights).tolist()
        with self._store.editing() as voices:
            voices[_as_enrolled(name, voices)] = learnt
            if len(voices) > MOST_PEOPLE:
                raise Car1Error(f"{MOST_PEOPLE} voices are enrolled, which is the most. Delete one first.")

    def identify(self, samples: NDArray[np.float32]) -> str:
        """Who said this; empty for a stranger, or when unsure. With nobody enrolled no model is loaded."""
        voices = self._store.read()
        if not voices or len(frames := voiced_frames(samples)) < IDENTIFY_SPEECH_S * FRAMES_PER_S:
            return ""
        heard = voiceprint(frames, self._weights)
        ranked = sorted(((float(heard @ known), name) for name, known in voices.items()), reverse=True)
        (best, name), (second, _) = [*ranked, (0.0, "")][:2]
        return name if best >= max(SAME_VOICE, second + CLEAR_LEAD) else ""

    def forget(self, name: str) -> bool:
        """Delete a voiceprint. False if there was none of that name."""
        with self._store.editing() as voices:
            return voices.pop(_as_enrolled(name, voices), None) is not None


def _as_enrolled(name: str, voices: Voiceprints) -> str:
    """Recognition is careless of capitals and spaces, so they do not tell names apart."""
    return next((known for known in voices if known.casefold().split() == name.casefold().split()), name)
