"""How soon the running graph answers to sound that is played into it at its real pace, simulator included."""

import argparse
import math
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import numpy as np
from car1.msg import Speech
from faster_whisper import WhisperModel
from faster_whisper.vad import VadOptions, get_vad_model

from bench.recognition import CASES_FILE, Clip, read_clips
from bench.sound import Room
from bench.usage import held_to
from car1_app.session import open_session
from car1_app.settings import GraphSettings, graph_settings
from car1_common.catalog import load_catalog
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.vad import FRAME
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.hearing.weights import whisper_folder
from car1_llm.hearing.words import hearing_words
from car1_llm.language.packs import languages_of
from car1_llm.mel import RATE_HZ, Samples

REPLY_S = 1.5
BOARD_SHARE = 0.25
CRUISE_MPS = 0.5
STANDING_MPS = 0.03
SILERO_SILENCE_S = 0.1  # the default of Silero's own streaming VADIterator
LONG_REPLY = "I can walk to any room of this flat and pick up small things and bring them back to you when you ask"
SLOWING = "start of speech to slowing"
BRAKING = "end of the stop word to braking"
TRAVEL = 'travel from the start of "stop" to a stand, at 0.5 m/s'
MOTION = "end of a command to first motion"
SILENCING = "speech over the robot to its silence, less the sound card's buffer"

Transcribe = Callable[[Samples, str], object]  # (speech, its true text)


def play_speech(room: Room, clip: Clip, addressed: bool) -> tuple[float, float]:
    """The wall times at which the speech began and ended."""
    start_s, end_s = clip.speech_s
    room.pause(0.5)  # a stream that opens with speech gets only an offer
    began_s = room.play(clip.samples[round(start_s * RATE_HZ) : round((end_s + 0.1) * RATE_HZ)], addressed)
    return began_s, began_s + end_s - start_s


def stop_trial(room: Room, clip: Clip, addressed: bool) -> dict[str, float]:
    direction = "forward" if room.position(math.inf)[0] < 1 else "backward"
    room.robot.send([{"intent": "walk", "slots": {"direction": direction, "distance_m": 2, "speed_mps": CRUISE_MPS}}])
    room.wait_for(lambda: (room.latest("speed") or 0) >= 0.99 * CRUISE_MPS, 5)
    began_s, ended_s = play_speech(room, clip, addressed)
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


def stock_pipeline(settings: GraphSettings) -> Transcribe:
    """On the same model and threads, and given the same prompt for the clip's language."""
    model, catalog = (
        WhisperModel(str(whisper_folder(settings)), cpu_threads=settings.asr_threads),
        load_catalog(settings),
    )
    dialogue = Dialogue(catalog, None)
    prompts = {language: Vocabulary(dialogue, catalog, language).prompt for language in hearing_words()}
    return lambda samples, text: list(model.transcribe(samples, initial_prompt=prompts[languages_of(text)[0]])[0])


def command_trial(room: Room, clip: Clip, stock: Transcribe | None) -> dict[str, float]:
    """The stock pipeline's steps are timed in turn beside the running graph, and it is granted a right transcript."""
    room.pause(REPLY_S)  # speech over the robot is a measure of its own
    ours_s = motion_s(room, play_speech(room, clip, addressed=True)[1])
    if not stock:
        return {f"{MOTION}, ms": 1000 * ours_s}

    speaking = get_vad_model()(clip.samples[: len(clip.samples) // FRAME * FRAME].copy()).ravel() > 0.35
    end = (np.flatnonzero(speaking)[-1] + 1) * FRAME
    began_s = time.time()
    stock(clip.samples[:end], clip.case.text)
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
    began_s, _ = play_speech(room, clip, addressed=False)
    silent_s = room.first_s("spoken", began_s, lambda count: count == 0)
    room.halt()
    return {f"{SILENCING}, ms": 1000 * (silent_s - began_s)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES_FILE, help="clips, listed as in the default")
    parser.add_argument("--trials", type=int, default=8, help="of each measure")
    parser.add_argument(
        "--board", action="store_true", help=f"the rk3576 profile, each node on {BOARD_SHARE:g} of a core"
    )
    arguments = parser.parse_args()
    clips = read_clips(arguments.cases)
    stops = [clip for clip in clips if clip.case.group == "stop"]
    commands = [clip for clip in clips if clip.case.group in ("go", "walk")]
    # Without follow-ups, only a trial's talk button opens a conversation.
    given = {"microphone": "off", "loudspeaker": "off", "no_llm": True, "follow_up_s": 0, "speed": 1}
    settings = graph_settings(given | ({"config": "rk3576", "sim": True} if arguments.board else {}))
    stock = None if arguments.board else stock_pipeline(settings)

    results = []
    with open_session(settings, isolated=True) as session:
        room, trials = Room(session), range(arguments.trials)
        with held_to(BOARD_SHARE, session) if arguments.board else nullcontext():
            for trial in trials:
                results += [stop_trial(room, stops[trial % len(stops)], talk) for talk in (True, False)]
            results += [command_trial(room, commands[trial % len(commands)], stock) for trial in trials]
        if not arguments.board:
            results += [barge_in_trial(room, commands[trial % len(commands)]) for trial in trials]

    print("| measure | median | p95 | never happened |\n|---|---|---|---|")
    for name in dict.fromkeys(name for result in results for name in result):
        values = [result[name] for result in results if name in result]
        median, p95 = np.percentile(values, (50, 95), method="higher")
        digits = 0 if name.endswith("ms") else 2
        print(f"| {name} | {median:.{digits}f} | {p95:.{digits}f} | {values.count(math.inf)} of {len(values)} |")


if __name__ == "__main__":
    main()
