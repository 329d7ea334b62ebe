"""Utterances through the dialogue, a model and the executive."""

import threading
from dataclasses import replace

import pytest
from language.worlds import FLAT, OBJECTS
from scripted_body import Talk

from car1_common.geometry import Pose
from car1_llm.turns import Intent, Turn
from car1_llm.utterances import Utterance

UNREAD = "make tracks for the kitchen, old bean"


class SlowModel:
    """Proposes a trip to the kitchen, once it is let."""

    is_large = False

    def __init__(self):
        self.let = threading.Event()

    def answer(self, turn, _briefing, **_):
        self.let.wait()
        return Turn(turn.text, "control", "Going.", (Intent("navigate_to", {"location": "kitchen"}),))

    def remember(self, turn, who):
        pass

    note_task = remember


@pytest.mark.parametrize(("meanwhile", "moves"), [("where are you", True), ("stop", False), ("别去厨房", False)])
def test_a_models_late_answer_moves_nothing_once_it_is_overtaken(meanwhile, moves):
    model = SlowModel()
    talk = Talk(model)
    talk.hear(UNREAD)
    talk.hear(meanwhile)
    assert talk.stops == (meanwhile == "stop")
    model.let.set()
    talk.later.get(timeout=60)()
    assert bool(talk.started) == moves
    assert [kind for task, kind, _ in talk.events if task == UNREAD].count("done") == (not moves)


@pytest.mark.parametrize(("pause_s", "moves"), [(30, True), (90, False)])
def test_an_answer_long_after_its_question_moves_nothing(pause_s, moves):
    talk = Talk()
    talk.hear("bring me the")
    talk.now_s = pause_s
    talk.hear("cup")
    assert bool(talk.started) == moves


@pytest.mark.parametrize("intents", ["not JSON", "[" * 200_000, '{"intent": 3}', '[{"intent": "turn"}]'], ids=len)
def test_bad_intents_are_refused_in_words(intents):
    talk = Talk()
    talk.hear(intents=intents)
    _, kind, done = talk.events[-1]
    assert (kind, done["ok"]) == ("done", False) and done["reply"] and not talk.started


def test_a_command_that_a_stop_overtook_starts_nothing():
    talk = Talk()
    talk.handler.hear(Utterance("late", "go to the kitchen"), overtaken=True)
    assert not talk.started
    assert talk.events[-1][2]["results"] == [{"status": "canceled", "error": "stopped"}]


def test_a_question_lapses_while_a_long_plan_runs():
    talk = Talk()
    talk.hear("wait 10 minutes")
    talk.hear("bring me the")
    talk.now_s = 500
    talk.hear("cup")
    assert [step.name for step in talk.started] == ["wait"]


@pytest.mark.parametrize(
    "text", ["if the battery is below 30%, stop, otherwise go to the kitchen", "电量低于30%就停下，否则去厨房"]
)
def test_nothing_follows_a_stop_whose_condition_was_not_waited_for(text):
    talk = Talk()
    talk.hear(text)
    assert (talk.stops, talk.started) == (1, [])


def test_a_resumed_plan_keeps_to_its_branch():
    talk = Talk()
    talk.hear("if you are at the start, walk forward 2 metres, then turn left, otherwise go to the kitchen")
    talk.state = replace(talk.state, pose=Pose(1, 0))
    talk.hear("stop")
    talk.end("aborted", "stopped", distance_m=1)
    talk.hear("continue")
    talk.end()
    talk.end()
    assert [step.name for step in talk.started] == ["walk", "walk", "turn"]


def test_a_walk_whose_server_died_is_not_walked_again():
    talk = Talk()
    talk.hear("walk forward 2 metres")
    talk.handler.halt("skills")
    talk.end("aborted", "server_silent")
    talk.hear("continue")
    assert len(talk.started) == 1


def test_the_robot_is_in_a_room_anywhere_in_it():
    talk = Talk()
    talk.hear("if you are in the living room, turn left, otherwise go to the kitchen")
    assert [step.name for step in talk.started] == ["turn"]


@pytest.mark.parametrize(
    "rest", ['{"intent": "place_object"}', '{"intent": "navigate_to", "slots": {"location": "x"}}']
)
def test_a_clients_stop_holds_though_the_rest_is_refused(rest):
    talk = Talk()
    talk.hear(intents=f'[{{"intent": "stop"}}, {rest}]')
    assert (talk.stops, talk.started) == (1, [])


def test_a_held_box_is_not_delivered_for_the_one_in_the_study():
    talk = Talk()
    talk.state = replace(FLAT, holding=OBJECTS["red_box"])
    talk.hear(intents='[{"intent": "transport", "slots": {"object": "box", "from": "study", "to": "user"}}]')
    assert not talk.started


@pytest.mark.parametrize(
    ("speaker", "text", "person"), [("Bob", "remember my voice", "Bob"), ("", "forget my voice", "")]
)
def test_another_voice_does_not_go_by_the_enrolled_name(speaker, text, person):
    talk = Talk()
    talk.hear("I'm Ann, remember my voice", source="voice")
    talk.hear(text, source="voice", speaker=speaker)
    assert [data["person"] for _, kind, data in talk.events if kind == "turn"] == ["Ann", person]


@pytest.mark.parametrize(
    ("begun", "late"), [("I'm thirsty", "yes"), ("go to the kitchen and", "the study"), ("turn left", "no, right")]
)
def test_after_a_long_silence_nothing_is_taken_up(begun, late):
    talk = Talk()
    talk.state = FLAT
    talk.hear(begun)
    talk.now_s, before = 90, list(talk.started)
    talk.hear(late)
    assert talk.started == before
