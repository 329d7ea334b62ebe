"""FollowPerson: along the trail of someone's legs. It needs a lidar and odometry, and no map."""

import math
from collections import deque

import numpy as np

from car1_common.frames import Points
from car1_common.geometry import Velocity
from robot_skills.body import Body
from robot_skills.legs_in_scan import people_in
from robot_skills.person_track import HIDDEN_AFTER_S, JUMP_M, PersonTracker, besides
from robot_skills.servo import turn_radps
from robot_skills.skill import Command, Failure, Reason, Steps

FOLLOW_PERSON_S = 300.0
SETS_OFF_WITHIN_S, STARTS_WITHIN_M, HAS_SET_OFF_M = 20.0, 2.5, 0.3
FIRST_LOOK_S = 1.0
GAP_M = 0.75
CRUMB_M, AIM_AHEAD_M = 0.1, 0.5
SIDE_ROOM_M = 0.2
GAIN_PER_S = 1.5


def follow_person(body: Body) -> Steps[None]:
    trail = deque([(yield from _first_to_set_off(body))])
    person, scan = trail[0], body.hits
    began_s = seen_s = body.time_s
    tracker = PersonTracker(person, scan, began_s)
    while body.time_s - began_s < FOLLOW_PERSON_S:
        if body.hits is not scan:
            scan = body.hits
            tracker.see(scan, body.pose[:2], body.time_s)
            if tracker.has_lost_them(body.time_s):
                raise Failure(Reason.LOST_PERSON)
            person, seen_s = tracker.person.xy, tracker.person.seen_s
            if math.dist(person, body.pose[:2]) < GAP_M + CRUMB_M:  # the way by which they came here no longer matters
                trail = deque([person])
            elif math.dist(person, trail[-1]) > CRUMB_M:
                trail.append(person)
        # Where the trail doubles back to the robot, the loop is cut out.
        passed = [index for index, crumb in enumerate(trail) if math.dist(crumb, body.pose[:2]) < AIM_AHEAD_M]
        for _ in range(min(max(passed, default=-1) + 1, len(trail) - 1)):
            trail.popleft()
        behind_m = math.dist(person, body.pose[:2]) - (GAP_M if body.time_s - seen_s < HIDDEN_AFTER_S else 0)
        bearing_rad = body.bearing_rad(_clear_of_things(body, trail[0], person) if behind_m > 0 else tuple(person))
        forward_mps = min(max(GAIN_PER_S * behind_m, 0), body.robot.max_speed_mps) * max(1 - bearing_rad**2, 0)
        velocity = Velocity(forward_mps, 0, turn_radps(body, bearing_rad) * (behind_m > 0 or abs(bearing_rad) > 0.3))
        yield Command("following", velocity, (body.time_s - began_s) / FOLLOW_PERSON_S)


def _first_to_set_off(body: Body) -> Steps[Points]:
    """Of those who were near when it was asked. A table's legs look like a person's, but stay where they are."""
    began_s, scan = body.time_s, None
    tracks: list[tuple[Points, Points]] = []  # where each began, and where it was last seen
    while body.time_s < began_s + SETS_OFF_WITHIN_S:
        if body.hits is not scan:
            scan = body.hits
            for legs in people_in(scan, body.pose[:2]):
                gaps_m = [math.dist(last, legs) for _, last in tracks]
                if min(gaps_m, default=math.inf) < JUMP_M:
                    start, last = tracks[int(np.argmin(gaps_m))]
                    last[:] = legs
                    if math.dist(start, legs) > HAS_SET_OFF_M:
                        return legs
                elif body.time_s - began_s < FIRST_LOOK_S and math.dist(legs, body.pose[:2]) < STARTS_WITHIN_M:
                    tracks.append((legs, legs.copy()))
        yield Command("waiting")
    raise Failure(Reason.NOBODY_WALKS)


def _clear_of_things(body: Body, aim: Points, person: Points) -> tuple[float, float]:
    """A person passes nearer to a door's edge than the robot can, so the aim is moved away from it."""
    things = besides(np.vstack([body.hits, body.low_things]), person)
    here, room_m = np.array(body.pose[:2]), body.footprint.width_m / 2 + SIDE_ROOM_M
    reach_m = min(math.dist(aim, here), 2 * AIM_AHEAD_M)
    turns_rad = np.radians(sorted(range(-60, 61, 6), key=abs))
    headings_rad = math.atan2(*(aim - here)[::-1]) + turns_rad
    ways = np.column_stack([np.cos(headings_rad), np.sin(headings_rad)])
    offsets = things[np.linalg.norm(things - here, axis=1) < reach_m + room_m] - here
    along_m = np.clip(ways @ offsets.T, reach_m / 3, reach_m)
    gaps_m = np.linalg.norm(offsets - along_m[..., None] * ways[:, None], axis=2).min(axis=1, initial=room_m)
    return tuple(here + reach_m * ways[np.argmax(gaps_m - 0.1 * np.abs(turns_rad))])
