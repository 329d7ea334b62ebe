"""Reports, questions and cries for help, from the sentence to what the robot does and says."""

from dataclasses import replace

import pytest
from language.corpus import tree
from language.worlds import FLAT
from scripted_body import CATALOG, Talk

from car1_common.catalog import load_catalog
from car1_common.settings import Settings
from car1_llm.turns import KnownObject

ASK_AND_FETCH = "ask grandpa whether he wants the apple or the water, and bring him what he asks for"


@pytest.fixture
def talk():
    talk = Talk()
    talk.state = replace(FLAT, people=())
    return talk


def until_asked(talk):
    while not talk.executive.awaits_answer:
        talk.end()


def answer(talk, text, **heard):
    until_asked(talk)
    talk.hear(text, **heard)
    talk.end("canceled", "canceled")


def alarms(talk):
    return [data["text"] for _, kind, data in talk.events if kind == "alarm"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("what's on the table", "the green cube and the blue water at the table. I saw that 5 minutes ago"),
        ("家里有几个盒子", "有2个盒子"),
        ("is there an apple in the study", "no apple in the study"),
        ("which is the biggest thing on the table", "is the blue water"),
        ("how far is the kitchen", "6.2 metres"),
        ("who is in the study", "one person in the study. I can't tell faces, but that is where I expect grandma"),
    ],
)
def test_a_question_is_answered_from_memory(talk, text, words):
    objects = tuple(replace(one, age_s=300, volume_m3=1 + (one.kind == "water")) for one in FLAT.objects)
    talk.state = replace(FLAT, objects=objects, people=(KnownObject("", "", "", "", "study", (2, 4, 0), age_s=1),))
    talk.hear(text)
    assert words in talk.replies[-1] and not talk.started


def test_what_was_seen_is_told_only_after_coming_back(talk):
    talk.hear("去厨房看看有什么，回来告诉我")
    talk.end()
    talk.end()
    assert tree(talk.started) == "navigate_to location=kitchen; look_around; navigate_to location=user"
    assert not any("苹果" in text for text in talk.replies)
    talk.end()
    assert "苹果" in talk.replies[-1]


@pytest.mark.parametrize(
    ("said", "fetched"),
    [
        ("the apple", ["apple"]),
        ("not the apple, the water please", ["water"]),
        ("苹果，不对，水", ["water"]),
        ("no thanks", []),
        ("go to the kitchen", []),
    ],
)
def test_an_answer_chooses_and_never_commands(talk, said, fetched):
    talk.hear(ASK_AND_FETCH)
    answer(talk, said)
    steps = talk.finish()
    assert [step.slots["object"] for step in steps if step.name == "grasp_object"] == fetched
    assert not any(step.name == "navigate_to" for step in steps) and not talk.stops
    assert talk.events[-1][2]["ok"] == bool(fetched)


def test_a_stop_is_no_answer(talk):
    talk.hear(ASK_AND_FETCH)
    until_asked(talk)
    talk.hear("stop")
    talk.end("canceled", "stopped")
    assert (talk.stops, talk.executive.busy) == (1, False)


def test_answers_are_counted(talk):
    talk.hear("ask grandpa and grandma if they want tea, then come back and tell me how many said yes")
    answer(talk, "yes please")
    answer(talk, "no")
    talk.finish()
    assert talk.replies[-1] == "I asked 2: 1 said yes and 1 said no."


@pytest.mark.parametrize("text", ["tell grandpa to get up and go to the kitchen", "叫爷爷快去厨房"])
def test_a_message_is_not_taken_for_a_command(talk, text):
    talk.hear(text)
    assert all(step.name == "find_person" for step in talk.finish())


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("go to the kitchen | stop | why did you stop", "You told me to stop"),
        ("turn left | stop | what did you just do", "did not finish, was this: turn left"),
        ("what is 2 times 3 | say that again", "That is 6"),
    ],
)
def test_it_tells_of_its_own_past(talk, script, words):
    for text in script.split(" | "):
        talk.hear(text)
    assert words in talk.replies[-1]


@pytest.mark.parametrize(
    ("said", "raised"),
    [("", True), ("yes", True), ("no, help me", True), ("不行了", True), ("no", False), ("没事", False)],
)
@pytest.mark.parametrize("cry", ["爷爷晕倒了", "I can smell gas"])
def test_a_cry_stops_asks_once_and_raises_the_alarm_unless_all_is_well(talk, cry, said, raised):
    talk.hear(cry, source="voice", only_stop=True)
    answer(talk, said, source="voice", only_stop=True) if said else talk.end()
    assert (talk.stops, len(alarms(talk))) == (1, raised)
    assert any(number in talk.replies[-1] for number in ("120", "112")) == raised


def test_a_bound_call_for_help_is_made_and_its_failure_is_told(tmp_path):
    path = tmp_path / "mine.yaml"
    binding = "{kind: service, name: ring, type: std_srvs/srv/Trigger}"
    path.write_text(
        f"extends: skills\nparameters: {{emergency_number: '000'}}\nskills:\n  call_for_help:\n    binding: {binding}\n"
    )
    talk = Talk(catalog=load_catalog(Settings(config=str(path))))
    talk.hear("help me")
    talk.end()
    assert talk.started[-1].name == "call_for_help" and "ring 000" in talk.replies[-1] and alarms(talk)
    talk.end("rejected", "unavailable")
    assert talk.replies[-1].startswith("I could not call for help")


@pytest.mark.parametrize("text", ["昨天爷爷摔倒了", "I fell asleep", "这家店特别火", "what if there's a fire", "help"])
def test_ordinary_talk_is_no_cry(talk, text):
    talk.hear(text)
    assert not talk.started


def test_a_robot_that_cannot_see_people_goes_to_their_room(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("extends: nav2\nparameters: {mapping: {lab: [1, 2]}}\npeople: {Ann: {room: Lab}}\n")
    talk = Talk(catalog=load_catalog(Settings(config=str(path))))
    talk.hear("tell Ann that lunch is ready")
    assert tree(talk.finish()) == "navigate_to location=lab" and "lunch is ready" in talk.replies[-1]
    assert "Ann" not in CATALOG.people


def test_a_stop_does_not_keep_the_alarm_back(talk):
    talk.hear("救命")
    talk.handler.halt("reflex")
    talk.end("canceled", "canceled")
    assert len(alarms(talk)) == 1


def test_an_old_answer_starts_nothing(talk):
    talk.hear(ASK_AND_FETCH)
    answer(talk, "the apple")
    before = len(talk.finish())
    talk.hear("bring him what he asks for")
    assert len(talk.started) == before
