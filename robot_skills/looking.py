"""LookAround and FindPerson: seeing what is in a room, and who."""

import math

from robot_skills.reach import can_pan
from robot_skills.search import go_near, look_around
from robot_skills.skill import Failure, Reason, Steps, part, pause, until
from robot_skills.travel import face
from robot_skills.world import WorldModel

SURELY_SEEN_M = 2.5
SPEAKING_DISTANCE_M = 1.1
LOOK_FOR_PERSON_S = 2.0


def survey(world: WorldModel) -> Steps[None]:
    """What memory has near by, and a look all round does not show, is no longer there."""
    scene, body, since_s, sees_all_round = world.scene, world.body, world.body.time_s, can_pan(world)
    yield from look_around(world, [], since_s)
    for item in scene.resting():
        is_near = math.dist(item.xy, body.pose[:2]) < SURELY_SEEN_M
        if sees_all_round and is_near and scene.rooms.at(*item.xy) == scene.rooms.at(*body.pose[:2]):
            item.missing = item.seen_s <= since_s


def find_person(world: WorldModel, location: str) -> Steps[None]:
    """End facing whoever is there. The robot cannot tell one person from another."""
    pose, scene, body = world.place(location), world.scene, world.body

    def there() -> list[tuple[float, float]]:
        fresh = (xy for xy, seen_s in scene.people if body.time_s - seen_s < LOOK_FOR_PERSON_S)
        return [xy for xy in fresh if scene.rooms.is_near_place(xy, location, pose)]

    yield from part(go_near(world, pose[:2], 0.3, "moving"), 0, 0.8)
    if not (yield from until(pause(body, LOOK_FOR_PERSON_S, "looking"), there)):
        raise Failure(Reason.NOBODY_THERE)
    person = min(there(), key=lambda xy: math.dist(xy, body.pose[:2]))
    if (distance_m := math.dist(person, body.pose[:2])) > SPEAKING_DISTANCE_M + 0.3:
        share = SPEAKING_DISTANCE_M / distance_m
        spot = (person[0] + (body.pose.x - person[0]) * share, person[1] + (body.pose.y - person[1]) * share)
        yield from part(go_near(world, spot, 0.15, "moving"), 0.8, 0.95)
    yield from part(face(world, person, "arriving"), 0.95, 1)
