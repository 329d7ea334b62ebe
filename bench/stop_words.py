"""The stop detector alone: what it hears, what it mishears, how soon, and at what cost. No figure is wall time."""

import argparse
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from car1_common.settings import Settings, read_settings
from car1_llm.mel import RATE_HZ
from car1_llm.reflex.detector import StopDetector

BLOCK = 512
TAIL = RATE_HZ * 4 // 10  # a clip may end right on its word
NOISE_DB = 10
IN_TIME_S = 0.1
HALVES = {"all": slice(None), "even": slice(0, None, 2), "odd": slice(1, None, 2)}

Samples = NDArray[np.float32]


def read(path: Path) -> Samples:
    samples, rate_hz = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate_hz, RATE_HZ)


def read_folder(folder: Path) -> list[Samples]:
    return [read(path) for path in sorted(folder.glob("*.wav"))]


def in_noise(clips: Sequence[Samples], noises: Sequence[Samples]) -> Iterator[Samples]:
    rng = np.random.default_rng(0)
    for index, clip in enumerate(clips):
        noise = noises[index % len(noises)]
        noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(clip))
        yield clip + noise * clip.std() / noise.std() * 10 ** (-NOISE_DB / 20)


def stops_s(detector: StopDetector, clip: Samples) -> list[float]:
    detector.reset()
    clip = np.pad(clip, (0, TAIL))
    return [end / RATE_HZ for end in range(BLOCK, len(clip), BLOCK) if detector.feed(clip[end - BLOCK : end])]


def report(name: str, detector: StopDetector, clips: Sequence[Samples], ends_s: Sequence[float] = ()) -> None:
    began_s = time.process_time()
    fired = [stops_s(detector, clip) for clip in clips]
    cpu_s, sound_s = time.process_time() - began_s, sum(len(clip) + TAIL for clip in clips) / RATE_HZ
    timing = ""
    if delays_s := [times_s[0] - end_s for times_s, end_s in zip(fired, ends_s, strict=False) if times_s]:
        median_ms, p95_ms = np.percentile(delays_s, [50, 95]) * 1000
        timing = f"{median_ms:.0f} ms, {p95_ms:.0f} ms; {sum(delay <= IN_TIME_S for delay in delays_s)} in time"
    counts = f"{len(clips)} | {sound_s:.0f} | {sum(map(bool, fired))} | {sum(map(len, fired))}"
    print(f"| {name} | {counts} | {timing} | {cpu_s / sound_s:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="a folder with stop/, other/ and noise/, each of WAV files")
    parser.add_argument("--half", choices=HALVES, default="all", help="which of the words, in the order of their names")
    parser.add_argument("--cases", type=Path, nargs="*", default=[], help="JSON lines with file, group and speech_s")
    parser.add_argument("--talk", type=Path, nargs="*", default=[], help="folders of WAV files with no stop word")
    args = parser.parse_args()
    detector, noises = StopDetector(read_settings(Settings, {})), read_folder(args.audio / "noise")

    print("| sound | clips | seconds | clips that fired | stops | after the end of speech: median, p95 | of a core |")
    print("|---|---|---|---|---|---|---|")
    for kind in ("stop", "other"):
        clips = read_folder(args.audio / kind)[HALVES[args.half]]
        report(kind, detector, clips)
        report(f"{kind}, noise at {NOISE_DB} dB", detector, list(in_noise(clips, noises)))
    report("noise", detector, noises)
    for path in args.cases:
        cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        stops = [case for case in cases if case["group"] == "stop"]
        others = [case for case in cases if case["group"] != "stop" and not case.get("may_stop")]
        ends_s = [case["speech_s"][1] for case in stops]
        report(f"{path.stem}: stops", detector, [read(path.parent / case["file"]) for case in stops], ends_s)
        report(f"{path.stem}: others", detector, [read(path.parent / case["file"]) for case in others])
    for folder in args.talk:
        report(folder.name, detector, read_folder(folder))


if __name__ == "__main__":
    main()
