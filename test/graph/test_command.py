"""`car1` as a user runs it."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from scenarios import PATIENCE_S

from car1_app.playing import Cue, read_script
from car1_common.errors import Car1Error
from car1_common.settings import CONFIG_DIR

CAR1 = [sys.executable, "-m", "car1_app"]


def car1(*words, **options):
    return subprocess.run([*CAR1, *words], capture_output=True, text=True, timeout=2 * PATIENCE_S, **options)


def start(*words):
    pipe = subprocess.PIPE
    return subprocess.Popen([*CAR1, *words], stdout=pipe, stderr=pipe, text=True, start_new_session=True)


def alive_in_session(session_id):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, session, *_ = stat.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(session) == session_id and state != "Z":
            found.append(stat.parent.name)
    return found


def test_the_shipped_recording_brings_the_red_box():
    done = car1("do", "--json", str(CONFIG_DIR / "clips" / "fetch_red_box.flac"))
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    x, y, z = report["objects"]["red_box"]
    user = report["places"]["user"]
    assert abs(x - user[0]) < 1 and abs(y - user[1]) < 1 and z > 0.3
    assert (report["bumps"], report["fell"], report["holding"]) == (0, False, None)


def test_two_runs_at_once_keep_to_their_own_robots():
    walker = start("do", "--json", "--eyes=geometric", "wait 2 seconds", "向前走一米")
    other = start("do", "--json", "--eyes=geometric", "wait 6 seconds", "去车库")
    walked, stood = (json.loads(run.communicate(timeout=PATIENCE_S)[0]) for run in (walker, other))
    assert (walker.returncode, other.returncode) == (0, 1)
    assert walked["pose"]["x"] == pytest.approx(1, abs=0.03)
    assert stood["pose"]["x"] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(number):
    run = start("do", "--eyes=geometric", "--speed=1", "go to the kitchen")
    assert "kitchen" in run.stderr.readline()
    os.kill(run.pid, number)
    _, errors = run.communicate(timeout=PATIENCE_S)
    assert "Traceback" not in errors
    deadline_s = time.monotonic() + PATIENCE_S
    while alive_in_session(run.pid):
        assert time.monotonic() < deadline_s
        time.sleep(0.1)


def test_parse_answers_each_line_as_it_was_saved():
    done = car1("parse", input="\ufeff去厨房\r\n\r\nturn left\r\n")
    turns = [json.loads(line) for line in done.stdout.splitlines()]
    assert [[intent["intent"] for intent in turn["intents"]] for turn in turns] == [["navigate_to"], [], ["turn"]]


def test_parse_imports_no_ros_and_no_physics():
    imports = car1("parse", "去厨房", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "car1_llm.dialogue" in modules and not modules & {"rclpy", "mujoco", "openai"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["do", "missing.wav"], "missing.wav: no such file"),
        (["do", "--speed", "nan", "stop"], "speed"),
        (["parse", "--config", "nowhere.yaml", "stop"], "Shipped ones: nav2, rk3576, skills"),
    ],
)
def test_a_mistake_gets_one_line(words, cause):
    done = car1(*words)
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr.splitlines()) == 1


def test_the_kits_own_car1_llm_is_named(tmp_path):
    (tmp_path / "car1_llm").mkdir()
    (tmp_path / "car1_llm" / "__init__.py").touch()
    path = os.pathsep.join([str(CONFIG_DIR.parents[1]), os.environ.get("PYTHONPATH", "")])
    done = car1("doctor", cwd=tmp_path, env={**os.environ, "PYTHONPATH": path})
    assert done.returncode == 2 and str(tmp_path / "car1_llm") in done.stderr


def test_a_script_has_delays_between_its_steps():
    assert read_script(["go", "+2.5", "停", "+1 米"]) == [Cue("go"), Cue("停", 2.5), Cue("+1 米")]
    with pytest.raises(Car1Error, match="must be followed"):
        read_script(["go", "+2"])


def test_a_question_is_put_to_a_person_and_the_answer_is_carried_back(tmp_path):
    flags = ("--scenario", "family", "--eyes", "geometric", "--data-dir", str(tmp_path))
    report = json.loads(car1("do", "--json", *flags, "问客人叫什么名字，回来告诉我", "去厨房").stdout)
    question, told = (next(said for said in report["said"] if words in said["text"]) for words in ("请问", "去厨房"))
    assert math.dist((question["x"], question["y"]), report["people"]["visitor"]) < 1.5
    assert math.dist((told["x"], told["y"]), report["places"]["user"][:2]) < 0.3 and report["ok"]


def test_a_stored_plan_falls_due_on_the_set_clock(tmp_path):
    flags = ("--eyes", "geometric", "--data-dir", str(tmp_path), "--clock", "7:59:55", "--for", "8")
    report = json.loads(car1("do", "--json", *flags, "every day at 8 am walk forward one metre").stdout)
    assert next(time_s for time_s, x, _ in report["track"] if x > 0.05) > 7
    assert report["pose"]["x"] == pytest.approx(1, abs=0.05)
    (stored,) = map(json.loads, car1("taught", "--data-dir", str(tmp_path)).stdout.splitlines())
    assert (stored["kind"], stored["at"]) == ("schedule", "08:00")
