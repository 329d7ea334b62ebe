"""Utterances through the dialogue, a model and the executive."""

import queue
import threading

import pytest
from scripted_body import DIALOGUE, Script

from car1_llm.conversation import Conversation, Utterance
from car1_llm.turns import Intent, Turn

UNREAD = "make tracks for the kitchen, old bean"


class SlowModel:
    """Proposes a trip to the kitchen, once it is let."""

    def __init__(self):
        self.let = threading.Event()

    def answer(self, turn, **_):
        self.let.wait()
        return Turn(turn.text, "control", "Going.", (Intent("navigate_to", {"location": "kitchen"}),))

    def remember(self, turn):
        pass


class Talk(Script):
    def __init__(self, model=None):
        super().__init__()
        DIALOGUE.clear()
        self.later = queue.SimpleQueue()
        self.conversation = Conversation(
            DIALOGUE, self.executive, model, lambda *e: self.events.append(e), self.later.put
        )

    def hear(self, text="", **fields):
        self.conversation.hear(Utterance(text, text, **fields))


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
    talk.conversation.hear(Utterance("late", "go to the kitchen"), overtaken=True)
    assert not talk.started
    assert talk.events[-1][2]["results"] == [{"status": "canceled", "error": "stopped"}]
