"""Offline voices: Piper's in any language, and Kokoro's in Mandarin. A voice's name tells which it is."""

import json
import logging
import os
import re
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_common.models import model_files
from car1_common.settings import Settings
from car1_llm.onnx_sessions import open_session
from car1_llm.speaking.settings import PIPER_NAME

PIPER_REPOSITORY = "rhasspy/piper-voices"
KOKORO_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
KOKORO_MODEL = "onnx/model.onnx"  # the quantised one is smaller, and three times as slow
KOKORO_TOKENIZER = "tokenizer.json"
KOKORO_STYLE_SIZE = 256
THREADS = max(1, min(4, (os.cpu_count() or 1) // 2))


class Voice(Protocol):
    rate_hz: int

    def speak(self, text: str) -> NDArray[np.float32]: ...


def voice_files(name: str) -> tuple[str, tuple[str, ...]]:
    """The hub repository of a voice, and the files that it needs."""
    if re.fullmatch(PIPER_NAME, name):
        locale, speaker, quality = name.split("-")
        model = f"{locale.split('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
        return PIPER_REPOSITORY, (f"{model}.json", model)
    # Smallest first: a misspelt voice fails before the large download.
    return KOKORO_REPOSITORY, (f"voices/{name}.bin", KOKORO_TOKENIZER, KOKORO_MODEL)


def load_voice(settings: Settings, name: str) -> Voice:
    repository, files = voice_files(name)
    folder = model_files(settings, repository, files)
    kind = PiperVoice if repository == PIPER_REPOSITORY else KokoroVoice
    try:
        return kind(*(folder / file for file in files))
    except (ValueError, KeyError, OSError, ImportError) as error:
        raise Car1Error(f"Cannot load the voice {name} from {folder}: {error}") from None


class PiperVoice:
    def __init__(self, config: Path, model: Path) -> None:
        import piper

        self._voice = piper.PiperVoice(
            session=open_session(model, THREADS), config=piper.PiperConfig.from_dict(json.loads(config.read_bytes()))
        )
        self.rate_hz = self._voice.config.sample_rate

    def speak(self, text: str) -> NDArray[np.float32]:
        sentences = [chunk.audio_float_array for chunk in self._voice.synthesize(text)]
        return np.concatenate([np.zeros(0, np.float32), *sentences])


class KokoroVoice:
    rate_hz = 24_000

    def __init__(self, styles: Path, tokenizer: Path, model: Path) -> None:
        import jieba
        from misaki.zh import ZHG2P

        jieba.setLogLevel(logging.WARNING)
        self._to_phonemes = ZHG2P()
        self._styles = read_kokoro_styles(styles)
        self._vocabulary = read_kokoro_vocabulary(tokenizer)
        self._session = open_session(model, THREADS)

    def speak(self, text: str) -> NDArray[np.float32]:
        ids = [self._vocabulary[sound] for sound in self._to_phonemes(text)[0] if sound in self._vocabulary]
        longest = len(self._styles)
        pieces = [self._run(ids[first : first + longest]) for first in range(0, len(ids), longest)]
        return np.concatenate([np.zeros(0, np.float32), *pieces])

    def _run(self, ids: list[int]) -> NDArray[np.float32]:
        inputs = {"input_ids": [[0, *ids, 0]], "style": self._styles[len(ids) - 1], "speed": [1.0]}
        return self._session.run(None, inputs)[0][0]


def read_kokoro_styles(path: Path) -> NDArray[np.float32]:
    """A Kokoro voice: one style for each length of sentence, counted in phonemes."""
    styles = np.fromfile(path, np.float32).reshape(-1, 1, KOKORO_STYLE_SIZE)
    if not len(styles):
        raise ValueError(f"{path.name} is empty")
    return styles


def read_kokoro_vocabulary(tokenizer: Path) -> dict[str, int]:
    return json.loads(tokenizer.read_bytes())["model"]["vocab"]
