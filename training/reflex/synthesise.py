"""Step 1: `python -m training.reflex.synthesise FOLDER` writes the synthetic speech, about an hour of one core."""

import argparse
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import trange

from car1_common.models import model_files
from car1_common.settings import Settings, read_settings
from car1_llm.speaking.voices import KOKORO_MODEL, KOKORO_REPOSITORY, KOKORO_TOKENIZER, voice_files
from training.reflex.scripts import ENDINGS, Script, ScriptWriter, stop_words
from training.reflex.speakers import HELD_OUT_VOICES, EspeakSpeakers, KokoroSpeakers, PiperSpeaker, SpokenScript

PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
# Each round has a file of its own, so that a run can be taken up again.
KOKORO_ROUNDS = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=KOKORO_ROUNDS, help="of Kokoro's voices, 3 minutes each")
    arguments, settings = parser.parse_args(), read_settings(Settings, {})
    folder = arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(len(list(folder.glob("*.speech"))))
    scripts = ScriptWriter(model_files(settings, "openai/whisper-tiny", ["vocab.json"]) / "vocab.json", rng)

    def record(name: str, say: Callable[[Script], SpokenScript], **counts: int) -> None:
        if not (path := folder / f"{name}.speech").exists():
            said = [say(scripts.draw(language)) for language, count in counts.items() for _ in trange(count, desc=name)]
            path.write_bytes(pickle.dumps(said))

    record("espeak", EspeakSpeakers(rng).say, en=400)
    for name in PIPER_VOICES:
        repository, files = voice_files(name)
        config, model = (model_files(settings, repository, files) / file for file in files)
        piper = PiperSpeaker(config, model, rng)
        record(name, piper.say, en=600)
        record(f"{name}-mandarin", piper.say, zh=450)
    kokoro = KokoroSpeakers(model_files(settings, KOKORO_REPOSITORY, [KOKORO_MODEL, KOKORO_TOKENIZER]), rng)
    for name in HELD_OUT_VOICES:
        record(f"held-out-{name}", partial(kokoro.say, voice=name), zh=40)
    # A cry of one syllable seldom keeps its dictionary tone.
    lone = stop_words("zh")[0]
    record("kokoro-lone", lambda _: kokoro.say(Script("zh", "", lone, str(rng.choice(ENDINGS)))), zh=70)
    for number in range(arguments.rounds):
        record(f"kokoro-{number}", kokoro.say, zh=155, en=45)


if __name__ == "__main__":
    main()
