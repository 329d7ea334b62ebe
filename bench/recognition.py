"""Recognition beside faster-whisper's stock transcribe(), on the same model and one thread, timed in CPU time."""

import argparse
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel

from car1_app.cases import Case
from car1_app.evaluate import verdict
from car1_common.catalog import load_catalog
from car1_common.settings import read_settings
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import read_audio
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.speech_models import SpeechModels
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import LEAD_IN_FRAMES, LEAD_OUT_FRAMES
from car1_llm.hearing.vad import FRAME_S
from car1_llm.hearing.weights import model_names, whisper_folder
from car1_llm.mel import RATE_HZ, Samples

CASES_FILE = Path(__file__).parents[1] / "test/hearing/clips/clips.jsonl"
NOISE_DB = 10


@dataclass(frozen=True)
class Clip:
    case: Case
    samples: Samples
    speech_s: tuple[float, float]

    @property
    def speech(self) -> Samples:
        """What the turn detector would cut out."""
        start_s, end_s = self.speech_s[0] - LEAD_IN_FRAMES * FRAME_S, self.speech_s[1] + LEAD_OUT_FRAMES * FRAME_S
        return self.samples[max(0, round(start_s * RATE_HZ)) : round(end_s * RATE_HZ)]


def read_clips(path: Path) -> list[Clip]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Clip(Case.model_validate(row), read_audio(path.parent / row["file"]), row["speech_s"]) for row in rows]


def in_noise(clips: Sequence[Clip], noises: Sequence[Samples]) -> Iterator[Clip]:
    rng = np.random.default_rng(0)
    for index, clip in enumerate(clips):
        noise = noises[index % len(noises)]
        noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(clip.samples))
        level = clip.samples[round(clip.speech_s[0] * RATE_HZ) : round(clip.speech_s[1] * RATE_HZ)].std()
        yield replace(clip, samples=clip.samples + noise * np.float32(level / noise.std() * 10 ** (-NOISE_DB / 20)))


def stock(model: WhisperModel, clip: Clip) -> Transcript:
    return Transcript("".join(segment.text for segment in model.transcribe(clip.speech)[0]))


def ours(speech_models: SpeechModels, clip: Clip) -> Transcript:
    return speech_models.recognise(clip.speech, addressed=True)


def ways(settings: HearingSettings, with_stock: bool) -> Iterator[tuple[str, Callable[[Clip], Transcript]]]:
    yield "typed", lambda clip: Transcript(clip.case.text)
    names = model_names(settings) if with_stock else []
    for index, name in enumerate(names):
        yield f"stock, {name}", partial(stock, WhisperModel(str(whisper_folder(settings, index)), cpu_threads=1))
    for chosen in dict.fromkeys([*names, settings.asr_model]):
        speech_models = SpeechModels(settings.model_copy(update={"asr_model": chosen}), load_catalog(settings))
        speech_models.prepare()
        yield f"car1, {chosen}", partial(ours, speech_models)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES_FILE, help="clips, listed as in the default")
    parser.add_argument("--asr-model", help="as for car1")
    parser.add_argument("--clips", type=int, default=8, help="how many to hear; 0 for all")
    parser.add_argument("--noise", type=Path, nargs="+", help=f"recordings to mix in at {NOISE_DB} dB")
    parser.add_argument("--no-stock", action="store_true", help="only the chosen setting")
    arguments = parser.parse_args()
    settings = read_settings(HearingSettings, {"asr_model": arguments.asr_model, "asr_threads": 1})
    catalog = load_catalog(settings)
    dialogue = Dialogue(catalog, None)
    clips = [clip for clip in read_clips(arguments.cases) if clip.case.group != "wake word"][: arguments.clips or None]
    if arguments.noise:
        clips = list(in_noise(clips, list(map(read_audio, arguments.noise))))

    print(f"| {len(clips)} sentences | right | wrong | median, ms | p95, ms |\n|---|---|---|---|---|")
    for name, hear in ways(settings, not arguments.no_stock):
        verdicts, took_ms = [], []
        for clip in clips:
            began_s = time.process_time()
            heard = hear(clip)
            took_ms.append(1000 * (time.process_time() - began_s))
            intents = dialogue.peek(heard.text, doubt=heard.doubt).intents
            verdicts.append(verdict(clip.case.intents, intents, catalog.skills))
        median_ms, p95_ms = np.percentile(took_ms, (50, 95))
        print(f"| {name} | {verdicts.count('right')} | {verdicts.count('wrong')} | {median_ms:.0f} | {p95_ms:.0f} |")


if __name__ == "__main__":
    main()
