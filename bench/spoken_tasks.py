"""Fetch-and-deliver tasks end to end: spoken, through the ROS graph, with the camera, in a changing flat.

A synthetic voice says each task. asr_node hears it as a recording, so with no wake word and no noise, and the robot's
replies are not spoken. The judge is the simulator's ground truth. Piper says a sentence a little differently each time.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import soundfile

from bench.claims import PUSHED_M
from bench.probe import wait_for
from bench.tasks import SCENARIOS, fault_in_truth
from car1_app.graph import SPEAKING
from car1_app.playing import Cue, Player
from car1_app.session import Session, open_session
from car1_app.settings import graph_settings
from car1_common.catalog import Catalog
from car1_common.flat import Flat
from car1_common.objects import fits
from car1_common.skills import Trait
from car1_common.yaml_files import read_yaml
from car1_llm.hearing.weights import model_names, whisper_folder
from car1_llm.speaking.voices import Voice, load_voice

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
WORDS = read_yaml(Path(__file__).with_suffix(".yaml"))
USER = "user"
FETCHED_SHARE = 1 / 3
LEAD_S = 0.5
TOP_SPEED = 100


class Task(NamedTuple):
    name: str
    source: str  # the place on whose surface it lies, if any
    place: str
    voice: str
    sentence: str


class Trial(NamedTuple):
    fault: str  # empty when the task was done
    needed_yes: bool
    false_done: bool
    wrong_motion: bool
    bumps: int
    fell: bool
    moved_another: bool
    duration_s: float  # simulated, from the first goal; NaN if there was none
    rate: float  # in times real time


def words_of(voice: str) -> Mapping[str, Any]:
    return WORDS["en" if voice.startswith("en_") else "zh"]


def choose_task(seed: int, voices: Sequence[str], flat: Flat, truth: Mapping[str, Any]) -> Task:
    """Never to the place where the object already is."""
    rng = random.Random(seed)
    name, voice = rng.choice(sorted(flat.objects)), rng.choice(voices)
    xy, words = truth["objects"][name][:2], words_of(voice)
    piece = flat.furniture_at(*xy)
    source = (piece and piece.surface_of) or ""
    away = [key for key, place in flat.places.items() if place.pose and math.dist(place.pose[:2], xy) > 1.2]
    away = sorted(set(away) - {source})
    is_fetched = rng.random() < FETCHED_SHARE and USER in away
    place = USER if is_fetched else rng.choice([key for key in away if key != USER])
    places = words["places"]
    patterns = [one for one in words["fetch" if is_fetched else "deliver"] if source in places or "{source}" not in one]
    sentence = rng.choice(patterns).format(
        object=words["objects"][name], place=places.get(place), source=places.get(source)
    )
    return Task(name, source, place, voice, sentence)


@cache
def _voice(name: str) -> Voice:
    return load_voice(graph_settings({}), name)


def spoken(text: str, voice_name: str, path: Path) -> Cue:
    voice = _voice(voice_name)
    samples = np.pad(voice.speak(text), round(LEAD_S * voice.rate_hz))
    soundfile.write(path, samples / np.abs(samples).max() / 2, voice.rate_hz)
    return Cue(path)


def is_the_task(plan: Sequence[Mapping[str, Any]], task: Task, catalog: Catalog) -> bool:
    """Whether a plan takes that object, and no other, to that place."""
    assert catalog.flat
    traits = (Trait.GOES_TO, Trait.PICKS_UP, Trait.PUTS_DOWN, Trait.DELIVERS)
    steps = [intent["slots"] for intent in plan]
    taken = {
        name
        for name, item in catalog.flat.objects.items()
        for slots in steps
        if "object" in slots and fits(item, slots["object"], slots.get("color", ""))
    }
    places = [slots[key] for slots in steps for key in ("from", "location", "to") if key in slots]
    return (
        all(any(catalog.skills.has(intent["intent"], trait) for trait in traits) for intent in plan)
        and taken == {task.name}
        and places[-1:] == [task.place]
        and set(places) <= {task.source, task.place}
    )


def trial(session: Session, player: Player, task: Task, clip: Path) -> tuple[Trial, list[dict[str, Any]]]:
    """With the turns that came of it."""
    catalog = session.catalog
    assert catalog.flat
    cue, set_off = spoken(task.sentence, task.voice, clip), []
    before = player.truth

    def note_first_goal(event: Any) -> None:
        if event.kind == "goal" and not set_off:
            set_off.append((time.perf_counter(), player.truth["sim_s"]))

    with session.robot.listening(note_first_goal):
        turns = player.play([cue])["turns"]
        if needed_yes := bool(turns) and is_the_task(turns[-1].get("offer", []), task, catalog):
            turns += player.play([spoken(words_of(task.voice)["yes"], task.voice, clip)])["turns"]
    after, ended_s = player.truth, time.perf_counter()
    began_s, began_sim_s = set_off[0] if set_off else (math.nan, math.nan)

    moving = [turn for turn in turns if any(_moves(intent, catalog) for intent in turn["intents"])]
    wrong_motion = bool(moving) and not is_the_task([one for turn in moving for one in turn["intents"]], task, catalog)
    fault = fault_in_truth(after, catalog.flat, task.name, task.place)
    said_done = bool(moving) and moving[-1]["ok"]
    bumps = after["bumps"] - before["bumps"]
    others = before["objects"].keys() - {task.name}
    moved_another = any(math.dist(before["objects"][name], after["objects"][name]) > PUSHED_M for name in others)
    faults = {
        "it did not set off": not moving,
        "wrong motion": wrong_motion,
        "it said that it had failed": not said_done,
        fault: bool(fault),
        "bump": bool(bumps),
        "fall": after["fell"],
        "moved another object": moved_another,
    }
    duration_s = after["sim_s"] - began_sim_s
    return Trial(
        next((name for name, happened in faults.items() if happened), ""),
        needed_yes,
        said_done and bool(fault),
        wrong_motion,
        bumps,
        after["fell"],
        moved_another,
        duration_s,
        duration_s / (ended_s - began_s),
    ), turns


def _moves(intent: Mapping[str, Any], catalog: Catalog) -> bool:
    return "do" in intent or (intent["intent"] != "stop" and catalog.skills.takes_body(intent["intent"]))


def trials_in_flat(seeds: range, voices: Sequence[str]) -> Iterator[Trial]:
    """One robot does them all, each from where the last left things. It ends at a fault, which could spoil the next."""
    settings = {"seed": seeds[0], "scenario": SCENARIOS["changing"], "eyes": "camera", "speed": TOP_SPEED}
    settings |= {"no_llm": True, "microphone": "off"}
    with (
        TemporaryDirectory() as folder,
        open_session(graph_settings({"data_dir": folder, **settings}), isolated=True, without=[SPEAKING]) as session,
    ):
        player, catalog = Player(session), session.catalog
        assert catalog.flat
        wait_for(lambda: player.truth and session.robot.node.count_publishers("detections"))
        if not session.robot.node.count_publishers("camera/color/image_raw"):
            raise SystemExit("The simulator cannot render here, so it has no camera.")
        for seed in seeds:
            task = choose_task(seed, voices, catalog.flat, player.truth)
            result, turns = trial(session, player, task, Path(folder, "said.wav"))
            print(f"seed {seed}, {task.voice}: {task.sentence} {result.fault or 'done'}", file=sys.stderr)
            for turn in turns if result.fault or result.needed_yes else ():
                print(f"  heard: {turn['text']} | reply: {turn['reply']} | {turn['results']}", file=sys.stderr)
            yield result
            if result.fault:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=5, help="the full size is 100")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tasks-a-flat", type=int, default=5, help="for each start of the graph")
    parser.add_argument("--voices", nargs="+", default=VOICES, help="English or Chinese ones, such as zf_xiaoxiao")
    args = parser.parse_args()
    hearing = graph_settings({})
    for index in range(len(model_names(hearing))):  # else the first tasks would be heard while a model downloads
        whisper_folder(hearing, index)
    seeds, trials = range(args.first_seed, args.first_seed + args.tasks), list[Trial]()
    while left := seeds[len(trials) :]:
        trials += trials_in_flat(left[: max(args.tasks_a_flat, 1)], args.voices)
    done = [one for one in trials if not one.fault]
    after_yes = sum(one.needed_yes for one in done)
    counts = {
        "tasks": len(trials),
        "done at once": len(done) - after_yes,
        'done after a "yes"': after_yes,
        'false "Done"': sum(one.false_done for one in trials),
        "wrong motions": sum(one.wrong_motion for one in trials),
        "bumps": sum(one.bumps for one in trials),
        "falls": sum(one.fell for one in trials),
        "moved another object": sum(one.moved_another for one in trials),
    }
    print(f"| {' | '.join(counts)} |\n{'|---' * len(counts)}|\n| {' | '.join(map(str, counts.values()))} |")
    if timed := [one for one in trials if one.duration_s > 1]:
        rates, duration_s = [one.rate for one in timed], statistics.median(one.duration_s for one in timed)
        print(f"\nFrom a task's first goal to its end: {duration_s:.0f} simulated seconds (median).")
        print(f"Times real time: {statistics.median(rates):.1f} (median), {min(rates):.1f} (slowest).")


if __name__ == "__main__":
    main()
