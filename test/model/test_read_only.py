import re
from dataclasses import replace
from datetime import datetime

import pytest

from car1_common.errors import Car1Error
from car1_common.geometry import Pose
from car1_llm.dialogue import Dialogue
from car1_llm.tools import answer, skill_schema
from car1_llm.turns import Intent, KnownObject, World

CUP = KnownObject("cup", "cup", "white", "kitchen", "kitchen", (6, -2, 0.4))
RED = KnownObject("red_box", "box", "red", "", "study", (2, 3, 0))
BLUE = KnownObject("blue_box", "box", "blue", "desk", "study", (3, 4, 0.4))
WORLD = World(pose=Pose(0.001, -0.001, 1.571), battery=0.874, objects=(CUP, RED, BLUE))


@pytest.fixture(scope="module")
def ask(catalog):
    wording = Dialogue(catalog, None).wording
    return lambda name, world=WORLD, language="en", **slots: answer(Intent(name, slots), world, wording, language)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_read_only_skill_answers_in_each_language(ask, catalog, language):
    for name in (name for name, skill in catalog.skills.items() if skill.read_only):
        said = ask(
            name,
            language=language,
            object="cup",
            expression="1+1",
            about="objects",
            text={"en": "hi", "zh": "你好"}[language],
        )
        assert bool(re.search("[一-鿿]", said)) == (language == "zh")


def test_figures_are_the_world_s(ask):
    assert ask("get_pose") == "I am near the start, at (0, 0), facing 90 degrees."
    assert ask("get_pose", World(pose=Pose(40, 2.5))) == "I am at (40, 2.5), facing 0 degrees."
    assert "87%" in ask("get_battery_status")
    assert "56088" in ask("calculator", expression="123 * 456")


def test_the_time_is_the_clock_s(ask):
    assert (
        ask("get_current_time", World(now=datetime(2024, 2, 29, 9, 5))) == "It is 9:05 on Thursday, 29 February 2024."
    )


def test_each_object_is_where_it_was_last_seen(ask):
    assert ask("find_object", language="zh", object="杯子") == "杯子在厨房。"
    assert re.search("red box on the floor of the study.*blue box on the desk", ask("find_object", object="box"))
    assert "holding the red box" in ask("find_object", replace(WORLD, holding=RED), object="box", color="red")
    assert "did not find" in ask(
        "find_object", World(objects=(replace(CUP, missing=True, searched=True),)), object="cup"
    )
    assert "not seen the green box" in ask("find_object", object="box", color="green")


@pytest.mark.parametrize("name", ["get_pose", "get_battery_status", "find_object", "calculator", "walk"])
def test_what_is_not_known_is_an_error_and_never_a_guess(ask, name):
    with pytest.raises(Car1Error):
        ask(name, World(), expression=[1])


def test_a_schema_follows_the_skills_file(catalog):
    walk = skill_schema("walk", catalog)
    assert walk["required"] == ["direction"]
    assert walk["properties"]["direction"]["enum"] == ["forward", "backward", "left", "right"]
    assert walk["properties"]["distance_m"]["maximum"] == 20
    assert "maximum" not in walk["properties"]["speed_mps"]  # too high a speed is lowered, not refused
    assert skill_schema("navigate_to", catalog)["required"] == []
