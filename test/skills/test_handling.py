"""To keep these quick, the robot is set down beside each surface instead of walking there."""

import math

import pytest

from bench.cancels import cut_short
from bench.rig import Rig
from bench.tasks import deliver, delivery_fault
from car1_common.geometry import Pose
from robot_skills.simulated_skills import SimulatedSkills
from robot_skills.skill import Reason
from sim_bridge.world import object_body


def put_at(rig, pose):
    rig.sim.put_robot(Pose(*pose))
    rig.wait(0.3)


def rig_at(place, body="wheels", **settings):
    rig = Rig(body=body, **settings)
    put_at(rig, rig.world.places[place])
    return rig


def until_state(rig, ticket, state):
    rig.run_until(lambda: ticket.outcomes or (ticket.feedback and ticket.feedback[-1].state == state))
    assert not ticket.outcomes


@pytest.mark.parametrize("body", ["legs", "wheels"])
def test_a_whole_fetch(body):
    rig = Rig(body=body, seed=1)
    assert deliver(rig, "water", "user") == ""
    assert rig.sim.truth()["bumps"] == 0


def test_the_tray_takes_one_object_of_each_shape_from_each_surface_and_the_floor():
    rig = Rig(body="wheels", seed=2)
    places = {**rig.world.places, "floor": (2.7, -0.3, 0)}
    sources = {"remote": "table", "apple": "kitchen", "blue_box": "desk", "medicine": "nightstand", "red_ball": "floor"}
    for name, source in sources.items():
        put_at(rig, places[source])
        assert rig.do("grasp", object=name).reason == Reason.DONE
        put_at(rig, places["user"])
        assert rig.do("place", location="user").reason == Reason.DONE
    assert [delivery_fault(rig, name, "user") for name in sources] == [""] * len(sources)
    assert rig.sim.truth()["bumps"] == 0


def test_a_miss_is_retried():
    rig = rig_at("table")
    ticket = rig.send("grasp", object="cube")
    until_state(rig, ticket, "reaching")
    rig.sim.put_object("green_cube", 1.33, -1.72)
    assert rig.finish(ticket).reason == Reason.DONE
    assert rig.sim.truth()["holding"] == "green_cube"


def test_an_object_that_has_moved_is_searched_for():
    rig = rig_at("table")
    rig.sim.put_object("green_cube", 0.4, 0.2)
    assert rig.do("grasp", object="cube", location="table").reason == Reason.DONE
    assert rig.sim.truth()["holding"] == "green_cube"


def test_an_object_is_not_taken_from_elsewhere_than_was_said():
    rig = rig_at("table")
    assert rig.do("grasp", object="cup", location="table").reason == Reason.NOT_FOUND


def test_a_drop_ends_a_walk_but_a_delivery_picks_the_object_up_again():
    rig = rig_at("table")
    rig.do("grasp", object="cube")
    ticket = rig.send("place", location="start")
    rig.wait(2)
    rig.sim.put_object("green_cube", 0.4, -0.5)
    assert rig.finish(ticket).reason == Reason.DONE
    assert delivery_fault(rig, "green_cube", "start") == ""
    rig.do("grasp", object="cube")
    ticket = rig.send("walk", angle_rad=3.0)
    rig.wait(0.5)
    rig.sim.put_object("green_cube", 1.5, 1.0)
    assert rig.finish(ticket).reason == Reason.DROPPED
    assert rig.world.scene.held is None


def test_the_gripper_holds_one_thing_and_sets_it_down_on_the_side_asked():
    rig = rig_at("table")
    assert rig.do("place").reason == Reason.NOT_HOLDING
    rig.do("grasp", object="cube")
    assert rig.do("grasp", object="remote").reason == Reason.ALREADY_HOLDING
    assert rig.do("place", side="left").reason == Reason.DONE
    forward_m, left_m = rig.sim.pose().to_local(*rig.sim.truth()["objects"]["green_cube"][:2])
    assert left_m > abs(forward_m)


@pytest.mark.parametrize("after_s", [0.02, 0.2])
def test_a_cancel_as_the_fingers_move_leaves_the_object_resting_or_held(after_s):
    rig = rig_at("table")
    for action, goal, state in (("grasp", {"object": "water"}, "gripping"), ("place", {}, "releasing")):
        ticket = rig.send(action, **goal)
        until_state(rig, ticket, state)
        rig.wait(after_s)
        cut = cut_short(rig, ticket, "water", preempt=after_s < 0.1)
        assert not (cut.lost or cut.dropped)
    assert rig.sim.truth()["bumps"] == 0


@pytest.mark.parametrize("name", ["water", "green_cube"])
def test_restarted_skills_keep_the_grip_guess_no_name_and_can_set_the_object_down(name):
    rig = rig_at("table")
    rig.do("grasp", object=name)
    rig.skills = SimulatedSkills(rig.catalog)
    rig.world = rig.skills.world
    rig.world.take_map(rig.sim.grid)
    for kind in ("box", "water", "cube"):  # the boxes are as wide as the cube
        assert rig.do("grasp", object=kind).reason == Reason.ALREADY_HOLDING
    assert rig.do("place", location="table").reason == Reason.DONE
    assert delivery_fault(rig, name, "table") == ""
    assert rig.do("grasp", object=name).reason == Reason.DONE
    assert rig.sim.truth()["holding"] == name


def test_the_arm_is_held_out_only_where_it_fits():
    rig = Rig(body="wheels")
    put_at(rig, (1, 1.68, 0))
    assert rig.do("move_arm", side="left").reason == Reason.OBSTACLE
    assert rig.do("move_arm", side="right").reason == Reason.DONE
    assert rig.sim.arm().joints_rad[0] == pytest.approx(-math.pi / 2, abs=0.1)


def test_it_waits_for_a_person_who_stands_over_the_object():
    rig = Rig(body="wheels")
    rig.sim.put_object("red_ball", 0.6, 0)
    rig.wait(0.5)
    rig.sim.scenario.put_person(0.68, 0.1, wait_s=6, route=[(2.5, 1.0)])
    ticket = rig.do("grasp", object="ball")
    assert "blocked" in ticket.states
    assert ticket.reason == Reason.DONE
    assert rig.sim.truth()["bumps"] == 0


def test_an_object_that_has_crept_up_the_pads_is_set_down_and_not_dropped():
    rig = rig_at("table")
    assert rig.do("grasp", object="water").reason == Reason.DONE
    rig.sim.data.joint(object_body("water")).qpos[2] += 0.015
    ticket = rig.send("place", location="table")
    until_state(rig, ticket, "releasing")
    released_m = rig.sim.truth()["objects"]["water"][2]
    assert rig.finish(ticket).reason == Reason.DONE
    assert released_m - rig.sim.truth()["objects"]["water"][2] < 0.005
    assert rig.sim.truth()["bumps"] == 0


def test_an_object_is_set_down_beside_another():
    rig = rig_at("kitchen")
    assert rig.do("grasp", object="cup").reason == Reason.DONE
    put_at(rig, rig.world.places["table"])
    assert rig.do("place", beside="water").reason == Reason.DONE
    objects = rig.sim.truth()["objects"]
    assert math.dist(objects["cup"], objects["water"]) < 0.3
