import pytest

from car1_app.settings import graph_settings
from car1_common.catalog import load_catalog
from car1_common.errors import ConfigError
from car1_common.settings import CONFIG_DIR, Settings


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write


def test_a_file_changes_only_what_it_names(file):
    text = "extends: nav2\nrobot: {max_speed_mps: 0.2}\nparameters:\n  mapping:\n    会议室: [1, 2]\n"
    text += "skills: {turn: null}\n"
    catalog = load_catalog(Settings(config=file(text)))
    assert (catalog.robot.simulated, catalog.namespace, catalog.flat) == (False, "/", None)
    assert catalog.places["会议室"].pose == (1, 2, 0) and catalog.places["user"].pose is None
    assert catalog.skills["walk"].slots["speed_mps"].max == 0.2
    assert "turn" not in catalog.skills and "face" not in catalog.skills and catalog.skills["navigate_to"].examples


def test_a_simulation_reaches_no_absolute_name(file):
    text = "extends: rk3576\nrobot: {velocity_topic: /base/cmd_vel}\nskills:\n  go_home:\n    binding: {kind: service, name: /arm/home, type: std_srvs/Trigger}\n"  # noqa: E501
    catalog = load_catalog(Settings(config=file(text), sim=True, namespace="two"))
    names = [skill.binding.name for skill in catalog.skills.values() if skill.binding]
    assert "arm/home" in names and not any(name.startswith("/") for name in [*names, catalog.robot.velocity_topic])
    assert catalog.namespace == "/sim/two"


def test_added_places_replace_defaults_and_take_their_names(file):
    places = load_catalog(Settings(places=file("Kitchen: [1, 0]\n书房: [2, 0]\n"))).places
    assert "kitchen" not in places and "厨房" in places["Kitchen"].names
    assert "书房" not in places["study"].names and places["书房"].pose.x == 2


def test_a_real_robot_and_the_simulator_are_taught_apart():
    assert load_catalog(Settings(config="nav2")).taught_file != load_catalog(Settings()).taught_file


def test_a_flag_beats_the_environment_which_beats_the_file(file, monkeypatch):
    config = file("extends: skills\nsettings: {seed: 1, speed: 2, gait: trot}\n")
    monkeypatch.setenv("CAR1_SEED", "5")
    monkeypatch.setenv("CAR1_SPEED", "6")
    settings = graph_settings({"config": config, "seed": "9"})
    assert (settings.seed, settings.speed, settings.gait) == (9, 6, "trot")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: mine.yaml\n", "in a loop"),
        ("extends: skills\nskills: {stop: null}\n", "no `stop`"),
        ("extends: skills\nskills:\n  wave: {description: Wave.}\n", r"mine.yaml:3: skills.wave: .*binding"),
        ("extends: skills\nskills:\n  a: {description: A., steps: [{skill: a}]}\n", "lead back"),
        ("extends: skills\nskills:\n  a: {description: A., steps: [{skill: fly}]}\n", "'fly'. Valid ones: navigate_to"),
        ("extends: skills\nrobot:\n  velocity_topic: cmd vel\n", r"mine.yaml:3: robot.velocity_topic"),
        ("extends: skills\nsettings: {sede: 1}\n", "Valid ones: .*seed"),
        ("extends: skills\nsettings: {llm_command: ls}\n", "must not run programs"),
    ],
)
def test_a_wrong_file_names_the_cause(text, message, file):
    with pytest.raises(ConfigError, match=message):
        load_catalog(graph_settings({"config": file(text)}))


def test_each_robot_and_flat_has_its_own_taught_file():
    choices = [{}, {"config": "nav2"}, {"config": "rk3576"}, {"flat": CONFIG_DIR / "flat.yaml"}]
    assert len({load_catalog(Settings(**choice)).taught_file for choice in choices}) == len(choices)
