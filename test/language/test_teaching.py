import subprocess
import sys
from dataclasses import replace

import pytest
from language.chat import Chat
from language.worlds import FLAT, plan_of, play

from car1_common.geometry import Pose
from car1_llm.dialogue.effects import LearnPlace

OUTSIDE = replace(FLAT, pose=Pose(2, 1, 0.5))
PATROL = "navigate_to location=kitchen; navigate_to location=entrance"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "taught.yaml"


@pytest.fixture
def pupil(catalog, path):
    return Chat(catalog, path)


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        ("Remember this place as 阳台", "阳台"),
        ("记住这里是阳台", "阳台"),
        ("记住，这个地方叫阳台", "阳台"),
        ("把这里记为阳台", "阳台"),
        ("这里叫做一号工位", "一号工位"),
        ("call this spot the reading corner", "reading corner"),
        ("save this location as Station B, please", "Station B"),
    ],
)
def test_a_place_is_learned_and_works_in_every_form(catalog, lesson, name):
    pupil = Chat(catalog, None)
    pupil.hear(lesson, OUTSIDE)
    assert pupil.places[name].pose == OUTSIDE.pose
    assert plan_of(pupil, f"把杯子送到{name}") == f"transport object=cup to={name}"


@pytest.mark.parametrize(
    "lesson",
    [
        "when I say 巡逻, go to the kitchen, then the entrance",
        "当我说巡逻的时候，先去厨房，再去门口",
        "以后我说“巡逻”你就去厨房然后去门口",
        "我说巡逻就去厨房再去门口",
        "记住，巡逻就是先去厨房再去门口",
        'whenever I say "巡逻" go to the kitchen and the entrance',
        "when I say 巡逻 | go to the kitchen, then the entrance",
    ],
)
def test_a_routine_is_learned_without_being_run(catalog, lesson):
    pupil = Chat(catalog, None)
    assert plan_of(pupil, lesson) == "nothing"
    assert plan_of(pupil, "巡逻") == PATROL


def test_routines_compose_survive_a_restart_and_can_be_forgotten(catalog, pupil, path):
    play(pupil, "when I say patrol, go to the kitchen, then the entrance | when I say good night, patrol and go charge")
    play(pupil, "remember this place as balcony", OUTSIDE)
    restarted = Chat(catalog, path)
    assert plan_of(restarted, "good night") == PATROL + "; navigate_to location=charger"
    assert plan_of(restarted, "do the patrol twice") == f"{PATROL}; {PATROL}"
    assert plan_of(restarted, "don't patrol") == "nothing"
    assert all(name in play(restarted, "what have I taught you").reply for name in ("patrol", "good night", "balcony"))
    play(restarted, "forget patrol | 忘掉balcony")
    pupil.reload()
    assert (list(pupil.taught.routines), pupil.taught.places) == (["good night"], {})


def test_a_routine_is_checked_when_taught_and_when_run(pupil):
    assert "garage" in play(pupil, "when I say tour, go to the garage").reply
    assert not pupil.taught.routines
    play(pupil, "remember this place as balcony | when I say tour, go to the balcony | forget the balcony")
    turn = play(pupil, "tour")
    assert (turn.intents, "balcony" in turn.reply) == ((), True)


@pytest.mark.parametrize("name", ["stop", "停", "turn left", "yes", "please stop it all"])
def test_a_routine_cannot_take_over_a_command(pupil, name):
    assert plan_of(pupil, f'when I say "{name}", go to the kitchen') in ("nothing", "stop")
    assert not pupil.taught.routines


def test_a_configured_place_is_moved_until_forgotten(catalog, pupil):
    play(pupil, "记住这里是厨房", OUTSIDE)
    assert pupil.places["kitchen"].pose == OUTSIDE.pose
    play(pupil, "忘掉厨房")
    assert pupil.places["kitchen"] == catalog.places["kitchen"]


@pytest.mark.parametrize("content", ["version: 3\nplaces: {}\n", "places: [", "", "version: 1\nplaces: {a: [x]}\n"])
def test_a_newer_or_damaged_file_is_never_overwritten(catalog, path, content):
    path.write_text(content)
    pupil = Chat(catalog, path)
    turn = play(pupil, "remember this place as balcony")
    assert (turn.kind, str(path) in turn.reply, path.read_text()) == ("clarify", True, content)
    assert plan_of(pupil, "turn left") == "turn angle_deg=90"


