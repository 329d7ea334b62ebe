"""Finding people and following them by lidar, and learning where objects are by looking."""

import math

import pytest

from bench.following import following
from bench.rig import Rig
from car1_common.geometry import Pose
from car1_common.sensors import Detection, Sighting
from robot_skills.skill import Reason


def rig_at(pose, **settings):
    rig = Rig(body="wheels", **settings)
    rig.sim.put_robot(Pose(*pose))
    rig.wait(0.3)
    return rig


@pytest.mark.parametrize(("scenario", "reason"), [("family", Reason.DONE), ("still", Reason.NOBODY_THERE)])
def test_a_person_is_found_only_if_they_are_there(scenario, reason):
    rig = rig_at((-0.2, 1.5, 1.57), scenario=scenario)
    assert rig.do("find_person", location="bedroom").reason == reason
    for person in rig.sim.scenario.family.values() if reason == Reason.DONE else ():
        assert math.dist(rig.sim.pose()[:2], person[:2]) > 0.7


def test_a_box_on_the_floor_is_nobody():
    rig = Rig(body="wheels")
    for x, y, yaw in ((1.5, 0.3, 0.0), (-0.5, 1.4, 0.8), (0.2, -1.2, 0.3)):
        rig.sim.scenario.add_obstacle(x, y, yaw)
    rig.wait(1)
    assert rig.world.scene.people == []


def test_a_person_is_followed_through_a_door():
    assert following(seed=1, body="wheels", duration_s=25).fault == ""


def test_it_does_not_follow_someone_who_stands_still():
    rig = Rig(body="wheels")
    rig.sim.scenario.put_person(1.5, 0, wait_s=100)
    assert rig.do("follow_person").reason == Reason.NOBODY_WALKS
    assert math.dist(rig.sim.pose()[:2], (0, 0)) < 0.02


def test_a_look_round_learns_what_is_there_and_what_has_gone():
    rig = rig_at((5.9, -1.8, 0), unexplored=True)
    rig.do("look_around")
    assert {item.name for item in rig.world.scene.resting()} >= {"red_box", "cup", "apple"}
    rig.sim.put_object("cup", 3.0, 4.6)
    rig.do("look_around")
    assert {"cup", "blue_box"}.isdisjoint(item.name for item in rig.world.scene.resting())


def test_a_kind_that_was_never_declared_is_remembered_once():
    rig = Rig(body="wheels")
    for _ in range(2):
        rig.world.take_sighting(
            Sighting(rig.world.body.time_s, (Detection("key", "gray", (1, 0, 0), 0, (0.05, 0.02, 0.01)),))
        )
    assert len(rig.world.scene.matching("key", "gray")) == 1


def test_it_keeps_to_its_person_when_another_walks_between():
    run = following(seed=5, body="wheels", duration_s=15, crossed=True)
    assert run.crossings and not run.fault


def test_someone_who_appears_where_the_person_could_also_be_is_not_followed():
    """The two meet, are hidden together, and only one comes out."""
    rig = Rig(body="wheels")
    scenario = rig.sim.scenario
    scenario.put_person(1.0, 0, wait_s=0.5, route=[(1.6, 0)])
    ticket = rig.send("follow_person")
    rig.run_until(lambda: scenario.person.x > 1.4)
    scenario.put_person(1.4, 0, wait_s=100)
    for step in range(60):
        scenario.put_resident("visitor", Pose(1.4, 1.5 - step * 0.018, -math.pi / 2))
        rig.step()
    scenario.put_person(50, 50, wait_s=100)
    for step in range(150):
        scenario.put_resident("visitor", Pose(1.4 + step * 0.012, 0.1) if step > 40 else Pose(60, 60))
        rig.step()
    assert rig.finish(ticket).reason == Reason.LOST_PERSON
    assert rig.sim.pose().x < 1.5


def test_someone_who_comes_by_later_is_not_followed():
    rig = Rig(body="wheels")
    ticket = rig.send("follow_person")
    rig.wait(2)
    rig.sim.scenario.put_person(1.2, 1.0, route=[(1.2, -0.8)])
    rig.wait(3)
    assert ticket.states == ["waiting"]
