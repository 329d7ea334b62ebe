"""Step 2: `python -m training.reflex.train FOLDER PEOPLE` fits the screen and the judge."""

import argparse
import pickle
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from car1_common.settings import Settings, read_settings
from car1_llm.reflex.detector import JUDGE_FILE, SCREEN_FILE
from car1_llm.reflex.features import BANDS, WINDOW_FRAMES, Encoder, levelled
from training.reflex.network import Batch, export, fit, load, network
from training.reflex.people import SPLICED, read_people
from training.reflex.scenes import ExampleMaker
from training.reflex.speakers import HELD_OUT_VOICES, SpokenScript

DEAR_SCENES, CHEAP_SCENES = 6, 1  # for each utterance of Kokoro's many voices, and of the few others
SPLICED_PACE = (1.3, 2.3)
JUMBLED_SCENES = 2000
NOISE_SCENES = 1500
BATCH = 128
SCREEN_BATCHES = 5000
JUDGE_BATCHES = 3000
JUDGE_WINDOWS = 60_000
CANDIDATES = 700_000
NEW_RATE, REFINING_RATE = 3e-3, 6e-4
ENCODED_SHAPE = (512, WINDOW_FRAMES // 4)


class Windows:
    """Every labelled window of many scenes, each known by the index of its last frame."""

    def __init__(self, synthetic: list[SpokenScript], people: list[SpokenScript], rng: np.random.Generator) -> None:
        maker = ExampleMaker([said for said in synthetic + people[::4] if not said.stop_s], rng)
        scenes = [
            maker.around(said.samples, said.stop_s)
            for said in tqdm(synthetic, mininterval=10)
            for _ in range(DEAR_SCENES if said.voice == "kokoro" else CHEAP_SCENES)
        ]
        for said in tqdm(people, mininterval=10):
            scene = maker.around(said.samples, said.stop_s, recorded=True)
            scenes.append(scene.hurried(rng.uniform(*SPLICED_PACE) if said.voice == SPLICED else rng.uniform(1, 1.3)))
        scenes += [maker.jumbled() for _ in range(JUMBLED_SCENES)]
        scenes += [maker.without_words() for _ in range(NOISE_SCENES)]
        self.frames = np.concatenate([scene.frames for scene in scenes])
        self.labels = np.concatenate([scene.labels for scene in scenes])
        self.stops, self.others = np.flatnonzero(self.labels == 1), np.flatnonzero(self.labels == 0)

    def at(self, ends: NDArray[np.intp]) -> NDArray[np.float32]:
        frames = torch.from_numpy(self.frames[ends[:, None] + np.arange(1 - WINDOW_FRAMES, 1)])
        return levelled(frames.float().numpy())  # numpy is slow at half precision


def train_screen(screen: torch.nn.Module, windows: Windows, rate: float, rng: np.random.Generator) -> None:
    def draw_batch() -> Batch:
        ends = np.concatenate([rng.choice(windows.stops, BATCH // 2), rng.choice(windows.others, BATCH // 2)])
        return windows.at(ends), windows.labels[ends]

    fit(screen, draw_batch, SCREEN_BATCHES, rate)


def choose_for_judge(windows: Windows, screen: torch.nn.Module, rng: np.random.Generator) -> NDArray[np.intp]:
    """Encoding is dear, so it is spent on the other sounds that the screen lets by, which are all the judge meets."""
    others = rng.choice(windows.others, CANDIDATES, replace=False)
    with torch.no_grad():
        parts = [screen(torch.from_numpy(windows.at(ends))) for ends in np.array_split(others, CANDIDATES // BATCH)]
    weights = torch.sigmoid(torch.cat(parts).double() + 1).numpy() + 0.01
    count = int(JUDGE_WINDOWS * 0.72)
    others = rng.choice(others, count, replace=False, p=weights / weights.sum())
    return np.concatenate([others, rng.choice(windows.stops, JUDGE_WINDOWS - count, replace=False)])


def encode(windows: Windows, ends: NDArray[np.intp], encoder: Encoder) -> NDArray[np.float16]:
    parts = tqdm(np.array_split(ends, len(ends) // 8), mininterval=10)
    return np.concatenate([encoder(windows.at(part)).astype(np.float16) for part in parts])


def train_judge(
    judge: torch.nn.Module,
    encoded: NDArray[np.float16],
    labels: NDArray[np.int8],
    rate: float,
    rng: np.random.Generator,
) -> None:
    def draw_batch() -> Batch:
        chosen = rng.integers(len(labels), size=BATCH)
        return encoded[chosen], labels[chosen]

    fit(judge, draw_batch, JUDGE_BATCHES, rate)


def read_utterances(folder: Path) -> list[SpokenScript]:
    said = [utterance for path in sorted(folder.glob("*.speech")) for utterance in pickle.loads(path.read_bytes())]
    return [utterance for utterance in said if utterance.voice not in HELD_OUT_VOICES]


def networks(refine: bool) -> tuple[torch.nn.Sequential, torch.nn.Sequential]:
    screen = network(BANDS, WINDOW_FRAMES, width=48, dropout=0.05)
    judge = network(*ENCODED_SHAPE, width=64, dropout=0.2)
    if refine:
        load(screen, SCREEN_FILE)
        load(judge, JUDGE_FILE)
    return screen, judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what training.reflex.synthesise wrote")
    parser.add_argument("people", type=Path, help="recordings, laid out as in docs/speaking.md")
    parser.add_argument("--refine", action="store_true", help="start from the shipped networks")
    arguments, settings, rng = parser.parse_args(), read_settings(Settings, {}), np.random.default_rng(0)
    torch.manual_seed(0)
    windows = Windows(read_utterances(arguments.folder), read_people(arguments.people, rng), rng)
    (screen, judge), rate = networks(arguments.refine), REFINING_RATE if arguments.refine else NEW_RATE
    train_screen(screen, windows, rate, rng)
    ends = choose_for_judge(windows, screen, rng)
    train_judge(judge, encode(windows, ends, Encoder(settings)), windows.labels[ends], rate, rng)
    export(screen, (BANDS, WINDOW_FRAMES), SCREEN_FILE)
    export(judge, ENCODED_SHAPE, JUDGE_FILE)


if __name__ == "__main__":
    main()
