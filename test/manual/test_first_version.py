"""What users wrote or stored for commit 36f384f still works. Its client program runs in graph/test_pipeline.py."""

import operator
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

import car1.action
import car1.msg
import car1.srv
import pytest
import yaml
from language.chat import Chat
from language.worlds import FLAT, plan_of, play

from car1_app.cases import read_cases
from car1_app.command import parser_of
from car1_app.settings import GraphSettings, graph_settings
from car1_common.catalog import load_catalog
from car1_common.geometry import Pose
from car1_llm.chat.requests import RequestBuilder

FOLDER = Path(__file__).parent / "first_version"
NAMES = yaml.safe_load((FOLDER / "names.yaml").read_text(encoding="utf-8"))
ROUTINES = {
    "patrol": "navigate_to location=kitchen; navigate_to location=entrance",
    "巡逻": "navigate_to location=花房; navigate_to location=entrance",
    "dance": "turn angle_deg=90; turn angle_deg=90; turn angle_deg=90",
    "rounds": "navigate_to location=kitchen; navigate_to location=entrance; navigate_to location=balcony",
    "收工": "if negated=False percent=30 test=battery_below [navigate_to location=charger]"
    " else [navigate_to location=start]",
    "tea time": "if negated=False object=cup test=exists [transport object=cup to=user]",
    "tidy": "transport color=red object=box to=table; go_home",
    "homing": "if negated=True test=at x=1 y=1 [navigate_to x=1 y=1]",
}


def catalog_of(**given):
    return load_catalog(graph_settings(given))


def test_every_lesson_is_kept_before_and_after_the_file_is_rewritten(tmp_path):
    shutil.copy(FOLDER / "taught.yaml", tmp_path)
    catalog = catalog_of(data_dir=tmp_path)
    for version in (1, 2):
        assert yaml.safe_load(catalog.taught_file.read_bytes())["version"] == version
        chat = Chat(catalog, catalog.taught_file)
        assert {name: plan_of(chat, name) for name in chat.taught.routines} == ROUTINES
        poses = [chat.places[name].pose for name in ("balcony", "花房", "user")]
        assert poses == [Pose(x, 0.5, 0.25) for x in (1, 1.5, 2)]
        assert plan_of(chat, "bring me my box", speaker="Ann") == "transport color=blue object=box to=user"
        play(chat, "remember this place as the porch")


def test_a_real_robots_lessons_are_found_under_their_old_name(tmp_path):
    shutil.copy(FOLDER / "taught.yaml", tmp_path / "taught-robot-my_robot.yaml")
    catalog = catalog_of(config=str(FOLDER / "my_robot.yaml"), data_dir=tmp_path)
    chat = Chat(catalog, catalog.taught_file)
    assert chat.taught.routines.keys() == ROUTINES.keys()
    assert chat.places["厨房"].pose == Pose(3.2, -1.0, 1.57)
    assert plan_of(chat, "去花房", replace(FLAT, objects=None)) == "navigate_to location=花房"


def test_a_skill_with_phrasings():
    chat = Chat(catalog_of(config=str(FOLDER / "wave.yaml")))
    assert plan_of(chat, "before waving, turn left") == "turn angle_deg=90; wave hand=right"
    assert plan_of(chat, "挥左手三秒") == "wave duration_s=3 hand=left"
    assert plan_of(chat, "把香蕉拿过来", None) == "transport object=banana to=user"


def test_a_bound_skill_sends_what_it_sent():
    chat = Chat(catalog := catalog_of(config=str(FOLDER / "pan_camera.yaml")))
    (intent,) = chat.hear_client([{"intent": "pan_camera", "slots": {"angle_deg": 90}}], FLAT).intents
    skill = catalog.skills["pan_camera"]
    assert RequestBuilder("pan_camera", skill, skill.binding).build(intent, {}).data == pytest.approx(1.5708, abs=1e-3)


def test_a_places_file_and_a_file_of_cases():
    catalog = catalog_of(places=FOLDER / "places.yaml")
    assert plan_of(Chat(catalog), "去冰箱，然后去会议室") == "navigate_to location=fridge; navigate_to location=会议室"
    assert [len(case.intents) for case in read_cases(FOLDER / "cases.jsonl", catalog.skills)] == [1, 1, 0]


def test_the_simulator_from_python():
    sim = runpy.run_path(str(FOLDER / "simulation.py"))["sim"]
    assert 0.4 < sim.odometry().pose.x < 0.7 and 0.8 < sim.scan().ranges_m[180] < 1.5


def test_no_setting_flag_or_message_field_is_gone():
    assert set(NAMES["settings"]) <= GraphSettings.model_fields.keys()
    for command, flags in NAMES["flags"].items():
        assert set(flags) <= set(parser_of(command).format_help().split()), command
    for name, fields in NAMES["fields"].items():
        assert set(fields) <= operator.attrgetter(name)(car1).get_fields_and_field_types().keys(), name
