import json
import subprocess

import pytest
from PIL import Image, ImageChops, ImageSequence

from bench.stand_in import Say, StandIn
from car1_app.client import Event
from car1_app.recording import captions
from car1_app.recording.recorder import recording
from car1_app.recording.reel import MAX_MOVING_FRAMES, Reel
from car1_app.recording.trace import trace_of
from car1_app.settings import graph_settings
from car1_common.errors import Car1Error

TURN = {"kind": "chat", "made_by": "grammar", "understood_ms": 1.0, "intents": []}
TRUTH = {"pose": {"x": 0.0, "y": 0.0, "yaw": 0.0}, "holding": None, "bumps": 0, "fell": False}


def reel_of(said, busy_s, idle_s=0):
    reel = Reel()
    reel.take_truth({**TRUTH, "sim_s": 0.0})
    reel.take_event(Event("a", "heard", {"text": said, "source": "typed"}))
    reel.take_event(Event("a", "turn", TURN))
    for tick in range(1, 25 * (busy_s + idle_s) + 1):
        reel.take_truth({**TRUTH, "sim_s": tick / 25})
        if tick == 25 * busy_s:
            reel.take_event(Event("a", "done", {"ok": True, "reply": ""}))
    return reel


def moving_times_s(reel):
    return [moment.truth["sim_s"] for moment in reel.moments if moment.frames == 1]


def test_twelve_frames_a_second_are_kept_and_idle_time_is_not():
    assert len(moving_times_s(reel_of("go", busy_s=10, idle_s=60))) == pytest.approx(120, abs=1)


def test_a_long_run_becomes_an_even_time_lapse_of_bounded_size():
    reel = reel_of("go", busy_s=600)
    times_s = moving_times_s(reel)
    assert len(times_s) <= MAX_MOVING_FRAMES
    assert len(times_s) * reel.speed / 12 == pytest.approx(600, rel=0.02)


def test_what_was_said_stays_text_in_the_trace():
    reel = reel_of("```\n<script>", busy_s=1)
    assert "````text\nuser (typed): ```\n<script>\n````" in trace_of([*reel.journal.entries.values()], TRUTH, "a.gif")


def test_a_missing_font_is_named_before_anything_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    captions._system_font.cache_clear()
    with pytest.raises(Car1Error, match="fonts-noto-cjk"), recording(tmp_path / "a", graph_settings({}), "前进"):
        pass


def test_the_demo_never_drives_a_real_robot(car1, own_world, tmp_path):
    run = subprocess.run([*car1, "demo", "--config", "nav2"], capture_output=True, text=True, cwd=tmp_path)
    assert (run.returncode, "real robot" in run.stderr) == (2, True)


def test_a_card_goes_through_the_model_and_gives_a_captioned_gif_and_a_trace(car1, own_world, tmp_path, monkeypatch):
    monkeypatch.delenv("CAR1_NO_LLM")
    with StandIn(Say(calls=[("walk", '{"direction": "forward", "speed_mps": 3}')])) as model:
        command = [*car1, "demo", "l5", "--out", tmp_path, "--llm", model.url]
        run = subprocess.run(command, capture_output=True, text=True, timeout=240)
    if "sudo apt install" in run.stderr:
        pytest.skip(run.stderr)
    assert (run.returncode, json.loads(run.stdout)["ok"]) == (0, True)
    trace = (tmp_path / "L5.trace.md").read_text(encoding="utf-8")
    assert all(part in trace for part in ("以 3 米/秒的速度飞奔向前", '"speed_mps": 0.5', "succeeded"))
    assert "made by the model" in trace and "assistant: " in trace
    with Image.open(tmp_path / "L5.gif") as gif:
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert {duration_ms for _, duration_ms in frames[2:8]} == {80, 90}
    first, last = frames[0][0], frames[-1][0]
    band_top = first.height - captions.BAND_PX
    assert ImageChops.difference(first, last).crop((0, 0, first.width, band_top)).getbbox()
    assert first.crop((0, band_top + 10, 300, band_top + 40)).convert("L").getextrema()[1] > 200  # the sentence
