"""Whisper on a window that fits the speech, in steps: encode once, then decode and score as often as needed."""

import io
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from numpy.typing import NDArray
from platformdirs import user_cache_path

from car1_common.errors import Car1Error
from car1_llm.atomic import write_atomically
from car1_llm.hearing.audio import silence
from car1_llm.hearing.engines import Guess
from car1_llm.hearing.weights import stamp_of
from car1_llm.mel import RATE_HZ, Samples

FULL_WINDOW_S = 30
MIN_WINDOW_S = 6
MIN_PADDING_S = 2
# With little silence after the speech, Whisper says the sentence again. So the decoder is also shown
# every few states of the rest of a silent full window, which are encoded only once.
SILENCE_STRIDE = 6
PEAK = 0.5
BEAM_SIZE = 4
TOKENS_PER_S = 10
SPARE_TOKENS = 8
MAX_LENGTH = 448

States = NDArray[np.float32]  # (1, time, width)


_in_use: WeakValueDictionary[tuple[Path, int], WhisperModel] = WeakValueDictionary()
_loading = threading.Lock()


def shared_model(folder: Path, threads: int) -> WhisperModel:
    """One copy of the weights, with a worker for recognition and one for the stop reflex, so neither waits."""
    with _loading:
        if not (model := _in_use.get((folder, threads))):
            try:
                model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads, num_workers=2)
            except Exception as error:  # neither CTranslate2's errors nor the tokenizer's have a class of their own
                problem = f"Cannot load the speech model in {folder} ({error}). Delete it and try again."
                raise Car1Error(problem) from None
            _in_use[folder, threads] = model
        return model


class Whisper:
    def __init__(self, folder: Path, threads: int) -> None:
        self._loaded = loaded = shared_model(folder, threads)  # held, or it would no longer be shared
        self._model, self._tokenizer, self._features = loaded.model, loaded.hf_tokenizer, loaded.feature_extractor
        if not self._model.is_multilingual:
            raise Car1Error(f"The speech model in {folder} knows only English. Give a multilingual one.")
        self._silence = self._encoded_silence(folder)

    def listen(self, speech: Samples) -> "WhisperDecoding":
        window_s = min(FULL_WINDOW_S, max(MIN_WINDOW_S, round(len(speech) / RATE_HZ) + MIN_PADDING_S))
        window = silence(window_s)
        window[: len(speech)] = speech * (PEAK / max(np.abs(speech).max(), 1e-4))
        states = self._encode(window)
        states = np.concatenate([states, self._silence[:, states.shape[1] :: SILENCE_STRIDE]], axis=1)
        return WhisperDecoding(self._model, self._tokenizer, states, len(speech) / RATE_HZ)

    def _encoded_silence(self, folder: Path) -> States:
        """Kept on disk, since it takes several times as long as loading the model."""
        path = user_cache_path("car1") / f"silence-{stamp_of(folder / 'model.bin')}.npy"
        with suppress(OSError, ValueError, EOFError):  # missing or damaged: it is made again
            return np.load(path)
        states, file = self._encode(silence(FULL_WINDOW_S)), io.BytesIO()
        np.save(file, states)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, file.getvalue())
        return states

    def _encode(self, window: Samples) -> States:
        features = np.ascontiguousarray(self._features(window, padding=0)[None])
        return np.array(self._model.encode(StorageView.from_array(features)))


@dataclass(frozen=True)
class WhisperDecoding:
    _model: Any
    _tokenizer: Any
    _states: States
    _duration_s: float

    def languages(self, among: Collection[str]) -> dict[str, float]:
        found = self._model.detect_language(StorageView.from_array(self._states))[0]
        return {code: probability for token, probability in found if (code := token[2:-2]) in among}

    def guesses(self, language: str, prompt: str) -> tuple[list[Guess], float]:
        start = [*self._start(language, prompt), self._tokenizer.token_to_id("<|notimestamps|>")]
        most = round(self._duration_s * TOKENS_PER_S) + SPARE_TOKENS
        (result,) = self._model.generate(
            StorageView.from_array(self._states),
            [start],
            beam_size=BEAM_SIZE,
            num_hypotheses=BEAM_SIZE,
            length_penalty=0,
            max_length=min(MAX_LENGTH, max(len(start) + most, 2 * most)),  # at most half of it is generated
            return_scores=True,
            return_no_speech_prob=True,
        )
        texts = (self._tokenizer.decode(ids).strip() for ids in result.sequences_ids)
        return list(map(Guess, texts, result.scores)), result.no_speech_prob

    def scores(self, language: str, prompt: str, texts: Sequence[str]) -> list[float]:
        batch = StorageView.from_array(np.repeat(self._states, len(texts), axis=0))
        tokens = [self._tokens(text) for text in texts]
        # The alignment itself is of no use here, so it is asked for over the fewest frames.
        results = self._model.align(batch, self._start(language, prompt), tokens, 4, median_filter_width=1)
        return [float(np.log(np.maximum(result.text_token_probs, 1e-30)).sum()) for result in results]

    def _start(self, language: str, prompt: str) -> list[int]:
        previous, *task = (
            self._tokenizer.token_to_id(f"<|{name}|>")
            for name in ("startofprev", "startoftranscript", language, "transcribe")
        )
        return [previous, *self._tokens(prompt)[: MAX_LENGTH // 3], *task] if prompt else task

    def _tokens(self, text: str) -> list[int]:
        """Whisper writes a space before a word, but not before a Chinese character."""
        return self._tokenizer.encode(f" {text}" if text[:1].isascii() else text, add_special_tokens=False).ids
