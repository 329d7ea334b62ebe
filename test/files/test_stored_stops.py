"""Whatever is written into the file of taught things, a stop stays a stop."""

import json
from dataclasses import replace

import pytest
from language.chat import Chat
from language.worlds import FLAT, plan_of

from car1_common.catalog import load_catalog
from car1_common.settings import Settings
from car1_llm.turns import STOP, Intent

MOVING = replace(FLAT, doing=(Intent("navigate_to", {"location": "study"}),))
TRIP = [{"intent": "navigate_to", "slots": {"location": "kitchen"}}]
STOPS = ["stop", "stop now", "stop it all right away", "freeze", "cancel", "don't move", "whoa", "停", "等一下", "取消"]


def chat_with(tmp_path, **sections):
    (tmp_path / "taught.yaml").write_text(json.dumps({"version": 1, **sections}, ensure_ascii=False))
    return Chat(load_catalog(Settings()), tmp_path / "taught.yaml")


@pytest.mark.parametrize(("section", "entry"), [("routines", TRIP), ("routines", [{}]), ("places", [1, 1, 0])])
def test_a_stored_name_does_not_replace_a_stop(tmp_path, section, entry):
    chat = chat_with(tmp_path, **{section: dict.fromkeys(STOPS, entry)})
    for text in [*STOPS, "please stop", "Stop!", "快停"]:
        assert chat.hear(text, MOVING).intents == chat.peek(text).intents == (STOP,), text
    assert chat.hear("stop", FLAT).intents == (STOP,)


def test_names_that_only_resemble_a_stop_still_work(tmp_path):
    chat = chat_with(tmp_path, routines={"patrol": TRIP}, places={"bus stop": [1, 1, 0]})
    assert plan_of(chat, "patrol") == "navigate_to location=kitchen"
    assert plan_of(chat, "go to the bus stop") == "navigate_to location=bus stop"
    assert [step.name for step in chat.hear("wait 5 seconds, then patrol", MOVING).intents] == ["wait", "navigate_to"]


@pytest.mark.parametrize("text", ["stop tour", "cancel tour", "stop the tour", "停止转转", "取消转转"])
def test_stopping_a_routine_by_its_name_does_not_start_it(tmp_path, text):
    chat = chat_with(tmp_path, routines={"tour": TRIP, "转转": TRIP})
    assert chat.hear(text, MOVING).intents == (STOP,)
    assert chat.hear(text, FLAT).intents in ((), (STOP,))
