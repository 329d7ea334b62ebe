"""The whole listening path, with the real models, on synthetic speech."""

import json

import numpy as np
import pytest
import soundfile

from car1_app.cases import Case
from car1_app.evaluate import verdict
from car1_common.settings import CONFIG_DIR
from car1_llm.hearing.audio import read_audio
from car1_llm.mel import RATE_HZ


@pytest.mark.parametrize(
    "name", ["go_kitchen", "right_45", "hesitating", "fetch_en", "negated", "remark", "unknown_place", "unknown_object"]
)
def test_a_clip_gives_its_plan_and_no_other(speech_models, dialogue, catalog, clips, name):
    rows = map(json.loads, (clips / "clips.jsonl").read_text(encoding="utf-8").splitlines())
    case = Case.model_validate(next(row for row in rows if row["file"] == f"{name}.flac"))
    (heard,) = speech_models.hear_file(clips / f"{name}.flac").heard
    assert verdict(case.intents, dialogue.peek(heard.text, doubt=heard.doubt).intents, catalog.skills) == "right"


def test_the_clip_to_try_fetches_the_red_box(speech_models, dialogue):
    (heard,) = speech_models.hear_file(CONFIG_DIR / "clips/fetch_red_box.flac").heard
    assert dialogue.peek(heard.text, doubt=heard.doubt).intents == dialogue.peek("去厨房把红色的盒子拿过来").intents


@pytest.mark.parametrize("level", [0, 0.002, 0.3])
def test_nothing_is_heard_in_silence_or_noise(speech_models, tmp_path, level):
    soundfile.write(tmp_path / "a.wav", np.random.default_rng(0).normal(0, level, 3 * RATE_HZ).clip(-1, 1), RATE_HZ)
    recording = speech_models.hear_file(tmp_path / "a.wav")
    assert (recording.heard, recording.stop_s) == ((), None)


def test_a_recording_that_ends_right_on_stop_still_stops(speech_models, clips, tmp_path):
    samples = read_audio(clips / "stop_en.flac")[: -RATE_HZ // 2]
    soundfile.write(tmp_path / "a.wav", samples, RATE_HZ)
    assert 0.5 < speech_models.hear_file(tmp_path / "a.wav").stop_s < len(samples) / RATE_HZ + 0.2


def test_a_continuation_is_one_sentence_with_its_command(speech_models, dialogue, clips, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "car1_llm.hearing.speech_models.StopDetector.feed", lambda *_: False
    )  # a false stop would part them
    first, second = read_audio(clips / "back_half_m.flac"), read_audio(clips / "walk_then_turn.flac")
    soundfile.write(tmp_path / "a.wav", np.concatenate([first, second]), RATE_HZ)
    (heard,) = speech_models.hear_file(tmp_path / "a.wav").heard
    assert [intent.name for intent in dialogue.peek(heard.text).intents] == ["walk", "walk", "turn"]
