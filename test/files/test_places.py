import contextlib
import math

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from car1_common.errors import ConfigError
from car1_common.places import MAX_PLACES, Place, places_from, read_places
from car1_common.yaml_files import read_yaml


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "places.yaml").write_text(text, encoding="utf-8")
        return read_places(tmp_path / "places.yaml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "dock: [1, -2, 1.5708]",
        'dock: ["1", "-2", "1.5708"]',
        "dock: ［１，－２，１．５７０８］",
        "dock: [1，-2，1.5708]",
        "dock: (1, -2, 1.5708)",
        "dock: 1 -2 1.5708",
        "dock: [1, -2, 0, 0, 0, 1.5708]",
        "dock: [1, -2, 0, 0, 0, 0.7071, 0.7071]",
        "dock: [[1, -2, 0], [0, 0, 0.7071, 0.7071]]",
        "dock: {X: 1, Y: -2, Theta: 1.5708}",
        "dock: {x: 1, y: -2, yaw_deg: 90, tolerance: [0.1, 0.2]}",
        "dock: {x: 1, y: -2, z: 0.7071, w: 0.7071}",
        "dock: {x: 1, y: -2, z: 0.3, rot_x: 0, rot_y: 0, rot_z: 0.7071, rot_w: 0.7071}",
        "dock: {position: [1, -2, 0.3], orientation: {roll: 0, pitch: 0, yaw: 1.5708}}",
        "dock: {pose: [1, -2, 0], orientation: [0.7071, 0, 0, 0.7071]}",
        "dock: {header: {frame_id: map}, pose: {position: {x: 1, y: -2}, orientation: {z: 0.7071, w: 0.7071}}}",
        "version: 1\nmap_id: flat\nplaces: {dock: {frame: /map, x: 1, y: -2, yaw: 1.5708}}",
        "stops: [{name: dock, pose: {x: 1, y: -2, yaw: 1.5708}}]\ntours: [{name: round, stops: [dock, dock]}]",
        "- dock: [1, -2, 1.5708]",
        "- [dock, 1, -2, 1.5708]",
        "/**: {ros__parameters: {base_frame: base_link, stops: [dock], dock: [1, -2, 1.5708]}}",
        "node: {ros__parameters: {stops.dock.x: 1, stops.dock.y: -2, stops.dock.yaw: 1.5708}}",
        "stops: {frameid: map, dock: [1, -2, 1.5708]}\nstop_tolerance: {dock: [0.1, 3]}",
        "a: {ros__parameters: {dock: [1, -2, 1.5708]}}\nb: {ros__parameters: {dock: [1, -2, 1.5708]}}",
    ],
)
def test_every_usual_shape_gives_the_same_place(read, text):
    places = read(text)
    assert list(places) == ["dock"]
    assert places["dock"].pose == pytest.approx((1, -2, math.pi / 2), abs=1e-3)


def test_every_heading_survives_either_order_of_a_quaternion(read):
    for degrees in [*range(-180, 181, 15), 179, -176, 172, 3, -5]:
        z, w = (round(part(math.radians(degrees) / 2), 4) for part in (math.sin, math.cos))
        rviz = f"waypoints:\n  waypoint0:\n    pose: [1, 2, 0]\n    orientation: [{w}, 0, 0, {z}]\n"
        ros = f"waypoint0: {{position: [1, 2, 0], orientation: [0, 0, {z}, {w}]}}"
        for text in (rviz, ros):
            yaw = read(text)["waypoint0"].pose.yaw
            assert math.remainder(math.degrees(yaw) - degrees, 360) == pytest.approx(0, abs=0.1), text


@pytest.mark.parametrize(
    ("doubtful", "other", "degrees"),
    [
        ("[0, 0, 0, 1]", "[0.7071, 0, 0, 0.7071]", 180),
        ("[0, 0, 0, 1]", "[0, 0, 0.7071, 0.7071]", 0),
        ("[0.01, 0.004, 0.002, 1]", "[0.01, 0.003, 0.7071, 0.7071]", 0),  # from a base that is not quite level
    ],
)
def test_the_rest_of_a_file_tells_the_order_of_a_doubtful_quaternion(read, doubtful, other, degrees):
    entries = f"a: {{pose: [1, 2, 0], orientation: {doubtful}}}, b: {{pose: [3, 4, 0], orientation: {other}}}"
    for text in (f"{{{entries}}}", f"waypoints: {{{entries}}}"):
        assert abs(math.degrees(read(text)["a"].pose.yaw)) == pytest.approx(degrees, abs=1)


