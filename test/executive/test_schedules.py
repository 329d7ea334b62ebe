"""Stored times and rules, against a scripted body and a clock that the test moves."""

import random
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from language.corpus import tree
from language.worlds import FLAT
from scripted_body import Talk

from car1_common.geometry import Pose
from car1_llm.dialogue import Context

MONDAY = datetime(2027, 3, 1, 6, 0)


class Day(Talk):
    def __init__(self, store, now=MONDAY):
        super().__init__(store=store)
        self.state = replace(FLAT, now=now)
        self.handler.tick()

    def live(self, minutes, finishing=True):
        for _ in range(minutes):
            self.now_s += 60
            self.step_clock(minutes=1)
            if finishing:
                self.finish()
        return self

    def step_clock(self, **by):
        self.state = replace(self.state, now=self.state.now + timedelta(**by))
        self.handler.tick()

    def said(self, words):
        return sum(text.startswith(words) for text in self.replies)

    @property
    def moves(self):
        return [tree([step]) for step in self.started if step.name != "wait"]


@pytest.fixture
def store(tmp_path):
    return tmp_path / "taught.yaml"


def test_a_day_across_a_restart_has_each_event_once(store):
    day = Day(store)
    for text in (
        "every morning at eight take the medicine to grandma",
        "每天中午十二点提醒我喝水",
        "remind me at 3 pm to ring Ann",
        "stay out of the bedroom between 10 pm and 6 am",
        "from now on, when the battery is low, go and charge",
    ):
        day.hear(text)
    day.live(7 * 60)
    assert day.moves == ["grasp_object object=medicine", "find_person location=study", "place_object"]
    later = Day(store, day.state.now).live(4 * 60)
    later.state = replace(later.state, battery=0.15)
    later.live(6 * 60).hear("bring me the medicine")
    assert later.moves == ["navigate_to location=charger"] and "told to keep out of the bedroom" in later.replies[-1]
    assert [(day.said(words), later.said(words)) for words in ("提醒你", "Reminder")] == [(1, 0), (0, 1)]
    assert later.live(9 * 60 + 1).moves[1] == "grasp_object object=medicine"


def test_what_fell_due_while_it_was_off_is_reported_and_not_run(store):
    Day(store).hear("every day at 7 am turn left")
    later = Day(store, MONDAY + timedelta(minutes=61)).live(60)
    assert (later.said("I missed"), later.moves) == (1, [])
    assert Day(store, later.state.now).live(24 * 60).moves == ["turn angle_deg=90"]


@pytest.mark.parametrize("seed", range(20))
def test_steps_of_the_clock_neither_repeat_nor_skip_one(store, seed):
    rng, day = random.Random(seed), Day(store)
    day.hear("every day at 7:30 am remind me to stretch")
    while day.state.now < MONDAY + timedelta(days=2, hours=6):
        day.step_clock(minutes=rng.choice([-60, -5, 1, 20, 60, 60]))
    assert (day.said("Reminder"), day.said("I missed")) == (3, 0)


def test_a_delay_is_kept_whatever_the_clock_does(store):
    day = Day(store)
    day.hear("十分钟后提醒我吃药")
    day.live(1).step_clock(hours=5)
    assert (day.live(8).said("提醒你"), day.live(1).said("提醒你")) == (0, 1)


def test_it_waits_for_a_running_command_and_announces_itself(store):
    day = Day(store)
    day.hear("in 2 minutes turn left")
    day.hear("go to the kitchen")
    assert day.live(5, finishing=False).moves == ["navigate_to location=kitchen"]
    day.finish()
    day.live(1, finishing=False)
    assert day.replies[-1].startswith("It is time") and day.started[-1].name == "wait"


@pytest.mark.parametrize(
    "script",
    [
        "in 30 seconds turn left | stop",
        "at 9 am turn left | never mind",
        "at 9 am turn left | hello | cancel the 9 am schedule",
        "九点左转 | 十点右转 | 取消所有定时任务",
    ],
)
def test_what_was_called_off_does_not_run(store, script):
    day = Day(store)
    for text in script.split(" | "):
        day.hear(text)
        day.handler.tick()
    assert day.live(5 * 60).moves == [] and not day.dialogue.taught.schedules


def test_a_rule_fires_once_each_time_that_it_comes_true(store):
    day = Day(store)
    day.hear("电量低了就自己去充电")
    for battery in (0.3, 0.19, 0.21, 0.18, 0.9, 0.1):
        day.state = replace(day.state, battery=battery)
        day.live(2)
    assert day.moves == ["navigate_to location=charger"] * 2


def test_a_rule_reaches_the_body_and_a_trip_that_strays_in_is_stopped(store):
    day = Day(store)
    day.hear("以后别去厨房")
    day.hear("go to the study")
    assert day.keep_out == (day.dialogue.wording.home.rooms["kitchen"],)
    day.state = replace(day.state, pose=Pose(5, -2))
    day.executive.tick()
    assert day.stops == 1 and "keep out" in day.replies[-1]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("at half past seven in the evening turn left", "at=19:30"),
        ("at a quarter to nine tomorrow morning turn left", "at=08:45 on=tomorrow"),
        ("turn left at 5", "at=17:00"),
        ("每周一和周三下午三点二十左转", "at=15:20 days=mon,wed"),
        ("夜里两点左转", "at=02:00"),
        ("every day at 8 turn left", None),
        ("at 25 turn left", None),
        ("明天左转", None),
    ],
)
def test_a_time_is_read_or_asked_about(store, text, when):
    day = Day(store)
    turn = day.dialogue.respond(text, Context(), day.state).turn
    assert tree(turn.intents) == (f"schedule {when} [turn angle_deg=90]" if when else "nothing")


def test_a_schedule_that_cannot_be_stored_is_not_agreed_to(store):
    store.write_text("places: [")
    day = Day(store)
    day.hear("in 20 seconds turn left")
    assert day.replies[-1].startswith("I couldn't save") and day.live(1).moves == []


def test_a_stop_holds_back_what_is_due_but_not_a_delay_that_was_asked_for_after_it(store):
    day = Day(store)
    day.hear("at 6:01 am turn right")
    day.hear("stop")
    day.step_clock(minutes=2)
    assert not day.started
    day.hear("cancel schedule 1")
    day.hear("stop")
    day.hear("in 3 seconds turn left")
    day.handler.tick()
    day.now_s += 4
    day.step_clock(seconds=4)
    assert tree(day.finish()) == "wait duration_s=3; turn angle_deg=90"
