"""A skills file is accepted or refused in one place, with the line and the cause."""

import subprocess
import sys

import pytest

from car1_app.settings import graph_settings
from car1_common.errors import ConfigError

HEAD = """extends: nav2
skills:
  mine:
    description: Mine.
    slots: {mode: {type: choice, choices: [low, high]}, level: {type: number, unit: percent, min: 0, max: 100}}
"""
TOPIC = "binding: {kind: topic, name: /it, type: std_msgs/"
BOUND = f"\n    {TOPIC}String}}"


def written(tmp_path, entry):
    (tmp_path / "mine.py").write_text("def go(robot, mode, level, other): ...\ndef few(robot): ...\n")
    (tmp_path / "broken.py").write_text("\ndef go(:\n")
    path = tmp_path / "mine.yaml"
    path.write_text(f"{HEAD}    {entry}\n", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (TOPIC + "Boool}", "std_msgs has no msg/Boool"),
        (TOPIC + "srv/Bool}", "A topic has a type such as std_msgs/msg/Bool"),
        (TOPIC + "Bool, fields: {mode: date}}", "in place of 'date': data"),
        (TOPIC + "Bool, fields: {mode: data}}", "Say what to send for 'low', under `values`"),
        (TOPIC + "Int8, fields: {mode: data}, values: {mode: {low: 1}}}", "No value is given for high"),
        (TOPIC + "Int8, fields: {level: data}, scale: {level: 2.55}}", "from -128 to 127, not 255"),
        (TOPIC + "Float64MultiArray, fields: {level: data}}", "add .0 to the path"),
        (TOPIC + "Float64MultiArray, constants: {data: [a]}}", "takes a number, not 'a'"),
        ("say: {cn: [你好]}" + BOUND, "Unknown language 'cn'"),
        ("say: {en: ['mine {mod}']}" + BOUND, "no slot or rule 'mod'"),
        ("say: {en: ['mine {mode=lo}']}" + BOUND, "Unknown choice 'lo'"),
        ("say: {en: ['stop [the pump]']}" + BOUND, "must stop the robot"),
        ("wording: {en: '{mode.__class__}'}" + BOUND, "Unknown slot"),
        ("words: {lwo: [低]}" + BOUND, "Unknown skill, choice, state or unit 'lwo'"),
        ("answer: {en: '{dta}'}\n    read_only: true" + BOUND, "no field 'dta'"),
        ("reading: {field: layout}\n    read_only: true\n    " + TOPIC + "Int8MultiArray}", "is not one value"),
        ("reading: {unit: m}" + BOUND, "needs `read_only: true`"),
        ("steps: [{skill: turn, slots: {angle_deg: 9000}}]", "my limit is 720 degrees"),
        ("steps: [{skill: turn, slots: {angle_deg: level}}]", "'level' gives percent, and 'angle_deg' takes deg"),
        ("steps: [{repeat: 2, do: [wait]}]", "It needs the slot 'duration_s'"),
        ("steps: [{repeat: 2, do: [mine]}]", "Steps lead back here"),
        (f"steps: [{'get_pose, ' * 101}]", "101 steps, and the limit is 100"),
        ("steps: [{skill: navigate_to, slots: {location: garage}}]", "garage"),
        ("alongside: true\n    steps: [{skill: turn, slots: {angle_deg: 9}}]", "moves the robot"),
        ("python: absent.py:go", "No such file"),
        ("python: broken.py:go", "broken.py:2: "),
        ("python: mine.py:gone", "It has: go, few"),
        ("python: mine.py:few", "no parameter for the slot level, mode"),
        ("python: mine.py:go", "Declare 'other' under `slots`"),
    ],
)
def test_a_fault_has_its_line_and_cause(tmp_path, entry, cause):
    with pytest.raises(ConfigError) as refusal:
        graph_settings({"config": str(written(tmp_path, entry))})
    assert "mine.yaml:6: skills.mine." in str(refusal.value) and cause in str(refusal.value)


@pytest.mark.parametrize("entry", [TOPIC + "Boool}", "bindings: {}", "read_only: true"])
def test_a_fault_in_an_extended_file_is_found_there(tmp_path, entry):
    written(tmp_path, entry)
    (tmp_path / "top.yaml").write_text("extends: mine.yaml\nskills: {stop: {say: {en: [stop]}}}\n")
    with pytest.raises(ConfigError, match=r"mine\.yaml:[36]: "):
        graph_settings({"config": str(tmp_path / "top.yaml")})


def test_a_package_that_this_machine_lacks_is_only_a_warning(tmp_path, capsys):
    graph_settings({"config": str(written(tmp_path, "binding: {kind: topic, name: /it, type: arm_msgs/Wave}"))})
    assert "mine cannot be used: arm_msgs/Wave is not installed" in capsys.readouterr().err


def test_parse_doctor_and_run_give_one_verdict(tmp_path):
    path = written(tmp_path, TOPIC + "Bool, fields: {mode: date}}")
    commands = ([sys.executable, "-m", "car1_app", name, "--config", path] for name in ("parse", "doctor", "run"))
    runs = [subprocess.run(one, input="", capture_output=True, text=True, timeout=120) for one in commands]
    assert {(run.returncode, run.stdout, run.stderr) for run in runs} == {(2, "", runs[0].stderr)}
    assert f"{path}:6: " in runs[0].stderr