def test_a_failed_save_loses_nothing(catalog, pupil, path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    play(pupil, "remember this place as balcony")
    monkeypatch.setattr("os.fsync", full_disk)
    assert "No space" in play(pupil, "remember this place as porch").reply
    assert list(pupil.taught.places) == list(Chat(catalog, path).taught.places) == ["balcony"]


def test_two_processes_keep_each_others_lessons(catalog, pupil, path):
    other = Chat(catalog, path)
    pupil.knowledge.apply(LearnPlace("no", Pose(1, 1)))
    other.knowledge.apply(LearnPlace("1.5", Pose(2, 1)))
    assert list(Chat(catalog, path).taught.places) == ["no", "1.5"]


def test_a_client_names_a_point(pupil):
    pupil.hear_client([{"intent": "remember_place", "slots": {"name": "阳台", "x": 2, "y": 1}}], FLAT)
    assert pupil.places["阳台"].pose == Pose(2, 1)
    far = {"intent": "remember_place", "slots": {"name": "x", "x": "far", "y": 1}}
    assert pupil.hear_client([far], FLAT).kind == "clarify"


def test_mine_is_the_speakers(pupil):
    play(pupil, "蓝色的盒子是我的", speaker="小明")
    play(pupil, "my box is the red one", speaker="Ann")
    assert plan_of(pupil, "把我的盒子拿来", speaker="小明") == "transport color=blue object=box to=user"
    assert plan_of(pupil, "bring me my box", speaker="Ann") == "transport color=red object=box to=user"
    assert plan_of(pupil, "bring me Ann's box", speaker="小明") == "transport color=red object=box to=user"
    for answer in ("小明的", "我是小明"):
        pupil.hear("clear")
        assert "谁的" in play(pupil, "把我的盒子拿来").reply
        assert plan_of(pupil, answer) == "transport color=blue object=box to=user"


def test_which_is_mine_is_asked_only_once(pupil):
    play(pupil, "bring me my box | the blue one", speaker="Ann")
    assert plan_of(pupil, "bring me my box", speaker="Ann") == "transport color=blue object=box to=user"


def test_voices_are_enrolled_and_forgotten_by_the_node(pupil):
    for text, request, person in [
        ("记住我的声音，我是小明", "enrol_voice", "小明"),
        ("I'm Ann, remember my voice", "enrol_voice", "Ann"),
        ("忘掉小明的声音", "forget_voice", "小明"),
        ("forget my voice", "forget_voice", "Ann"),
    ]:
        turn = pupil.hear(text, FLAT)
        assert (turn.request, turn.person) == (request, person)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_process_that_is_killed_while_it_saves_loses_nothing(catalog, pupil, path, step):
    play(pupil, "when I say patrol, go to the kitchen, then the entrance")
    script = f"""
import os, pathlib, sys
from car1_llm.dialogue.taught import Store
os.{step} = pathlib.Path.{step} = lambda *_: os.kill(os.getpid(), 9)
Store(pathlib.Path(sys.argv[1])).change(lambda taught: taught.routines.clear())
"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -9
    play(Chat(catalog, path), "when I say nap, go to the bedroom")
    assert list(Chat(catalog, path).taught.routines) == ["patrol", "nap"]


def test_format_version_1_opens_whole(catalog, path):
    path.write_text(
        "version: 1\n"
        "places:\n  阳台: [2.0, 1.0, 0.5]\n"
        "routines:\n  巡逻:\n  - intent: navigate_to\n    slots: {location: 阳台}\n"
        "people:\n  小明: {box: blue}\n",
        encoding="utf-8",
    )
    pupil = Chat(catalog, path)
    assert pupil.places["阳台"].pose == OUTSIDE.pose
    assert plan_of(pupil, "巡逻") == "navigate_to location=阳台"
    assert plan_of(pupil, "把我的盒子拿来", speaker="小明") == "transport color=blue object=box to=user"


def test_forgetting_a_voice_keeps_what_its_owner_taught(pupil):
    play(pupil, "my box is the red one | forget my voice", speaker="Ann")
    assert pupil.taught.people == {"Ann": {"box": "red"}}


def test_a_routine_of_format_1_opens_whole_and_survives_the_next_lesson(catalog, path):
    path.write_text(
        """version: 1
places: {porch: [1.0, 2.0, 0.5]}
routines:
  chores:
  - {intent: turn, slots: {angle_deg: 90.0}}
  - {intent: navigate_to, slots: {location: charger}, if: {test: battery_below, percent: 20.0, negated: false}}
  - {intent: wait, slots: {duration_s: 5.0}, if: {test: battery_below, percent: 20.0, negated: false}}
  - {intent: navigate_to, slots: {location: porch}, if: {test: battery_below, percent: 20.0, negated: true}}
people: {Ann: {box: blue}}
"""
    )
    wanted = (
        "turn angle_deg=90; if negated=False percent=20 test=battery_below"
        " [navigate_to location=charger; wait duration_s=5] else [navigate_to location=porch]"
    )
    assert plan_of(Chat(catalog, path), "chores") == wanted
    assert path.read_text().startswith("version: 1")
    play(Chat(catalog, path), "remember this place as balcony")
    later = Chat(catalog, path)
    assert (plan_of(later, "chores"), later.taught.people) == (wanted, {"Ann": {"box": "blue"}})
    assert path.read_text().startswith("version: 2")


def test_a_routine_keeps_its_tree(catalog, pupil, path):
    play(pupil, "when I say tour, go to every room except the bedroom")
    assert plan_of(Chat(catalog, path), "tour").startswith("for_each each=room except=")


@pytest.mark.parametrize("name", ["A1", "my desk", "office"])
def test_a_taught_name_is_kept_as_said_and_moves_no_other_place(catalog, pupil, name):
    play(pupil, f"remember this place as {name}", OUTSIDE)
    assert list(pupil.taught.places) == [name]
    assert plan_of(pupil, f"go to {name}") == f"navigate_to location={name}"
    assert all(pupil.places[key] == place for key, place in catalog.places.items())


def test_nothing_is_taught_until_the_turn_is_committed(pupil, path):
    assert pupil.respond("remember this place as porch", pupil.context, FLAT).effects
    assert not pupil.taught.places and not path.exists()


def test_a_rule_about_a_place_with_no_outline_says_how_little_it_covers(dialogue):
    assert "1.5 m square" in dialogue.hear("stay away from the sofa", FLAT).reply
    assert "square" not in dialogue.hear("stay out of the bedroom", FLAT).reply


def test_a_new_taught_file_is_private(catalog, tmp_path):
    Chat(catalog, tmp_path / "taught.yaml").hear("remember this place as the balcony", FLAT)
    assert (tmp_path / "taught.yaml").stat().st_mode & 0o777 == 0o600
