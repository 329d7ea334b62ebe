"""Skills that leave the body alone, and rules on readings."""

import random

import pytest
from scripted_body import Talk

from car1_common.catalog import load_catalog
from car1_common.settings import Settings

ROBOT = """
extends: skills
skills:
  lamp:
    description: Switch the lamp.
    slots: {state: {type: choice, choices: ["on", "off"], required: true}}
    say: {en: ["lamp {state}"]}
    binding: {kind: topic, name: lamp, type: std_msgs/Bool, fields: {state: data}}
  blink:
    description: Blink.
    say: {en: [blink]}
    steps:
      - repeat: 3
        do:
          - {skill: lamp, slots: {state: on}}
          - {skill: wait, slots: {duration_s: 1}}
          - {skill: lamp, slots: {state: off}}
  temperature:
    description: Say the temperature.
    read_only: true
    say: {en: [how warm is it]}
    answer: {en: "{value:.1f} degrees in the {room}."}
    binding: {kind: topic, name: temperature, type: mine/Reading}
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    path = tmp_path_factory.mktemp("robot") / "mine.yaml"
    path.write_text(ROBOT)
    return load_catalog(Settings(config=str(path)))


@pytest.fixture
def talk(catalog):
    return Talk(catalog=catalog)


def names(talk):
    return [step.name for step in talk.started]


def ended(talk):
    return {text: [one["error"] for one in data["results"]] for text, kind, data in talk.events if kind == "done"}


def test_a_blink_waits_beside_a_trip_and_a_stop_ends_both(talk):
    talk.hear("go to the kitchen")
    talk.hear("blink")
    talk.end_aside()
    assert (names(talk), len(talk.open), talk.cancels) == (["navigate_to", "lamp", "wait"], 1, 0)
    talk.hear("stop")
    assert [step.name for step in talk.recalled] == ["wait"]
    talk.end_aside("canceled", "canceled")
    talk.end("canceled", "stopped")
    talk.hear("lamp off")
    talk.hear("carry on")
    assert names(talk)[3:] == ["lamp", "navigate_to"]


def test_a_new_use_of_the_lamp_ends_its_blinking(talk):
    talk.hear("blink")
    talk.hear("lamp on")
    talk.finish()
    assert names(talk) == ["lamp", "lamp"] and ended(talk) == {"blink": ["preempted"], "lamp on": [""]}
    assert talk.replies[-1] == "Sent."


def test_then_makes_a_signal_wait_its_turn(talk):
    talk.hear("go to the kitchen")
    talk.hear("then lamp on")
    assert names(talk) == ["navigate_to"]
    assert [step.name for step in talk.finish()] == ["navigate_to", "lamp"]


def test_a_command_that_begins_with_a_signal_still_ends_the_trip_at_once(talk):
    talk.hear("go to the kitchen")
    talk.hear("lamp on and turn left")
    assert talk.cancels == 1


def test_an_answer_is_worded_and_one_with_a_value_missing_fails(talk):
    talk.hear("how warm is it")
    talk.end_aside(value=21.26, room="hall")
    talk.hear("how warm is it")
    talk.end_aside(value=None, room="hall")
    assert talk.replies == [
        "21.3 degrees in the hall.",
        "I could not check the temperature: its answer has no value that I can use.",
    ]


def test_a_rule_fires_once_each_time_that_its_reading_has_clearly_come_back(talk):
    talk.hear("whenever it is warmer than 28 degrees, lamp on")
    fired = []
    for degrees in (20, 29, 30, 27.9, 28.1, None, 29, 27, 29):
        talk.executive.tick({"temperature"})
        talk.started.clear()
        talk.end_aside(value=degrees)
        talk.executive.tick({"temperature"})
        talk.handler.tick()
        fired.append("lamp" in names(talk))
        if fired[-1]:
            talk.aside.reverse()
            talk.end_aside()
    assert [index for index, one in enumerate(fired) if one] == [1, 8]
    assert not talk.executive.busy and not any("could not" in words for words in talk.replies)


@pytest.mark.parametrize("seed", range(10))
def test_whatever_the_order_every_sentence_ends_once_and_nothing_follows_a_stop(talk, seed):
    rng, count = random.Random(seed), 0
    sentences = ["blink", "lamp on", "turn left", "then blink", "lamp off and turn right", "how warm is it", "go on"]
    sentences.append("if it is warmer than 5 degrees, turn left")

    def end_one():
        is_aside = talk.aside and (not talk.open or rng.random() < 0.5)
        outcome = rng.choice([("succeeded", "")] * 3 + [("aborted", "failed")])
        talk.end_aside(*outcome, value=9.0) if is_aside else talk.end(*outcome)

    for _ in range(40):
        if (talk.open or talk.aside) and rng.random() < 0.5:
            end_one()
        else:
            talk.hear(rng.choice(sentences))
            count += 1
    talk.hear("stop")
    talk.started.clear()
    while talk.open or talk.aside:
        end_one()
    assert (talk.started, talk.executive.busy) == ([], False)
    assert sum(kind == "done" for _, kind, _ in talk.events) == count + 1
