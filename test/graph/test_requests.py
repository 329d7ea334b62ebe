import math
import random
from contextlib import suppress

import pytest
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import BatteryState, Imu
from trajectory_msgs.msg import JointTrajectory
from visualization_msgs.msg import Marker

from car1_common.bindings import Binding
from car1_common.errors import Car1Error, ConfigError
from car1_common.geometry import Pose
from car1_common.places import Place
from car1_common.ros.fields import FieldError, as_data, put, value_at
from car1_common.skills import Skill, Slot
from car1_llm.chat.requests import MissingInterface, RequestBuilder
from car1_llm.turns import Intent

SKILL = Skill(description="Go.", slots={"where": Slot(type="place"), "far": Slot(type="number", unit="m")})


def builder(ros_type="geometry_msgs/PoseStamped", **binding):
    return RequestBuilder("go", SKILL, Binding(kind="topic", name="goal", type=ros_type, **binding))


def test_a_place_fills_a_pose_with_its_coordinates_and_text_with_its_name():
    intent, places = Intent("go", {"where": "dock"}), {"dock": Place(pose=Pose(1, 2))}
    message = builder(fields={"where": "pose"}, constants={"header.frame_id": "map", "pose.position.z": 0}).build(
        intent, places
    )
    assert (message.header.frame_id, message.pose.position.x, message.pose.position.y) == ("map", 1, 2)
    assert builder("std_msgs/String", fields={"where": "data"}).build(intent, places).data == "dock"


@pytest.mark.parametrize(
    ("binding", "message"),
    [
        ({"fields": {"far": "pose.positon.x"}}, "in place of 'positon': position, orientation"),
        ({"fields": {"far": "header.frame_id"}}, "cannot carry the number"),
        ({"fields": {"far": "__class__"}}, "has no field"),
        ({"constants": {"header.frame_id": 3}}, "takes a str"),
    ],
)
def test_a_wrong_field_is_named_before_anything_is_sent(binding, message):
    with pytest.raises(ConfigError, match=message):
        builder(**binding)


def test_a_type_that_is_not_installed_is_named():
    with pytest.raises(MissingInterface, match="install arm_msgs"):
        builder("arm_msgs/Wave")


def sent(ros_type, slot, value, kind="topic", **binding):
    skill = Skill(description="Do.", slots={"x": Slot(**slot)})
    made = RequestBuilder("do", skill, Binding(kind=kind, name="it", type=ros_type, **binding))
    message = made.build(Intent("do", {"x": value}), {})
    return as_data(deserialize_message(serialize_message(message), type(message)))


SWITCH, PERCENT = {"type": "choice", "choices": ["on", "off"]}, {"type": "number", "unit": "percent", "max": 100}
SPEEDS, DEGREES = {"type": "choice", "choices": ["low", "high"]}, {"type": "number", "unit": "deg"}
DATA = {"fields": {"x": "data"}}


@pytest.mark.parametrize(
    ("ros_type", "slot", "value", "binding", "wanted"),
    [
        ("std_srvs/SetBool", SWITCH, "on", {"kind": "service", **DATA}, {"data": True}),
        ("std_msgs/Bool", SWITCH, "off", DATA, {"data": False}),
        ("std_msgs/Bool", SWITCH, "off", {**DATA, "values": {"x": {"on": False, "off": True}}}, {"data": True}),
        ("std_msgs/UInt8", SPEEDS, "high", {**DATA, "values": {"x": {"low": 1, "high": 3}}}, {"data": 3}),
        ("std_msgs/Int8", {"type": "choice", "choices": [1, 2]}, "2", DATA, {"data": 2}),
        ("std_msgs/ColorRGBA", {"type": "color"}, "red", {"values": {"x": {"red": {"r": 1}}}}, {"r": 1, "g": 0}),
        ("std_msgs/Float32", PERCENT, 30, DATA, {"data": 0.3}),
        ("std_msgs/UInt8", PERCENT, 30, DATA, {"data": 30}),
        ("std_msgs/Byte", PERCENT, 100, {**DATA, "scale": {"x": 2.55}}, {"data": 255}),
        ("std_msgs/UInt16", DEGREES, 90, DATA, {"data": 90}),
        ("std_msgs/Float64", DEGREES, 90, DATA, {"data": math.pi / 2}),
        ("std_msgs/Float32MultiArray", PERCENT, 50, {"fields": {"x": ["data.0", "data.2"]}}, {"data": [0.5, 0, 0.5]}),
        ("shape_msgs/Plane", {"type": "number"}, 2, {"fields": {"x": "coef.3"}}, {"coef": [0, 0, 0, 2]}),
    ],
)
def test_a_slot_reaches_ordinary_hardware(ros_type, slot, value, binding, wanted):
    assert sent(ros_type, slot, value, **binding).items() >= wanted.items()


def test_a_slot_fills_its_place_among_nested_constants():
    constants = {"joint_names": ["pan", "tilt"], "points": [{"positions": [0.1, 0], "time_from_start": 1.5}]}
    binding = {"fields": {"x": "points.0.positions.1"}, "constants": constants}
    (point,) = sent("trajectory_msgs/JointTrajectory", DEGREES, 180, **binding)["points"]
    assert (point["positions"], point["time_from_start"]) == ([0.1, math.pi], {"sec": 1, "nanosec": 500_000_000})


def test_a_number_that_its_field_cannot_hold_is_not_sent_as_another():
    with pytest.raises(Car1Error, match="from 0 to 255, not 300"):
        sent("std_msgs/UInt8", {"type": "number"}, 300, **DATA)


@pytest.mark.parametrize("kind", [Imu, JointTrajectory, BatteryState, Marker])
def test_any_path_and_value_is_either_refused_or_arrives_whole(kind):
    rng, kept = random.Random(1), 0
    values = [0, 7, -3, 300, 2**40, 0.5, True, "a", None, [], [1, 2], ["b"], [[1]], {}, {"x": 1}]
    for _ in range(600):
        message, path, value = kind(), [], rng.choice(values)
        for _ in range(rng.randint(1, 4)):
            here = value_at(message, ".".join(path)) if path else as_data(message)
            path.append(rng.choice([*here] if isinstance(here, dict) and here else ["0", "2", "999", "x", "positions"]))
        with suppress(FieldError):
            put(message, ".".join(path), value)
            arrived = value_at(deserialize_message(serialize_message(message), kind), ".".join(path))
            kept += 1
            assert isinstance(arrived, dict) or arrived == pytest.approx(value), path
    assert kept > 5
