"""A user's first skills file, spoken to a stand-in robot on real ROS."""

import queue
from pathlib import Path

import pytest
from nav2_stand_in import StandIn
from scenarios import PATIENCE_S, ordinary_node, statuses, until
from sensor_msgs.msg import RelativeHumidity
from std_msgs.msg import Bool, ColorRGBA, Float64MultiArray, String
from std_srvs.srv import SetBool, Trigger
from trajectory_msgs.msg import JointTrajectory

from car1_common.ros.fields import as_data
from car1_common.ros.node import LATCHED

MORE = f"""
extends: {Path(__file__).with_name("own_skills.yaml")}
robot: {{velocity_stamped: true}}
skills:
  fan:
    description: Switch the fan.
    slots: {{state: {{type: choice, choices: ["on", "off"], required: true}}}}
    say: {{en: ["turn {{state}} the fan"]}}
    binding: {{kind: service, name: /fan, type: std_srvs/SetBool, fields: {{state: data}}}}
  door:
    description: Say whether the door is open.
    read_only: true
    say: {{en: [is the door open], zh: [门开着吗]}}
    reading: {{states: {{open: true, closed: false}}}}
    binding: {{kind: topic, name: /door, type: std_msgs/Bool}}
  humidity:
    description: Say the humidity.
    read_only: true
    say: {{en: [how damp is it]}}
    reading: {{stale_s: 0.001}}
    binding: {{kind: topic, name: /humidity, type: sensor_msgs/RelativeHumidity}}
"""
TOPICS = {
    "/light": Bool,
    "/sound": String,
    "/gripper/commands": Float64MultiArray,
    "/head/joint_trajectory": JointTrajectory,
    "/led": ColorRGBA,
}
DONE = ("succeeded", "")


class Hardware(StandIn):
    def __init__(self, node):
        super().__init__(node)
        self.got, self.temperature = queue.SimpleQueue(), "23.5 C"
        for name, kind in TOPICS.items():
            node.create_subscription(kind, name, lambda message, name=name: self.got.put((name, as_data(message))), 10)
        for name, kind, words in (("/sit", Trigger, "Sitting"), ("/stand", Trigger, "ok"), ("/fan", SetBool, "")):
            node.create_service(kind, name, self._serve(name, words))
        node.create_service(
            Trigger, "/read_temperature", lambda *_: Trigger.Response(success=True, message=self.temperature)
        )
        self.door = node.create_publisher(Bool, "/door", LATCHED)
        self.door.publish(Bool(data=False))
        self.humidity = node.create_publisher(RelativeHumidity, "/humidity", 10)

    def _serve(self, name, words):
        def answer(request, response):
            self.got.put((name, as_data(request)))
            response.success, response.message = True, words
            return response

        return answer

    def next(self):
        return self.got.get(timeout=PATIENCE_S)


@pytest.fixture(scope="module")
def hardware():
    with ordinary_node(Hardware) as started:
        yield started


@pytest.fixture(scope="module")
def session(hardware, tmp_path_factory, start_graph):
    folder = tmp_path_factory.mktemp("robot")
    (folder / "mine.yaml").write_text(MORE, encoding="utf-8")
    with start_graph(config=str(folder / "mine.yaml"), data_dir=folder) as started:
        yield started


def heard(robot, text):
    return robot.say(text).wait(PATIENCE_S)


@pytest.mark.parametrize(
    ("text", "name", "fields"),
    [
        ("turn on the light", "/light", {"data": True}),
        ("关灯", "/light", {"data": False}),
        ("sit down", "/sit", {}),
        ("站起来", "/stand", {}),
        ("beep", "/sound", {"data": "beep"}),
        ("张开夹爪", "/gripper/commands", {"data": [0.04]}),
        ("open your gripper to 3 centimetres", "/gripper/commands", {"data": [0.03]}),
        ("set the brightness to 40 percent", "/led", {"a": 0.4}),
    ],
)
def test_each_skill_sends_its_message(hardware, robot, text, name, fields):
    assert statuses(robot.say(text)) == [DONE]
    arrived_on, message = hardware.next()
    assert arrived_on == name and message.items() >= fields.items()


def test_a_nod_is_a_whole_trajectory(hardware, robot):
    assert statuses(robot.say("nod")) == [DONE]
    _, message = hardware.next()
    assert (message["joint_names"], [point["positions"] for point in message["points"]]) == (["tilt"], [[0.3]])


def test_a_services_message_is_said(hardware, robot):
    assert heard(robot, "how warm is it")["reply"] == "The temperature is 23.5 C."
    assert heard(robot, "现在多少度")["reply"] == "温度是23.5 C。"
    assert "Sitting." in heard(robot, "sit")["reply"] and hardware.next()


def test_a_condition_takes_a_fresh_reading(hardware, robot):
    sentence = "if it is warmer than 28 degrees, turn on the fan"
    assert heard(robot, sentence)["results"][0]["skipped"] and hardware.got.empty()
    hardware.temperature = "sensor 2 failed with code 40"
    assert not heard(robot, sentence)["ok"] and hardware.got.empty()
    hardware.temperature = "It is 30.5 degrees"
    assert heard(robot, sentence)["ok"] and hardware.next() == ("/fan", {"data": True})


def test_a_stale_reading_is_told_as_such_and_decides_nothing(hardware, robot):
    assert statuses(robot.say("how damp is it")) == [("aborted", "no_reading")]
    hardware.humidity.publish(RelativeHumidity(relative_humidity=0.55))
    heard(robot, "how damp is it")
    assert heard(robot, "how damp is it")["reply"].startswith("The humidity is 55%. That reading is ")
    assert statuses(robot.say("if the humidity is above 50%, beep")) == [("aborted", "stale_reading")]


def test_signals_questions_and_rules_leave_a_trip_alone_and_sitting_ends_it(hardware, robot):
    assert heard(robot, "whenever the door is open, turn on the light")["ok"]
    trip = robot.say("go to the kitchen")
    until(lambda: hardware.goals["navigate_to_pose"])
    (goal,) = hardware.goals["navigate_to_pose"]
    assert statuses(robot.say("beep")) == [DONE] and hardware.next()[0] == "/sound"
    assert heard(robot, "门开着吗")["reply"] == "门是关着。"
    hardware.door.publish(Bool(data=True))
    assert hardware.next() == ("/light", {"data": True})
    assert not (trip.done or goal.is_cancel_requested)
    assert statuses(robot.say("sit")) == [DONE] and statuses(trip) == [("aborted", "preempted")]
    assert hardware.next()[0] == "/sit" and hardware.got.empty() and not hardware.goals["navigate_to_pose"]
