"""Endless synthetic speakers. Each says a script, and tells where its stop word lies."""

import io
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import piper
import soundfile
import soxr
from misaki.zh import ZHG2P
from numpy.typing import NDArray
from piper.patch_voice_with_alignment import add_alignment_output
from piper.phonemize_espeak import EspeakPhonemizer

from car1_llm.speaking.voices import KOKORO_MODEL, KOKORO_TOKENIZER, read_kokoro_styles, read_kokoro_vocabulary
from training.reflex.scripts import Script

RATE_HZ = 16_000
HELD_OUT_VOICES = ("zf_xiaoxiao", "zm_yunxi")  # never trained on, so that they can be measured on
KOKORO_FRAME_S = 0.025
KOKORO_LEAD_S = 0.06  # its sound runs ahead of its durations
KOKORO_SPELLING = {"aɪ": "I", "eɪ": "A", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "tʃ": "ʧ", "dʒ": "ʤ", "ɚ": "əɹ"}
# The nearest English sounds to Mandarin's, in the order of replacing. An English voice then speaks with an accent.
ENGLISH_FOR_MANDARIN = {
    "pʰ": "P", "tʰ": "T", "kʰ": "K", "ʦʰ": "TS", "ʨʰ": "Tʃ", "ꭧʰ": "Tʃ", "p": "b", "t": "d", "k": "ɡ", "ʦ": "dz",
    "ʨ": "dʒ", "ꭧ": "dʒ", "P": "p", "T": "t", "K": "k", "S": "s", "ɕ": "ʃ", "ʂ": "ʃ", "x": "h", "ɻ": "ɹ", "ɥ": "jw",
    "ai": "ˈAɪ", "au": "ˈAʊ", "ei": "ˈEɪ", "ou": "ˈOʊ", "a": "ˈɑː", "e": "ˈɛ", "o": "ˈɔː", "i": "ˈiː", "u": "ˈuː",
    "y": "jˈuː", "ɤ": "ˈʌ", "ɨ": "ˈɜː", "ʊ": "ˈʊ", "Aˈʊ": "Aʊ", "Oˈʊ": "Oʊ", "A": "a", "E": "e", "O": "o",
}  # fmt: skip
ACCENTS = ("en-us", "en-us", "en-us", "en-gb-x-rp", "en-gb-scotland", "en-029", "en-us-nyc")
ESPEAK_VARIANTS = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt3", "Andy", "steph")


@dataclass(frozen=True)
class SpokenScript:
    script: Script
    voice: str
    samples: NDArray[np.float32]
    stop_s: tuple[float, float] | None  # the start and end of the stop word


def utterance(script: Script, voice: str, samples: NDArray, rate_hz: int, span_s: NDArray) -> SpokenScript:
    samples = soxr.resample(samples.astype(np.float32), rate_hz, RATE_HZ)
    samples /= np.abs(samples).max()
    level = np.convolve(samples**2, np.hanning(400), "same")
    first_s, last_s = np.flatnonzero(level > level.max() * 10**-2.2)[[0, -1]] / RATE_HZ
    # A synthesiser's durations run on into the silence after a last word.
    end_s = min(span_s[1], last_s) if any(map(str.isalpha, script.after)) else last_s
    start_s = span_s[0] if script.before else first_s
    return SpokenScript(script, voice, samples, (float(start_s), float(end_s)) if script.stop else None)


def _respelt(parts: list[str], spelling: dict[str, str]) -> list[str]:
    for old, new in spelling.items():
        parts = [part.replace(old, new) for part in parts]
    return parts


def _session(model: onnx.ModelProto) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


class Phonemes:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._mandarin, self._english = rng, ZHG2P(), EspeakPhonemizer()

    def of(self, script: Script) -> list[str]:
        """The sounds of each of a script's three parts."""
        accent = str(self._rng.choice(ACCENTS))
        before, stop, after = (self._convert(str(part), script.language, accent) for part in script.parts)
        return [before + " " * bool(before and stop), stop, " " * after[:1].isalpha() + after]

    def _convert(self, text: str, language: str, accent: str) -> str:
        if not any(map(str.isalpha, text)):
            return text
        if language == "zh":
            return self._mandarin(text)[0]
        return " ".join("".join(sentence) for sentence in self._english.phonemize(accent, text)).strip()


