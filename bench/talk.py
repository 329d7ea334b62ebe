"""Recordings of ordinary talk, heard by a walking robot. No figure is wall time.

Without --addressed it is asleep, as beside a television. With it, each recording is taken as said to the robot.
"""

import argparse
from collections import Counter
from pathlib import Path

from bench.stop_words import in_noise
from car1_common.catalog import load_catalog
from car1_common.settings import read_settings
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import read_audio
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.speech_models import SpeechModels
from car1_llm.hearing.turn_detector import Brake, Reviewed, Said
from car1_llm.mel import RATE_HZ

MEASURES = ("brakes", "that end the task", "commands", "offers", "wakes", "cries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="with no stop word, wake word or command in them")
    parser.add_argument("--addressed", action="store_true")
    parser.add_argument("--noise", type=Path, nargs="*", default=[], help="recordings to mix in at 10 dB")
    arguments, settings = parser.parse_args(), read_settings(HearingSettings, {})
    catalog, clips = load_catalog(settings), list(map(read_audio, arguments.files))
    speech_models, dialogue = SpeechModels(settings, catalog), Dialogue(catalog, None)
    if arguments.noise:
        clips = list(in_noise(clips, list(map(read_audio, arguments.noise))))

    total: Counter[str] = Counter()
    for path, clip in zip(arguments.files, clips, strict=True):
        events = list(speech_models.play(clip, lambda: True, arguments.addressed))
        heard = [event.transcript for event in events if isinstance(event, Said)]
        turns = [dialogue.peek(one.text, doubt=one.doubt) for one in heard if one.text]
        brakes = sum(isinstance(event, Brake) for event in events)
        counts = (
            brakes,
            brakes > sum(isinstance(event, Reviewed) and event.needless for event in events),
            sum(turn.acts for turn in turns),
            sum(bool(turn.offer) for turn in turns),
            sum(one.woken for one in heard),
            sum(one.cries for one in heard),
        )
        if found := +Counter(dict(zip(MEASURES, map(int, counts), strict=True))):
            words = [event.text for event in events if isinstance(event, Brake)] + [turn.text for turn in turns]
            print(path.name, dict(found), *words, flush=True)
        total += found

    hours = sum(map(len, clips)) / RATE_HZ / 3600
    print(f"\n| {len(clips)} recordings, {60 * hours:.0f} minutes | count | an hour |\n|---|---|---|")
    for name in MEASURES:
        print(f"| {name} | {total[name]} | {total[name] / hours:.1f} |")


if __name__ == "__main__":
    main()
