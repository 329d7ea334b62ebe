"""How soon the running graph answers to sound that is played into it at its real pace, simulator included."""

import argparse
import json
import math
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from car1.msg import Audio, Speech, SpokenAudio
from faster_whisper import WhisperModel
from faster_whisper.vad import VadOptions, get_vad_model
from geometry_msgs.msg import Twist
from std_msgs.msg import String

from bench.recognition import CASES_FILE, Clip, read_clips
from car1_app.session import Session, open_session
from car1_app.settings import graph_settings
from car1_common.ros.node import LATCHED
from car1_llm.hearing.audio import RATE_HZ, Samples
from car1_llm.hearing.vad import FRAME
from car1_llm.hearing.weights import whisper_folder

BLOCK = RATE_HZ // 50
LOADING_S = 900  # the models may have to download
CRUISE_MPS = 0.5
STANDING_MPS = 0.03
SILERO_SILENCE_S = 0.1  # the default of Silero's own streaming VADIterator
LONG_REPLY = "I can walk to any room of this flat and pick up small things and bring them back to you when you ask"
SLOWING = "start of speech to slowing"
BRAKING = "end of the stop word to braking"
TRAVEL = 'travel from the start of "stop" to a stand, at 0.5 m/s'
MOTION = "end of a command to first motion"
SILENCING = "speech over the robot to its silence, less the sound card's buffer"


class Room:
    """Plays sound to the robot, and logs with wall times what the robot does."""

    def __init__(self, session: Session) -> None:
        self.robot, node = session.robot, session.robot.node
        self.log: dict[str, list[tuple[float, Any]]] = defaultdict(list)
        self._audio, self.speech = node.create_publisher(Audio, "audio", 50), node.create_publisher(Speech, "say", 1)
        self._hiss = np.random.default_rng(0)
        self._played_s = time.time()
        node.create_subscription(Twist, "cmd_vel", self._logger("speed", _commanded_speed), 50)
        node.create_subscription(String, "truth", self._logger("pose", lambda got: json.loads(got.data)["pose"]), 50)
        node.create_subscription(String, "hearing_state", self._logger("state", lambda got: got.data), LATCHED)
        node.create_subscription(SpokenAudio, "spoken", self._logger("spoken", lambda got: len(got.samples)), 10)
        self.wait_for(lambda: self.latest("state") in ("asleep", "failed"), LOADING_S)
        if self.latest("state") != "asleep":
            raise SystemExit(f"Hearing is {self.latest('state')}.")

    def _logger(self, name: str, read: Callable[[Any], Any]) -> Callable[[Any], None]:
        return lambda message: self.log[name].append((time.time(), read(message)))

    def latest(self, name: str) -> Any:
        return self.log[name][-1][1] if self.log[name] else None

    def first_s(self, name: str, after_s: float, test: Callable[[Any], bool]) -> float:
        return next((at_s for at_s, value in self.log[name] if at_s >= after_s and test(value)), math.inf)

    def position(self, at_s: float) -> tuple[float, float]:
        pose = next(pose for logged_s, pose in reversed(self.log["pose"]) if logged_s <= at_s)
        return pose["x"], pose["y"]

    def play(self, samples: Samples, addressed: bool = False) -> float:
        """Each block is sent when a microphone would have finished capturing it. Returns when the sound began."""
        began_s = self._played_s = max(self._played_s, time.time() - BLOCK / RATE_HZ)
        for first in range(0, len(samples), BLOCK):
            block = samples[first : first + BLOCK]
            self._played_s += len(block) / RATE_HZ
            time.sleep(max(0, self._played_s - time.time()))
            self._audio.publish(
                Audio(sample_rate_hz=RATE_HZ, channels=1, encoding="f32", data=block.tobytes(), addressed=addressed)
            )
        return began_s

    def play_speech(self, clip: Clip, addressed: bool) -> tuple[float, float]:
        """The wall times at which the speech began and ended."""
        start_s, end_s = clip.speech_s
        began_s = self.play(clip.samples[round(start_s * RATE_HZ) : round((end_s + 0.1) * RATE_HZ)], addressed)
        return began_s, began_s + end_s - start_s

    def wait_for(self, condition: Callable[[], Any], limit_s: float) -> None:
        deadline_s = time.time() + limit_s
        while not condition() and time.time() < deadline_s:
            self.play(self._hiss.normal(0, 0.001, BLOCK).astype(np.float32))

    def pause(self, duration_s: float) -> None:
        self.wait_for(lambda: False, duration_s)

    def halt(self) -> None:
        self.robot.stop()
        self.pause(0.7)


def _commanded_speed(twist: Twist) -> float:
    return math.hypot(twist.linear.x, twist.linear.y, twist.angular.z / 4)


