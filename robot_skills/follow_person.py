"""FollowPerson: along the trail of someone's legs. It needs a lidar and odometry, and no map."""

import math
from collections import deque
from functools import partial

import numpy as np

from car1_common.frames import Points
from car1_common.geometry import Velocity
from robot_skills.body import Body
from robot_skills.legs_in_scan import people_in
from robot_skills.servo import turn_radps
from robot_skills.skill import Command, Failure, Reason, Steps

FOLLOW_PERSON_S = 300.0
SETS_OFF_WITHIN_S, STARTS_WITHIN_M, HAS_SET_OFF_M = 20.0, 2.5, 0.3
GAP_M = 0.75
LOST_AFTER_S = 6.0
FIXTURE_M, REMEMBERED_SCANS = 0.12, 30
CRUMB_M, AIM_AHEAD_M = 0.1, 0.5
JUMP_M = 0.3  # the furthest that legs can seem to move between two scans
WALKING_MPS = 0.6  # how fast the doubt about a hidden person grows
OWN_HITS_M = 0.3
SIDE_ROOM_M = 0.2
GAIN_PER_S = 1.5


def follow_person(body: Body) -> Steps[None]:
    trail = deque([(yield from _first_to_set_off(body))])
    person, scan = trail[0], body.hits
    fixtures = deque([_besides(scan, person)], maxlen=REMEMBERED_SCANS)  # a door's edge looks like a leg too
    began_s = seen_s = body.time_s
    while body.time_s - began_s < FOLLOW_PERSON_S:
        if body.hits is not scan:
            scan, unseen_s = body.hits, body.time_s - seen_s
            legs = people_in(scan, body.pose[:2], whole_only=unseen_s > 0.5)
            legs = legs[np.linalg.norm(legs - person, axis=1) < JUMP_M + WALKING_MPS * unseen_s]
            legs = legs[(np.linalg.norm(legs[:, None] - np.vstack(fixtures), axis=2) > FIXTURE_M).all(axis=1)]
            if len(legs):
                person, seen_s = min(legs, key=partial(math.dist, person)), body.time_s
                fixtures.append(_besides(scan, person))
            elif unseen_s > LOST_AFTER_S:
                raise Failure(Reason.LOST_PERSON)
            if math.dist(person, body.pose[:2]) < GAP_M + CRUMB_M:  # the way by which they came here no longer matters
                trail = deque([person])
            elif math.dist(person, trail[-1]) > CRUMB_M:
                trail.append(person)
        # Where the trail doubles back to the robot, the loop is cut out.
        passed = [index for index, crumb in enumerate(trail) if math.dist(crumb, body.pose[:2]) < AIM_AHEAD_M]
        for _ in range(min(max(passed, default=-1) + 1, len(trail) - 1)):
            trail.popleft()
        behind_m = math.dist(person, body.pose[:2]) - (GAP_M if body.time_s - seen_s < 0.5 else 0)
        bearing_rad = body.bearing_rad(_clear_of_things(body, trail[0], person) if behind_m > 0 else tuple(person))
        forward_mps = min(max(GAIN_PER_S * behind_m, 0), body.robot.max_speed_mps) * max(1 - bearing_rad**2, 0)
        velocity = Velocity(forward_mps, 0, turn_radps(body, bearing_rad) * (behind_m > 0 or abs(bearing_rad) > 0.3))
        yield Command("following", velocity, (body.time_s - began_s) / FOLLOW_PERSON_S)


def _first_to_set_off(body: Body) -> Steps[Points]:
    """A table's legs look like a person's, but stay where they are."""
    ends_s, scan = body.time_s + SETS_OFF_WITHIN_S, None
    tracks: list[tuple[Points, Points]] = []  # where each began, and where it is
    while body.time_s < ends_s:
        if body.hits is not scan:
            scan, before, tracks = body.hits, tracks, []
            for legs in people_in(scan, body.pose[:2]):
                start = next((start for start, last in before if math.dist(last, legs) < JUMP_M), legs)
                if math.dist(start, body.pose[:2]) < STARTS_WITHIN_M and math.dist(start, legs) > HAS_SET_OFF_M:
                    return legs
                tracks.append((start, legs))
        yield Command("waiting")
    raise Failure(Reason.NOBODY_WALKS)


def _besides(hits: Points, person: Points) -> Points:
    return hits[np.linalg.norm(hits - person, axis=1) > OWN_HITS_M]


def _clear_of_things(body: Body, aim: Points, person: Points) -> tuple[float, float]:
    """A person passes nearer to a door's edge than the robot can, so the aim is moved away from it."""
    things = _besides(np.vstack([body.hits, body.low_things]), person)
    here, room_m = np.array(body.pose[:2]), body.footprint.width_m / 2 + SIDE_ROOM_M
    reach_m = min(math.dist(aim, here), 2 * AIM_AHEAD_M)
    turns_rad = np.radians(sorted(range(-60, 61, 6), key=abs))
    headings_rad = math.atan2(*(aim - here)[::-1]) + turns_rad
    ways = np.column_stack([np.cos(headings_rad), np.sin(headings_rad)])
    offsets = things[np.linalg.norm(things - here, axis=1) < reach_m + room_m] - here
    along_m = np.clip(ways @ offsets.T, reach_m / 3, reach_m)
    gaps_m = np.linalg.norm(offsets - along_m[..., None] * ways[:, None], axis=2).min(axis=1, initial=room_m)
    return tuple(here + reach_m * ways[np.argmax(gaps_m - 0.1 * np.abs(turns_rad))])
