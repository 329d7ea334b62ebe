"""Recordings of people, from public sets whose licences allow training. docs/speaking.md lists and credits them."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pypinyin import Style, lazy_pinyin

from car1_llm.hearing.audio import read_audio
from car1_llm.mel import RATE_HZ, Samples
from training.reflex.scripts import Script, read_phrases, stop_words
from training.reflex.speakers import SpokenScript, utterance

HELD_OUT_ONE_IN = 3
STOP_REPEATS, SOUND_ALIKE_REPEATS = 20, 16
SPLICED_STOPS, SPLICED_TALK, SINGLE_WORDS = 500, 2000, 2000
WORDS, SPLICED = "words", "spliced"  # voices: dictionary words are slow, and are hurried when they make a sentence


def is_held_out(speaker: str) -> bool:
    """Never trained on, so that it can be measured on."""
    return zlib.crc32(speaker.encode()) % HELD_OUT_ONE_IN == 0


def read_people(folder: Path, rng: np.random.Generator) -> list[SpokenScript]:
    return [
        *_speechocean(folder / "speechocean762"),
        *_librispeech(folder / "librispeech"),
        *_speech_commands(folder / "speech_commands"),
        *_mandarin(folder / "audio-cmn", rng),
    ]


def _spoken(samples: Samples, voice: str, stop: str = "") -> SpokenScript:
    """A stop is all of its recording."""
    return utterance(Script("", "", stop, ""), voice, samples, RATE_HZ, np.zeros(2))


def _speechocean(folder: Path) -> Iterator[SpokenScript]:
    for line in (folder / "train/text").read_text(encoding="utf-8").splitlines():
        name, text = line.lower().split("\t")
        if not (is_held_out(name[1:5]) or any(stop in text for stop in stop_words("en"))):
            yield _spoken(read_audio(folder / f"WAVE/SPEAKER{name[1:5]}/{name}.WAV"), "talk")


def _librispeech(folder: Path) -> Iterator[SpokenScript]:
    paths = (path for path in sorted(folder.glob("*.flac")) if not is_held_out(path.name.partition("-")[0]))
    return (_spoken(read_audio(path), "talk") for path in paths)


def _speech_commands(folder: Path) -> Iterator[SpokenScript]:
    for path in sorted([*folder.glob("stop/*.wav"), *folder.glob("other/*.wav")]):
        word, speaker, *_ = path.stem.split("_")
        if not is_held_out(speaker):
            yield from [_spoken(read_audio(path), WORDS, word * (word == "stop"))] * STOP_REPEATS


def _syllables(text: str) -> list[str]:
    return lazy_pinyin(text, Style.TONE3)


def _mandarin(folder: Path, rng: np.random.Generator) -> Iterator[SpokenScript]:
    """One speaker says words and another syllables. Either's are also joined into stops, and into nonsense."""
    words, syllables = (
        {path.stem[4:]: path for path in sorted(folder.glob(f"{part}/*.mp3"))} for part in ("hsk", "syllabs")
    )
    stops = stop_words("zh")
    stop_sounds = ["".join(_syllables(stop)) for stop in stops]
    # The sound cannot tell 庭 from 停, so a word with either is no example of anything.
    plain = {
        name: path
        for name, path in (words | syllables).items()
        if not any(sound in "".join(_syllables(name)) for sound in stop_sounds)
    }
    alike = re.compile("|".join(re.sub(r"\d", r"\\d", sound) for sound in stop_sounds))
    near = set(read_phrases()["zh"]["near"])
    sounds: dict[Path, Samples] = {}

    def joined(paths: list[Path]) -> Samples:
        for path in paths:
            if path not in sounds:
                samples = read_audio(path)
                first, last = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())[[0, -1]]
                sounds[path] = samples[max(0, first - RATE_HZ // 100) : last]
        return np.concatenate([sounds[path] for path in paths])

    for name, path in plain.items():
        if name in near or alike.search("".join(_syllables(name))):
            yield from [_spoken(joined([path]), WORDS)] * SOUND_ALIKE_REPEATS * (4 if len(_syllables(name)) == 1 else 1)
    for path in rng.choice(list(plain.values()), SINGLE_WORDS, replace=False):
        yield _spoken(joined([path]), WORDS)
    by_speaker = [[path for name, path in plain.items() if name in said] for said in (words, words, syllables)]
    for _ in range(SPLICED_TALK):
        paths = by_speaker[rng.integers(len(by_speaker))]
        yield _spoken(joined([paths[index] for index in rng.integers(len(paths), size=rng.integers(2, 5))]), SPLICED)

    whole = [[words[stop]] for stop in stops if stop in words] + [[syllables[stop_sounds[0]]]]
    for paths in whole:
        yield from [_spoken(joined(paths), WORDS, "stop")] * STOP_REPEATS * 4
    pieces = [[words.get(letter) for letter in stop] for stop in stops]
    pieces += [[syllables.get(syllable) for syllable in _syllables(stop)] for stop in stops]
    pieces = [paths for paths in pieces if all(paths)]
    for index in rng.integers(len(pieces), size=SPLICED_STOPS):
        yield _spoken(joined(pieces[index]), SPLICED, "stop")
