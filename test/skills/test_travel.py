import math

import numpy as np
import pytest

from bench.rig import Rig
from car1_common.geometry import Area, Pose, wrap
from robot_skills.skill import Reason
from robot_skills.travel import GIVE_UP_AFTER_S

both_bodies = pytest.mark.parametrize("body", ["legs", "wheels"])
KITCHEN_DOOR = (4, -1.5)


def rig_at(pose, body="wheels"):
    rig = Rig(body=body)
    rig.sim.put_robot(Pose(*pose))
    rig.wait(0.3)
    return rig


@both_bodies
def test_a_pose_is_reached_round_a_new_box(body):
    rig = Rig(body=body)
    rig.sim.scenario.add_obstacle(1.2, 0.4)
    ticket = rig.do("navigate", x=2.4, y=0.8, yaw=1.0)
    assert ticket.reason == Reason.DONE
    assert math.dist(rig.sim.pose()[:2], (2.4, 0.8)) < 0.04
    assert abs(wrap(rig.sim.pose().yaw - 1.0)) < math.radians(3)
    assert rig.sim.truth()["bumps"] == 0


def test_it_waits_for_a_person_in_the_doorway():
    rig = rig_at((2.8, -1.5, 0))
    rig.sim.scenario.put_person(*KITCHEN_DOOR, wait_s=3, route=[(4.8, -1.5), (4.8, -2.8)])
    ticket = rig.do("navigate", location="kitchen")
    blocked = next(command for command in ticket.feedback if command.state == "blocked")
    assert blocked.distance_remaining_m > 2 and blocked.time_remaining_s > 4
    assert ticket.reason == Reason.DONE
    assert rig.sim.truth()["bumps"] == 0


def test_with_no_way_through_it_gives_up_in_bounded_time():
    rig = rig_at((2.8, -1.5, 0))
    rig.sim.scenario.add_obstacle(*KITCHEN_DOOR)
    assert rig.do("navigate", location="kitchen").reason == Reason.BLOCKED
    assert rig.sim.time_s < GIVE_UP_AFTER_S + 5


@both_bodies
def test_it_gets_away_from_a_wall_that_leaves_no_room_to_turn(body):
    rig = rig_at((-1.3, 1.89, 0), body)
    assert rig.do("navigate", x=-1.0, y=1.0).reason == Reason.DONE
    assert rig.sim.truth()["bumps"] == 0


def test_a_goal_in_furniture_gets_the_nearest_spot_and_one_outside_a_reason():
    rig = Rig(body="wheels")
    assert rig.do("navigate", x=30.0, y=0.0).reason == Reason.NO_PATH
    assert rig.do("navigate", x=1.2, y=-1.7).reason == Reason.NEARBY
    assert math.dist(rig.sim.pose()[:2], (1.2, -1.7)) < 0.6


def test_circle_goes_round_the_table_and_refuses_the_sofa():
    rig, bearings = rig_at((1.2, -1.0, math.pi)), []
    assert rig.do("circle", location="sofa").reason == Reason.NO_WAY_ROUND
    ticket = rig.send("circle", location="table")
    while not ticket.outcomes:
        rig.step()
        bearings.append(math.atan2(rig.sim.pose().y + 1.9, rig.sim.pose().x - 1.2))
    assert ticket.reason == Reason.DONE
    assert sum(map(wrap, np.diff(bearings))) >= math.tau
    assert rig.sim.truth()["bumps"] == 0


def test_follow_catches_up_with_the_rolling_ball():
    rig = Rig(body="wheels", scenario="ball", seed=3)
    ticket = rig.send("follow", object="ball", color="red")
    rig.wait(15)
    assert not ticket.outcomes
    assert math.dist(rig.sim.pose()[:2], rig.sim.truth()["objects"]["red_ball"][:2]) < 1.5


def test_look_for_finds_what_is_behind_and_corrects_the_memory():
    rig = Rig(body="wheels")
    rig.sim.put_object("medicine", -1.2, -0.6)
    assert rig.do("look_for", object="medicine").reason == Reason.DONE
    (item,) = rig.world.scene.matching("medicine", "")
    assert math.dist(item.xy, (-1.2, -0.6)) < 0.05
    assert (rig.world.scene.room_of(item), rig.world.scene.surface_of(item)) == ("living_room", "")
    assert abs(rig.world.body.bearing_rad(item.xy)) < 0.2


def test_a_path_goes_round_what_it_must_keep_out_of_and_no_walk_enters_it():
    rig, area = Rig(body="wheels"), Area(1.0, -0.3, 1.6, 0.3)
    ticket, track = rig.send("navigate", x=2.6, y=0.0, keep_out=[area]), []
    rig.run_until(lambda: track.append(rig.sim.pose()[:2]) or ticket.outcomes)
    assert ticket.reason == Reason.DONE and not any(area.contains(*point) for point in track)
    assert rig.do("navigate", location="kitchen", keep_out=[Area(4, -3.3, 7, -0.3)]).reason == Reason.NO_PATH
    rig.sim.put_robot(Pose(0, 0, 0))
    rig.wait(0.3)
    assert rig.do("walk", distance_m=2.0, keep_out=[area]).reason == Reason.KEPT_OUT
    assert rig.sim.pose().x < area.x0
