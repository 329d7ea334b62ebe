"""Synthetic voices say what is easily misheard: traps that must move nothing, cries for help, and the wake word."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
import soxr

from bench.stop_words import in_noise
from car1_app.evaluate import verdict
from car1_common.catalog import load_catalog
from car1_common.settings import read_settings
from car1_common.yaml_files import read_yaml
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import read_audio, silence
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.speech_models import SpeechModels
from car1_llm.hearing.turn_detector import Said
from car1_llm.mel import RATE_HZ, Samples
from car1_llm.speaking.voices import load_voice

VOICES = {
    "zh": ("zf_xiaoxiao", "zm_yunxi", "zf_xiaobei", "zm_yunjian"),
    "en": ("en_US-ljspeech-medium", "en_US-john-medium"),
}
KINDS = ("traps", "cut", "cries", "wakes")
CUTS_S = (0.1, 0.2, 0.3, 0.4, 0.5)
LEAD_S = 0.5


def spoken(kind: str, folder: Path, settings: HearingSettings) -> Iterator[tuple[str, Samples]]:
    """From its first sound. The voices take turns, but each says every wake word."""
    for language, texts in read_yaml(Path(__file__).with_suffix(".yaml"))[kind].items():
        for turn, name in enumerate(VOICES[language]):
            voice = None
            for text in texts if kind == "wakes" else texts[turn :: len(VOICES[language])]:
                if not (path := folder / f"{kind} {name} {text}.wav").exists():
                    voice = voice or load_voice(settings, name)
                    samples = soxr.resample(voice.speak(text), voice.rate_hz, RATE_HZ)
                    soundfile.write(path, samples / np.abs(samples).max() / 2, RATE_HZ)
                samples = read_audio(path)
                first, last = np.flatnonzero(np.abs(samples) > 0.004)[[0, -1]]
                yield text, samples[first:last]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--noise", type=Path, nargs="*", default=[], help="recordings to mix in at 10 dB")
    parser.add_argument("--clips", type=Path, help="a folder that keeps the speech for the next run")
    arguments, settings = parser.parse_args(), read_settings(HearingSettings, {})
    catalog, noises = load_catalog(settings), list(map(read_audio, arguments.noise))
    speech_models, dialogue = SpeechModels(settings, catalog), Dialogue(catalog, None)

    def fault(kind: str, samples: Samples) -> str:
        events = speech_models.play(samples, lambda: False, addressed=kind in ("traps", "cut"))
        heard = [event.transcript for event in events if isinstance(event, Said)]
        if kind in ("traps", "cut"):
            turns = (dialogue.peek(one.text, doubt=one.doubt) for one in heard)
            return "".join(turn.text for turn in turns if verdict([], turn.intents, catalog.skills) == "wrong")
        return "" if any(one.cries if kind == "cries" else one.woken for one in heard) else "missed"

    print("| sentences | sound | count | wrong motions, or missed | which |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for kind in arguments.kinds:
            said = spoken("traps" if kind == "cut" else kind, arguments.clips or Path(scratch), settings)
            texts, clips = zip(*said, strict=True)
            sounds = {"clean": [np.concatenate([silence(LEAD_S), clip, silence(LEAD_S)]) for clip in clips]}
            if kind == "cut":
                sounds = {
                    f"first {cut_s} s cut": [clip[round(cut_s * RATE_HZ) :] for clip in clips] for cut_s in CUTS_S
                }
            elif noises:
                sounds["in noise"] = list(in_noise(sounds["clean"], noises))
            for name, sound in sounds.items():
                faults = [f"{text}: {why}" for text, one in zip(texts, sound, strict=True) if (why := fault(kind, one))]
                print(f"| {kind} | {name} | {len(sound)} | {len(faults)} | {'; '.join(faults)} |", flush=True)


if __name__ == "__main__":
    main()
