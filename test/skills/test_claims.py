"""A skill succeeds only if it has done what was asked, and otherwise says soon why not."""

import json
import math

import pytest

from bench.claims import results_in_flat
from bench.rig import Rig
from car1_common.flat import read_flat
from car1_common.geometry import Pose
from car1_common.rooms import Rooms
from car1_common.settings import CONFIG_DIR
from robot_skills.skill import Reason
from sim_bridge.world import ARM, object_body

FLAT = read_flat(CONFIG_DIR / "flat.yaml")
ROOMS = Rooms(FLAT)
STEP = {"at": [1.4, 0], "size": [0.5, 1.2, 0.12]}


@pytest.fixture
def rig_in(tmp_path):
    """In the shipped flat, with entries added or replaced."""

    def rig_in(body="wheels", doors=None, **sections):
        flat = FLAT.model_dump(mode="json", exclude_none=True)
        flat |= {name: flat[name] | entries for name, entries in sections.items()} | {"doors": doors or flat["doors"]}
        (tmp_path / "flat.yaml").write_text(json.dumps(flat, ensure_ascii=False))
        return Rig(body=body, flat=tmp_path / "flat.yaml")

    return rig_in


def put_at(rig, pose):
    rig.sim.put_robot(Pose(*rig.world.places.get(pose, pose)))
    rig.wait(0.3)


def holding(rig, name, place):
    put_at(rig, place)
    assert rig.do("grasp", object=name).reason == Reason.DONE
    return rig


def xy_of(rig, name):
    return rig.sim.truth()["objects"][name][:2]


def like(name, at):
    return FLAT.objects[name].model_dump(mode="json", exclude_none=True) | {"at": at}


def test_a_place_in_furniture_against_a_wall_is_served_from_its_own_room(rig_in):
    rig = holding(rig_in(places={"bookcase": {"pose": [4.28, 3.0, 0]}}), "cube", "table")
    put_at(rig, "study")
    assert rig.do("place", location="bookcase").reason == Reason.DONE
    assert ROOMS.at(*xy_of(rig, "green_cube")) == "study"
    assert math.dist(xy_of(rig, "green_cube"), (4.28, 3.0)) < 0.6


def test_a_point_on_low_furniture_gets_the_delivery_on_top(rig_in):
    rig = holding(rig_in(places={"bed": {"pose": [-2.0, 3.5, 0]}}), "cube", "table")
    put_at(rig, "bedroom")
    assert rig.do("place", location="bed").reason == Reason.DONE
    assert FLAT.furniture_at(*xy_of(rig, "green_cube")) == FLAT.furniture["bed"]


def test_nothing_is_delivered_through_a_door_that_is_too_narrow(rig_in):
    rig = holding(
        rig_in(doors=[{"at": [2.2, 2.2], "width": 0.45}], places={"mat": {"pose": [2.2, 2.5, 0]}}), "cube", "table"
    )
    assert [rig.do(action, location="mat").reason for action in ("navigate", "place")] == [Reason.NO_PATH] * 2
    assert rig.sim.truth()["holding"] == "green_cube"


def test_on_a_map_a_goal_behind_a_wall_is_not_reached_from_this_side(rig_in):
    rig = rig_in(doors=[{"at": [4, 1.0]}])
    rig.world.scene.rooms.clear()
    assert rig.do("navigate", x=2.0, y=2.4).reason == Reason.NO_PATH
    assert rig.do("navigate", x=1.0, y=2.1).reason == Reason.NEARBY


def test_near_a_place_means_on_its_side_of_the_wall():
    desk = Pose(3.9, 4.0)
    assert ROOMS.is_near_place((3.0, 4.0), "desk", desk) and not ROOMS.is_near_place((4.6, 4.0), "desk", desk)
    assert all(ROOMS.is_near_place((2.2, y), "door", Pose(2.3, 2.2)) for y in (1.5, 2.9))


def test_an_object_that_falls_off_when_it_is_let_go_is_picked_up_again():
    rig = holding(Rig(body="wheels"), "cube", "table")
    put_at(rig, "user")
    ticket = rig.send("place", location="user")
    rig.run_until(lambda: not rig.world.scene.held)
    rig.sim.put_object("green_cube", -2.02, 0.45)  # on the floor, before the tray
    assert rig.finish(ticket).reason == Reason.DONE
    assert FLAT.furniture_at(*xy_of(rig, "green_cube")) == FLAT.furniture["tray"]


def test_a_held_object_does_not_move_its_twin_in_memory(rig_in):
    rig = holding(rig_in(objects={"cup2": like("cup", [3.35, 4.56])}), "cup", "kitchen")
    assert rig.do("grasp", object="cup", location="kitchen").reason == Reason.DONE
    assert rig.do("grasp", object="cup", location="desk").reason == Reason.ALREADY_HOLDING
    assert rig.do("place", location="kitchen").reason == Reason.DONE
    assert [rig.world.scene.surface_of(item) for item in rig.world.scene.matching("cup", "")] == ["kitchen", "desk"]


def test_of_two_twins_it_takes_the_one_that_it_can_reach(rig_in):
    rig = rig_in(
        objects={"cube2": like("green_cube", [0.9, 1.0])},
        furniture={"shelf": {"at": [0.9, 1], "size": [0.3, 0.3, 0.8]}},
    )
    assert rig.do("grasp", object="cube2").reason == Reason.OUT_OF_REACH
    assert rig.sim.time_s < 1
    assert rig.do("grasp", object="cube").reason == Reason.DONE