def stop_trial(room: Room, clip: Clip, addressed: bool) -> dict[str, float]:
    direction = "forward" if room.position(math.inf)[0] < 1 else "backward"
    room.robot.send([{"intent": "walk", "slots": {"direction": direction, "distance_m": 2, "speed_mps": CRUISE_MPS}}])
    room.wait_for(lambda: (room.latest("speed") or 0) >= 0.99 * CRUISE_MPS, 5)
    room.pause(0.5)
    began_s, ended_s = room.play_speech(clip, addressed)
    room.pause(1.5)
    slowed_s = room.first_s("speed", began_s, lambda speed: speed < 0.97 * CRUISE_MPS)
    stood = room.latest("speed") < STANDING_MPS
    travel_m = math.dist(room.position(began_s), room.position(math.inf)) if stood else math.inf
    room.halt()
    if addressed:
        return {f"{SLOWING}, ms": 1000 * (slowed_s - began_s), f"{TRAVEL}, in a conversation, m": travel_m}
    return {f"{BRAKING}, ms": 1000 * (slowed_s - ended_s), f"{TRAVEL}, outside one, m": travel_m}


def motion_s(room: Room, after_s: float) -> float:
    room.wait_for(lambda: room.first_s("speed", after_s, bool) < math.inf, 4)
    moved_s = room.first_s("speed", after_s, bool)
    room.halt()
    return moved_s - after_s


def command_trial(room: Room, clip: Clip, stock: WhisperModel) -> dict[str, float]:
    """The stock pipeline's steps are timed in turn beside the running graph, and it is granted a right transcript."""
    ours_s = motion_s(room, room.play_speech(clip, addressed=True)[1])

    speaking = get_vad_model()(clip.samples[: len(clip.samples) // FRAME * FRAME].copy()).ravel() > 0.35
    end = (np.flatnonzero(speaking)[-1] + 1) * FRAME
    began_s = time.time()
    list(stock.transcribe(clip.samples[:end])[0])
    transcribed_s = time.time()
    room.robot.say(clip.case.text)
    stock_s = end / RATE_HZ - clip.speech_s[1] + transcribed_s - began_s + motion_s(room, transcribed_s)
    filter_silence_s = VadOptions().min_silence_duration_ms / 1000
    return {
        f"{MOTION}, ms": 1000 * ours_s,
        f"… stock, with Silero's {SILERO_SILENCE_S:g} s of silence, ms": 1000 * (stock_s + SILERO_SILENCE_S),
        f"… stock, with faster-whisper's {filter_silence_s:g} s of silence, ms": 1000 * (stock_s + filter_silence_s),
    }


def barge_in_trial(room: Room, clip: Clip) -> dict[str, float]:
    asked_s = time.time()
    room.speech.publish(Speech(id=str(asked_s), text=LONG_REPLY, language="en"))
    room.wait_for(lambda: room.first_s("spoken", asked_s, lambda count: count > 3 * RATE_HZ) < math.inf, 60)
    room.pause(1.0)
    began_s, _ = room.play_speech(clip, addressed=False)
    silent_s = room.first_s("spoken", began_s, lambda count: count == 0)
    room.halt()
    return {f"{SILENCING}, ms": 1000 * (silent_s - began_s)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES_FILE, help="clips, listed as in the default")
    parser.add_argument("--trials", type=int, default=3, help="of each measure")
    arguments = parser.parse_args()
    clips = read_clips(arguments.cases)
    stops = [clip for clip in clips if clip.case.group == "stop"]
    commands = [clip for clip in clips if clip.case.group in ("go", "walk")]
    # Without follow-ups, only a trial's talk button opens a conversation.
    settings = graph_settings({"microphone": "off", "loudspeaker": "off", "no_llm": True, "follow_up_s": 0, "speed": 1})
    stock = WhisperModel(str(whisper_folder(settings)))

    results = []
    with open_session(settings, isolated=True) as session:
        room, trials = Room(session), range(arguments.trials)
        results += [stop_trial(room, stops[trial % len(stops)], talk) for trial in trials for talk in (True, False)]
        results += [command_trial(room, commands[trial % len(commands)], stock) for trial in trials]
        results += [barge_in_trial(room, commands[trial % len(commands)]) for trial in trials]

    print("| measure | median | p95 | never happened |\n|---|---|---|---|")
    for name in dict.fromkeys(name for result in results for name in result):
        values = [result[name] for result in results if name in result]
        median, p95 = np.percentile(values, (50, 95), method="higher")
        digits = 0 if name.endswith("ms") else 2
        print(f"| {name} | {median:.{digits}f} | {p95:.{digits}f} | {values.count(math.inf)} of {len(values)} |")


if __name__ == "__main__":
    main()
