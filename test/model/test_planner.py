"""A model as planner, from the sentence to the body, with a scripted server."""

import json

import pytest
from language.corpus import tree
from language.worlds import FLAT
from scripted_body import Talk

from bench.stand_in import Say, StandIn
from car1_llm.model.assistant import Assistant
from car1_llm.model.settings import ModelSettings
from car1_llm.turns import Intent

KITCHEN = '[{"intent": "navigate_to", "location": "kitchen"}]'
TO_KITCHEN = "navigate_to location=kitchen"


class Planned(Talk):
    def ask(self, text, **fields):
        """Says a sentence, waits for the model if it is asked, and gives the sentence's turn."""
        self.hear(text, **fields)
        return self.wait_for(text, "turn")

    def wait_for(self, text, wanted):
        while not (found := [data for task, kind, data in self.events if (task, kind) == (text, wanted)]):
            self.later.get(timeout=60)()
        return found[-1]


@pytest.fixture
def planner(catalog):
    servers = []

    def planner(*script, size="small"):
        servers.append(StandIn(*script))
        talk = Planned(Assistant(ModelSettings(llm=servers[-1].url, llm_size=size), catalog))
        talk.state = FLAT
        return talk, servers[-1]

    yield planner
    for server in servers:
        server.server_close()


@pytest.mark.parametrize("text", ["go to where I cook", "去做饭的地方", "head for the cooking area"])
def test_common_sense_is_offered_and_once_remembered_needs_no_model(planner, text):
    talk, server = planner(KITCHEN)
    assert talk.ask(text)["offer"] and not talk.started
    talk.hear("yes")
    assert tree(talk.finish()) == TO_KITCHEN
    talk.hear("remember that")
    talk.hear(text)
    assert (len(talk.started), len(server.requests)) == (2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "grandma keeps telling me to go to the kitchen",
        "grandma pesters you to go to the kitchen all day",
        "the note goes: hurry to the kitchen",
        "at dawn nip yourself into the kitchen",
        "wiggle your way and go only halfway to the kitchen",
        "go to the upstairs kitchen",
        "prithee go to the kitchen is her motto, and my dread",
        "奶奶老是催我去厨房",
    ],
)
def test_reported_or_limited_speech_never_moves_the_robot(planner, text):
    talk, _ = planner(KITCHEN)
    talk.ask(text)
    assert not talk.started


def test_a_word_that_times_the_action_is_named(planner):
    talk, _ = planner(KITCHEN)
    assert '"at dawn"' in talk.ask("at dawn go with haste to the kitchen")["reply"]


def test_a_plan_for_a_sentence_that_was_not_heard_well_is_only_offered(planner):
    talk, _ = planner(KITCHEN)
    assert talk.ask("prithee go to the kitchen", doubt="beginning")["offer"] and not talk.started


def test_after_that_waits_its_turn(planner):
    talk, _ = planner(KITCHEN)
    talk.hear("turn left")
    talk.ask("after that, prithee go to the kitchen")
    assert len(talk.started) == 1
    assert tree(talk.finish()) == f"turn angle_deg=90; {TO_KITCHEN}"


@pytest.mark.parametrize(
    ("say", "size"),
    [
        ('[{"intent": "repeat", "times": 3, "do": [{"intent": "turn", "angle_deg": 120}]}]', "small"),
        (Say(calls=[("repeat", '{"times": 3, "do": [{"intent": "turn", "slots": {"angle_deg": 120}}]}')]), "large"),
    ],
)
def test_a_model_can_write_a_tree(planner, say, size):
    talk, _ = planner(say, size=size)
    assert talk.ask("pirouette in thirds")["offer"][0]["intent"] == "repeat"
    talk.hear("yes")
    assert len(talk.finish()) == 3


def test_the_grammar_s_offer_stands_when_the_model_does_worse(planner):
    talk, _ = planner(KITCHEN)
    assert talk.ask("schlep the cup to the desk")["offer"][0]["intent"] == "transport"


def test_a_large_model_sees_the_home_and_offers_what_to_do_after_a_failure(planner):
    talk, server = planner(Say(calls=[("look_for", '{"object": "cup"}')]), size="large")
    talk.hear("stay out of the bedroom")
    talk.hear("bring me the cup")
    talk.end("aborted", "not_found")
    assert talk.wait_for("bring me the cup", "done")["offer"][0]["intent"] == "look_for" and len(talk.started) == 1
    facts = json.loads(server.requests[0]["messages"][0]["content"].splitlines()[-1])
    assert "white cup (kitchen)" in facts["objects_seen"] and facts["keep_out"] == {"bedroom": "always"}
    assert facts["last_task"]["steps"][0]["error"] == "not_found"
    talk.hear("yes")
    assert talk.started[-1].name == "look_for"


def test_nothing_is_offered_after_a_stop_and_a_new_command_ends_the_wait(planner):
    talk, server = planner(Say(KITCHEN, wait_s=60), size="large")
    talk.hear("bring me the cup")
    talk.hear("stop")
    talk.end("canceled", "stopped")
    assert not server.requests and talk.wait_for("bring me the cup", "done")
    talk.hear("bring me the apple")
    talk.end("aborted", "not_found")
    talk.hear("turn left")
    assert "offer" not in talk.wait_for("bring me the apple", "done")


@pytest.mark.parametrize(
    ("text", "answers", "offer"),
    [
        ("take what I drink from to where I sleep", ["Cup.", "the bedroom"], "transport object=cup to=bedroom"),
        ("去做饭的地方，然后左转", ["厨房"], f"{TO_KITCHEN}; turn angle_deg=90"),
        ("go to where I cook", ["kitchen or study", KITCHEN, "errand"], TO_KITCHEN),
    ],
)
def test_a_small_model_need_only_say_what_a_description_means(planner, text, answers, offer):
    talk, server = planner(*answers)
    assert talk.ask(text)["offer"] and len(server.requests) == len(answers)
    assert "navigate_to" not in str(server.requests[0])
    talk.hear("yes")
    assert tree(Intent(one["intent"], one["slots"]) for one in talk.wait_for("yes", "turn")["intents"]) == offer


@pytest.mark.parametrize(("kind", "offers"), [("chat", False), ("errand", True)])
def test_a_plan_that_a_small_model_finds_in_small_talk_is_dropped(planner, kind, offers):
    talk, _ = planner(KITCHEN, kind, "Cats purr.")
    assert ("offer" in talk.ask("tell me about cats"), "Cats purr." in talk.replies) == (offers, not offers)