@pytest.mark.parametrize(("name", "place"), [("apple", "kitchen"), ("water", "table")])
def test_a_held_object_creeps_too_slowly_to_fall_in_half_an_hour(name, place):
    rig = holding(Rig(body="wheels"), name, place)
    depths_m = []
    for duration_s in (1, 18):
        rig.wait(duration_s)
        depths_m.append(rig.sim.data.site(ARM + "grip").xpos[2] - rig.sim.data.joint(object_body(name)).qpos[2])
    assert 100 * abs(depths_m[1] - depths_m[0]) < 0.004  # the pads reach 12 mm below where they grip


def test_a_drop_while_no_skill_runs_is_kept_to_be_told():
    rig = holding(Rig(body="wheels"), "cube", "table")
    rig.sim.put_object("green_cube", 0, 0)
    rig.wait(1)
    assert [item.name for item in rig.world.dropped] == ["green_cube"]


@pytest.mark.parametrize(
    ("body", "yaw", "goal"),
    [
        ("legs", 0, {"distance_m": 2.0}),
        ("wheels", 0.4, {"direction": "forward", "duration_s": 5.0}),
        ("wheels", math.pi, {"distance_m": -2.0}),
        ("wheels", 0, {"radius_m": 3.0, "angle_rad": 0.7}),
    ],
)
def test_a_walk_ends_before_furniture_below_the_lidar(rig_in, body, yaw, goal):
    rig = rig_in(body, furniture={"step": STEP})
    put_at(rig, (0, 0, yaw))
    assert rig.do("walk", **goal).reason == Reason.OBSTACLE
    assert rig.sim.truth()["bumps"] == 0 and rig.sim.pose().x > 0.5


def test_a_walk_ends_before_what_it_has_set_down_until_that_is_taken_away():
    rig = holding(Rig(body="wheels"), "water", "table")
    put_at(rig, "start")
    assert rig.do("place").reason == Reason.DONE
    spot = xy_of(rig, "water")
    assert rig.do("walk", distance_m=1.5).reason == Reason.OBSTACLE
    assert math.dist(spot, xy_of(rig, "water")) < 0.002
    rig.sim.put_object("water", 5, 1)
    rig.wait(9)
    assert rig.do("walk", distance_m=1.0).reason == Reason.DONE


def test_it_stands_beside_a_bottle_that_is_on_its_goal(rig_in):
    rig = rig_in(objects={"water": like("water", [1.8, 0.6])})
    spot = xy_of(rig, "water")
    assert rig.do("navigate", location="living_room").reason == Reason.NEARBY
    assert math.dist(spot, xy_of(rig, "water")) < 0.002


def test_an_object_in_the_only_door_is_not_pushed_and_the_way_opens_when_it_is_gone(rig_in):
    rig = rig_in(doors=[{"at": [2.2, 2.2], "width": 0.8}], objects={"water": like("water", [2.2, 2.2])})
    put_at(rig, (2.2, 0.9, math.pi / 2))
    spot = xy_of(rig, "water")
    assert rig.do("navigate", location="study").reason == Reason.OBJECT_IN_THE_WAY
    assert math.dist(spot, xy_of(rig, "water")) < 0.002
    rig.sim.put_object("water", 5, 1)
    assert rig.do("navigate", location="study").reason == Reason.DONE


@pytest.mark.parametrize(
    ("place", "cube", "bottle"),
    [("nightstand", [-1.35, 4.75], [-1.36, 4.64]), ("desk", [2.7, 4.66], [2.68, 4.55])],
)
def test_an_object_behind_a_taller_one_is_taken_or_given_up_soon(rig_in, place, cube, bottle):
    rig = rig_in(objects={"green_cube": like("green_cube", cube), "water": like("water", bottle)})
    put_at(rig, place)
    spot = xy_of(rig, "water")
    assert rig.do("grasp", object="cube").reason.success == (rig.sim.truth()["holding"] == "green_cube")
    assert rig.sim.time_s < 40 and math.dist(spot, xy_of(rig, "water")) < 0.005


@pytest.mark.parametrize("body", ["legs", "wheels"])
def test_the_rolling_ball_is_caught(body):
    rig = Rig(body=body, scenario="ball", seed=5)
    assert rig.do("grasp", object="ball").reason == Reason.DONE
    assert (rig.sim.truth()["holding"], rig.sim.truth()["bumps"]) == ("red_ball", 0)


def test_the_trot_turns_to_within_a_degree():
    rig = Rig(gait="trot")
    for degrees in (90, -180, 7):
        wanted_rad = rig.sim.pose().yaw + math.radians(degrees)
        rig.do("walk", angle_rad=math.radians(degrees))
        assert abs(math.remainder(rig.sim.pose().yaw - wanted_rad, math.tau)) < math.radians(1)


def test_goals_take_the_other_names_of_places_objects_and_colours():
    rig = Rig(body="wheels")
    goals = [("navigate", {"location": name}) for name in ("卧室", "Living Room", "ＫＩＴＣＨＥＮ")]
    goals += [("grasp", {"object": "盒子", "color": "红色", "location": "厨房"})]
    assert all(rig.send(action, **goal).goal for action, goal in goals)
    assert rig.send("navigate", location="garage").reason == Reason.UNKNOWN_PLACE


def test_no_claim_in_a_random_flat_is_false():
    results = list(results_in_flat(seed=2, count=3))
    assert not any(result.lie or result.bumps for result in results)
    assert not all(result.failure for result in results)