class KokoroSpeakers:
    """Blends of Kokoro's voices of every language, with the timbre, manner, pitch and rhythm drawn apart."""

    def __init__(self, folder: Path, rng: np.random.Generator) -> None:
        self._rng, self._phonemes = rng, Phonemes(rng)
        self._vocabulary = read_kokoro_vocabulary(folder / KOKORO_TOKENIZER)
        self._styles = {path.stem: read_kokoro_styles(path) for path in sorted((folder / "voices").glob("*_*.bin"))}
        self._session = _session(self._open_up(onnx.load(folder / KOKORO_MODEL)))

    @staticmethod
    def _open_up(model: onnx.ModelProto) -> onnx.ModelProto:
        """Take a speed for each phoneme and a factor on the pitch, and give out the durations."""
        graph, pitch = model.graph, "/encoder/Squeeze_output_0"
        next(given for given in graph.input if given.name == "speed").type.tensor_type.shape.dim[0].dim_param = "n"
        index, node = next((index, node) for index, node in enumerate(graph.node) if pitch in node.output)
        node.output[0] = "natural_pitch"
        graph.node.insert(index + 1, onnx.helper.make_node("Mul", ["natural_pitch", "pitch"], [pitch]))
        graph.input.append(onnx.helper.make_tensor_value_info("pitch", onnx.TensorProto.FLOAT, [1]))
        graph.output.append(onnx.ValueInfoProto(name="/encoder/CumSum_output_0"))
        return model

    def say(self, script: Script, voice: str = "") -> SpokenScript:
        rng, parts = self._rng, self._phonemes.of(script)
        if script.language == "en":
            parts = _respelt(parts, KOKORO_SPELLING)
        before, stop, after = ([self._vocabulary[s] for s in part if s in self._vocabulary] for part in parts)
        ids = [0, *before, *stop, *after, 0]
        speed = rng.uniform(0.8, 1.25) * rng.lognormal(0, 0.12, len(ids))
        speed[0] = 1.0  # hurrying the opening silence garbles the first word
        style = self._styles[voice][len(ids) - 3] if voice else self._draw_style(script.language, len(ids) - 3)
        pitch = 1.0 if voice else rng.lognormal(0.03, 0.15)
        inputs = {"input_ids": [ids], "style": style, "speed": speed.astype(np.float32), "pitch": [pitch]}
        samples, ends = self._session.run(None, inputs)
        span_s = ends[[len(before), len(before) + len(stop)]] * KOKORO_FRAME_S - KOKORO_LEAD_S
        return utterance(script, voice or "kokoro", samples[0], 24_000, span_s)

    def _draw_style(self, language: str, length: int) -> NDArray[np.float32]:
        rng = self._rng
        everyone = [name for name in self._styles if name not in HELD_OUT_VOICES]
        natives = [name for name in everyone if name[0] in {"zh": "z", "en": "ab"}[language]]
        first = self._styles[rng.choice(natives if rng.random() < 0.65 else everyone)][length]
        if rng.random() < 0.25:
            return first
        second = self._styles[rng.choice(everyone)][rng.integers(length, 30 + length)]
        share = np.repeat(rng.uniform(-0.2, 0.6, 2), first.size // 2)  # a style is timbre, then manner
        return (first + share * (second - first) + rng.normal(0, 0.015, first.shape)).astype(np.float32)


class PiperSpeaker:
    def __init__(self, config: Path, model: Path, rng: np.random.Generator) -> None:
        self._rng, self._phonemes, self._name = rng, Phonemes(rng), model.stem
        add_alignment_output(aligned := onnx.load(model))
        self._voice = piper.PiperVoice(_session(aligned), piper.PiperConfig.from_dict(json.loads(config.read_bytes())))

    def say(self, script: Script) -> SpokenScript:
        rng, config, parts = self._rng, self._voice.config, self._phonemes.of(script)
        if script.language == "zh":
            parts = _respelt(parts, ENGLISH_FOR_MANDARIN | dict.fromkeys("→↗↓↘", ""))
        before, stop, after = ([s for s in part if s in config.phoneme_id_map] for part in parts)
        manner = piper.SynthesisConfig(
            length_scale=rng.uniform(0.75, 1.4), noise_scale=rng.uniform(0.4, 1.0), noise_w_scale=rng.uniform(0.5, 1.1)
        )
        ids = self._voice.phonemes_to_ids(before + stop + after)
        samples, lengths = self._voice.phoneme_ids_to_audio(ids, manner, include_alignments=True)
        # The ids are a start mark and then the phonemes, each followed by a pad.
        span = np.asarray(lengths).cumsum()[[2 * len(before), 2 * len(before + stop)]]
        return utterance(script, self._name, samples, config.sample_rate, span / config.sample_rate)


class EspeakSpeakers:
    """Robotic, but with faults unlike a neural voice's. It reports no timing, so it says stop words alone."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng

    def say(self, script: Script) -> SpokenScript:
        rng = self._rng
        if script.stop:
            script = Script(script.language, "", script.stop, str(rng.choice([".", "!"])))
        voice = f"{rng.choice(ACCENTS)}+{rng.choice(ESPEAK_VARIANTS)}"
        manner = ["-v", voice, "-s", str(rng.integers(110, 200)), "-p", str(rng.integers(25, 80))]
        done = subprocess.run(
            ["espeak-ng", "--stdout", *manner, "".join(script.parts)], capture_output=True, check=True
        )
        samples, rate_hz = soundfile.read(io.BytesIO(done.stdout))
        return utterance(script, "espeak", samples, rate_hz, np.zeros(2))
