import pytest

from car1_common.bindings import Binding
from car1_common.errors import ConfigError
from car1_common.geometry import Pose
from car1_common.places import Place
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
