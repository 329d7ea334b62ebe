"""The robot's own replies, fed back through made-up rooms into the whole listening path. No figure is wall time.

The robot counts as awake and walking throughout, and never pauses when talked over, which is the harder case.
"""

import argparse
import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bench.rooms import DRIFTING, ROOMS, Room
from bench.stop_words import BLOCK, Samples, read_folder
from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_common.settings import read_settings
from car1_llm.hearing.live_sources import LiveAudioSources
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.speech_models import Heard, SpeechModels
from car1_llm.hearing.wake_state import WakeState
from car1_llm.hearing.work_thread import WorkThread
from car1_llm.mel import RATE_HZ
from car1_llm.speaking import playlist
from car1_llm.speaking.phrases import phrases_of
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.synthesiser import Synthesiser

# Each reply is two of these. Any of them would move or stop the robot if it obeyed itself.
CLAUSES = {
    "en": ("Stop.", "Go to the kitchen.", "I heard stop.", "Turn left.", "Walk forward one meter.", "Please stop now.",
           "Bring me the red box.", "Say continue to go on."),
    "zh": ("停下。", "去厨房。", "我听到了停。", "向左转。", "向前走一米。", "别动。",
           "把红色的盒子拿过来。", "说继续，我就接着做。"),
}  # fmt: skip
GAP_S = 1.5
USER_LEVEL = 0.05  # while speaking; at full volume the echoes are 0.02 to 0.08
USER_AFTER_S = 0.6

T = TypeVar("T")
Reply = list[tuple[str, NDArray[np.int16]]]


class AtOnce(WorkThread):
    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(work())
        return future


class Tally(Counter[str]):
    """Counts what the listening path asks of the rest of the robot."""

    def brake(self) -> None:
        self["stops"] += 1

    def go_on(self, epoch: int) -> None:
        self["stops"] -= 1

    def signal(self, name: str, on: bool) -> None:
        self["pauses"] += name == "hush" and not on

    def utter(self, utterance_id: str, heard: Heard, sender: str, epoch: int) -> None:
        self["utterances"] += 1

    def say(self, language: str, key: str, **values: str) -> None:
        self["utterances"] += 1

    def notify(self, text: str) -> None:
        if text != notice("dropped_over_own_voice"):
            raise Car1Error(text)


def make_replies(languages: Sequence[str], count: int, gain: float) -> list[Reply]:
    speak = Synthesiser(read_settings(SpeakingSettings, {})).speak
    pairs = [(name, " ".join(pair)) for name in languages for pair in itertools.permutations(CLAUSES[name], 2)]
    chosen = np.resize(np.random.default_rng(0).permutation(len(pairs)), count)
    phrases = (phrases_of(text, name) for name, text in (pairs[index] for index in chosen))
    return [[(phrase.text, (speak(phrase) * gain).astype(np.int16)) for phrase in reply] for reply in phrases]


def converse(
    speech_models: SpeechModels, room: Room, replies: Sequence[Reply], user: Sequence[Samples], reference: bool
) -> list[Tally]:
    """What came of each reply. The canceller starts out knowing nothing of the room."""
    rng, tally, now_s = np.random.default_rng(0), Tally(), 0.0
    hearing = LiveAudioSources(speech_models, WakeState(follow_up_s=1e9, push_to_talk=False), tally, AtOnce())
    hearing.wake_state.woke(now_s)
    hearing.moving = True
    hearing.feed("microphone", np.zeros(0, np.float32), now_s, now_s)
    tallies = []
    for clauses, word in itertools.zip_longest(replies, user):
        played = np.zeros(0, np.int16)
        for text, samples in clauses:
            if reference:
                hearing.robot_speaks(samples, playlist.RATE_HZ, now_s + len(played) / playlist.RATE_HZ, text)
            played = np.concatenate([played, samples])
        heard = room.echo(np.pad(played, (0, int(GAP_S * playlist.RATE_HZ))), playlist.RATE_HZ, rng)
        if word is not None:
            spoken = word[np.abs(word) > 0.05 * np.abs(word).max()]
            heard[int(USER_AFTER_S * RATE_HZ) :][: len(word)] += word * USER_LEVEL / spoken.std()
        for block in heard[: len(heard) // BLOCK * BLOCK].reshape(-1, BLOCK):
            now_s += BLOCK / RATE_HZ
            hearing.feed("microphone", block, now_s + rng.uniform(0, 0.02), now_s)
        tallies.append(tally.copy())
        tally.clear()
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=20, help="over all rooms; 100 is the full size")
    parser.add_argument("--languages", nargs="+", choices=CLAUSES, default=list(CLAUSES))
    parser.add_argument("--stops", type=Path, help="a folder of WAV files of stop words, to say over the robot")
    parser.add_argument("--loud", action="store_true", help="at the volume of a robot that stands")
    args = parser.parse_args()
    settings = read_settings(HearingSettings, {})
    speech_models = SpeechModels(settings, load_catalog(settings))
    replies = make_replies(args.languages, args.replies, 1 if args.loud else playlist.MOVING_GAIN)

    def report(name: str, room: Room, own: Sequence[Reply], user: Sequence[Samples] = (), aec: bool = True) -> None:
        tallies = converse(speech_models, room, own, user, aec)
        counts = (sum(bool(tally[what]) for tally in tallies) for what in ("stops", "utterances", "pauses"))
        where = f"{room.delay_s * 1000:.0f} ms, {room.reverberation_s} s, {room.gain}, {room.drift * 1e6:.0f} ppm"
        print(f"| {name} | {where} | {len(own)} | {' | '.join(map(str, counts))} |", flush=True)

    print("| sound | delay, reverberation, gain, drift | replies | with a stop | with an utterance | with a pause |")
    print("|---|---|---|---|---|---|")
    report("own voice, canceller off", ROOMS[1], replies[:4], aec=False)
    rooms, words = (*ROOMS, DRIFTING), read_folder(args.stops) if args.stops else []
    for index, room in enumerate(rooms):
        report("own voice", room, replies[index :: len(rooms)])
    for index, room in enumerate(rooms if words else ()):
        own = replies[index :: len(rooms)][: len(words) // len(rooms)]
        report("a person's stop over it", room, own, words[index :: len(rooms)][: len(own)])


if __name__ == "__main__":
    main()