def test_names_stay_as_written(read):
    names = ["Station A", "会议室", "no", "on", "007", "3.10", "St. Mary", "hall-study", "point"]
    assert list(read("places:\n" + "".join(f"  {name}: [1, 2]\n" for name in names))) == names


def test_a_place_may_have_other_names_and_a_room(read):
    place = read("fridge: {pose: [1, 2], aliases: [冰箱，冰柜], room: kitchen}")["fridge"]
    assert place == Place(pose=(1, 2, 0), names=("冰箱", "冰柜"), room="kitchen")


def test_groups_that_reuse_a_name_lend_it_their_own(read):
    places = read("up: {stairs: [1, 1], bed: [2, 2]}\ndown: {stairs: [3, 3]}\nyard: {shed: [4, 4]}")
    assert list(places) == ["up_stairs", "up_bed", "down_stairs", "shed"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("dock: [1, 2, 0, 1]", "x, y, z, yaw or x, y, qz, qw"),
        ("dock: [1, 2, 90]", "If it is degrees"),
        ("dock: [1]", "not a pose"),
        ("dock:", "no pose"),
        ("dock: {x: 1, yaw: 0}", "no y"),
        ("dock: {x: 1, y: two}", "found 'two'"),
        ("dock: [.nan, 2]", "number"),
        ("dock: [1e30, 2]", "within"),
        ("dock: {x: 1, y: 2, w: 1.57}", "unit quaternion"),
        ("dock: {x: 1, y: 2, yaw: 0, theta: 1}", "disagree"),
        ("dock: {x: 1, y: 2, frame: odom}", "map frame"),
        ("dock: {position: [1, 2, 1.57]}", "height or a heading"),
        ("dock: {x：1，y：2}", "fullwidth colon"),
        ("dock: x：1，y：2", "fullwidth colon"),
        ("dock: {x:1, y:2}", "no pose"),
        ("units: cm", "metres"),
        ("Hall: [3, 4]", "also names another place"),
        ("stops: [[1, 2], [3, 4]]", "needs a name"),
        ("stops: [{name: 3.10, x: 1, y: 2}]", "needs a name"),
        ("stops: [{name: a, x: 1, y: 2}, {name: a, x: 3, y: 4}]", "also names another place"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(read, entry, message):
    with pytest.raises(ConfigError, match=rf"places.yaml:2: .*{message}"):
        read(f"hall: [0, 0]\n{entry}\n")


def test_a_file_has_at_least_one_place_and_not_too_many(read):
    with pytest.raises(ConfigError, match="No places found"):
        read("speed: 3")
    with pytest.raises(ConfigError, match="More than 10,000 places"):
        read("".join(f"p{n}: [1, 2]\n" for n in range(MAX_PLACES + 1)))


def test_places_within_another_file_may_lack_a_pose_and_errors_find_their_line(tmp_path):
    path = tmp_path / "skills.yaml"
    assert places_from(None, path) == {}
    assert places_from({"user": {}, "den": {"names": ["小屋"]}}, path) == {
        "user": Place(),
        "den": Place(names=("小屋",)),
    }
    path.write_text("parameters:\n  mapping:\n    dock: [1]\n")
    with pytest.raises(ConfigError, match=r"skills\.yaml:3: parameters\.mapping\.dock"):
        places_from(read_yaml(path)["parameters"]["mapping"], path, ("parameters", "mapping"))


KEYS = st.sampled_from(["x", "y", "w", "yaw", "pose", "position", "orientation", "name", "names", "room", "a.b", "den"])
SCALARS = st.none() | st.booleans() | st.floats() | st.integers(-3, 3) | st.sampled_from(["den", "1, 2", ""])


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner), max_leaves=10))
def test_any_file_gives_finite_poses_or_a_config_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text(yaml.safe_dump({"top": data}))
    with contextlib.suppress(ConfigError):
        assert all(math.isfinite(value) for place in read_places(path).values() for value in place.pose or ())
