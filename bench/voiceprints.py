"""How often a short command is put down to the right person, to nobody, or to the wrong one."""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from bench.stop_words import Samples, read, read_folder
from car1_common.settings import Settings, read_settings
from car1_llm.voiceprints.speakers import Speakers

ENROLMENT_CLIPS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="JSON lines with file and voice; every other voice is enrolled")
    parser.add_argument("--strangers", type=Path, nargs="*", default=[], help="folders of WAV files of other people")
    args = parser.parse_args()
    clips: defaultdict[str, list[Samples]] = defaultdict(list)
    for case in map(json.loads, args.cases.read_text(encoding="utf-8").splitlines()):
        clips[case["voice"]].append(read(args.cases.parent / case["file"]))
    enrolled = sorted(voice for voice in clips if len(clips[voice]) > ENROLMENT_CLIPS)[::2]

    trials = {
        "enrolled voices": [(voice, clip) for voice in enrolled for clip in clips[voice][ENROLMENT_CLIPS:]],
        "other voices": [("", clip) for voice in clips if voice not in enrolled for clip in clips[voice]],
        **{folder.name: [("", clip) for clip in read_folder(folder)] for folder in args.strangers},
    }
    print(f"| with {len(enrolled)} enrolled | clips | named rightly | unknown | named wrongly |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        speakers = Speakers(read_settings(Settings, {"data_dir": folder}))
        for voice in enrolled:
            speakers.enrol(voice, clips[voice][:ENROLMENT_CLIPS])
        for title, said in trials.items():
            named = ((voice, speakers.identify(clip)) for voice, clip in said)
            counts = Counter(name == voice if name else None for voice, name in named)
            print(f"| {title} | {len(said)} | {counts[True]} | {counts[None]} | {counts[False]} |")


if __name__ == "__main__":
    main()
