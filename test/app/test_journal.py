import asyncio
import json
from types import SimpleNamespace

import pytest

from car1_app.client import Event
from car1_app.journal import Journal
from car1_app.page.commands import Commands
from car1_app.page.open_page import MAX_BYTES_A_BEAT, MAX_WAITING, OpenPage
from car1_app.texts import texts
from car1_common.templates import languages

GRASP, PLACE = ({"index": 0, "intent": intent} for intent in ("grasp_object", "place_object"))
OFFER, ENDED = {"offer": [{"intent": "turn"}]}, {"ok": False}


class Connection(list):
    async def send(self, message, text):
        self.append(json.loads(message))


def fold(*events, journal=None):
    journal = journal or Journal()
    return [journal.add(Event("a", *event), float(now_s)) for now_s, event in enumerate(events)][-1]


def test_each_goal_of_one_intent_has_its_own_time_and_feedback():
    entry = fold(
        ("goal", {**GRASP, "accepted_ms": 4.0}),
        ("feedback", {**GRASP, "progress": 1.0}),
        ("feedback", {**PLACE, "progress": 0.25}),  # ahead of its acceptance
        ("goal", {**PLACE, "accepted_ms": 5.0}),
    )
    assert [(goal.intent, goal.accepted_ms, goal.progress, goal.took_s) for goal in entry.goals] == [
        ("grasp_object", 4.0, 1.0, 2.0),
        ("place_object", 5.0, 0.25, None),
    ]


def test_a_lost_task_ends_its_goal_and_says_why():
    done = {"ok": False, "lost": True, "reply": "It was restarted."}
    entry = fold(("goal", {**GRASP, "accepted_ms": 4.0}), ("done", done))
    assert (entry.running_goal, entry.replies) == (None, ["It was restarted."])


def test_a_running_task_outlasts_any_number_of_later_sentences():
    journal = Journal(max_entries=3)
    fold(("goal", {**GRASP, "accepted_ms": 4.0}), journal=journal)
    for number in range(10):
        journal.add(Event(str(number), "heard", {}), 1.0 + number)
    assert list(journal.entries) == ["a", "8", "9"]


def test_a_slow_browser_gets_the_latest_and_builds_no_backlog():
    sent = Connection()

    async def fall_behind():
        viewer = OpenPage(sent)
        viewer.post("hello", {})
        for number in range(1000):
            viewer.post("moving", [number, float("nan")])
            viewer.post("entry", number, key=number)
        delivery = asyncio.create_task(viewer.deliver())
        await asyncio.sleep(0)
        delivery.cancel()

    asyncio.run(fall_behind())
    assert sent[:2] == [{"kind": "hello", "data": {}}, {"kind": "moving", "data": [999, None]}]
    assert (len(sent), sent[-1]["data"]) == (MAX_WAITING, 999)


def test_on_a_slow_link_drawings_wait_for_the_beats_answer_and_a_stops_answer_does_not():
    sent = Connection()

    async def kinds_sent():
        await asyncio.sleep(0)
        return [message["kind"] for message in sent]

    async def exchange():
        viewer = OpenPage(sent)
        delivery = asyncio.create_task(viewer.deliver())
        for kind, data in (("home", "x" * MAX_BYTES_A_BEAT), ("moving", 1), ("answer", {})):
            viewer.post(kind, data)
        assert await kinds_sent() == ["home", "answer"]
        viewer.beat_answered()
        assert await kinds_sent() == ["home", "answer", "moving"]
        delivery.cancel()

    asyncio.run(exchange())


@pytest.mark.parametrize(
    ("events", "offers"),
    [
        ([("turn", OFFER), ("done", OFFER | ENDED)], ["a"]),
        ([("turn", {}), ("done", OFFER | ENDED)], ["a"]),
        ([("turn", OFFER), ("question", {}), ("done", OFFER | ENDED)], ["a", ""]),
        ([("heard", {"source": "mcp"}), ("turn", OFFER)], []),
    ],
)
def test_yes_and_no_belong_to_the_latest_offer_to_a_person(events, offers):
    async def follow():
        for kind, data in [("heard", {"source": "voice"}), *events]:
            commands.follow(event := Event("a", kind, data), journal.add(event, 0.0))

    shown, journal = [], Journal()
    commands = Commands(SimpleNamespace(robot=None, catalog=None), print, shown.append)
    asyncio.run(follow())
    assert shown == offers


def test_every_language_has_every_text():
    needed = texts("en").keys() - {"mcp_instructions"}
    assert [needed - texts(language).keys() for language in languages()] == [set(), set()]
