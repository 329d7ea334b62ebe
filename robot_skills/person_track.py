"""Keeping to one person's legs from scan to scan, among furniture and other people.

Everyone else in sight is tracked too. Legs that could as well be theirs are never taken for the person's.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from car1_common.frames import Points
from robot_skills.legs_in_scan import STRIDE_M, legs_in, paired

JUMP_M = 0.3  # the furthest that legs can seem to move between two scans
OWN_HITS_M = 0.3
HIDDEN_AFTER_S, LOST_AFTER_S = 0.5, 6.0
_WALKING_MPS = 0.6  # how fast the doubt about a hidden person grows
_MOST_DOUBT_M = 1.2  # legs that appear further off than this could be anyone's
_FIXTURE_M, _REMEMBERED_SCANS = 0.12, 30
_PACE_SCANS, _KEEPS_PACE_S = 6, 0.6
_HAS_WALKED_M, _SECOND_LEG_M = 0.3, 0.22
_CLEARLY_NEARER_M = 0.08
_MARGIN_MPS = 0.2  # the longer they are hidden, the less nearness tells
_IN_STEP_S = 0.15
_MOST_DISPUTED_SCANS = 2


@dataclass(eq=False)
class Track:
    xy: Points
    seen_s: float
    has_walked: bool = False
    sightings: deque[tuple[float, Points]] = field(default_factory=lambda: deque(maxlen=_PACE_SCANS))

    def __post_init__(self) -> None:
        self._start = self.xy
        self.see(self.xy, self.seen_s)

    def see(self, xy: Points, time_s: float) -> None:
        self.xy, self.seen_s = xy, time_s
        self.sightings.append((time_s, xy))
        self.has_walked |= math.dist(xy, self._start) > _HAS_WALKED_M

    def gaps_m(self, legs: Points, time_s: float) -> Points:
        """From where it is expected now; infinite for legs that it cannot have reached."""
        (first_s, first), unseen_s = self.sightings[0], time_s - self.seen_s
        pace = (self.xy - first) / max(self.seen_s - first_s, 0.2)
        gaps_m = np.linalg.norm(legs - self.xy - pace * min(unseen_s, _KEEPS_PACE_S), axis=1)
        return np.where(gaps_m < min(JUMP_M + _WALKING_MPS * unseen_s, _MOST_DOUBT_M), gaps_m, np.inf)

    def see_nearest(self, legs: Points, gaps_m: Points, time_s: float) -> None:
        """The nearest of `legs`, with the other of its pair."""
        nearest = legs[np.argmin(gaps_m)]
        self.see(legs[np.linalg.norm(legs - nearest, axis=1) < STRIDE_M].mean(axis=0), time_s)


class PersonTracker:
    def __init__(self, xy: Points, hits: Points, time_s: float) -> None:
        self.person = Track(xy, time_s)
        self._others: list[Track] = []
        self._disputed_scans = 0
        self._fixtures = deque([besides(hits, xy)], maxlen=_REMEMBERED_SCANS)  # a door's edge looks like a leg too

    def has_lost_them(self, time_s: float) -> bool:
        return time_s - self.person.seen_s > LOST_AFTER_S or self._disputed_scans > _MOST_DISPUTED_SCANS

    def see(self, hits: Points, lidar: tuple[float, float], time_s: float) -> None:
        person, (legs, whole) = self.person, legs_in(hits, lidar)
        unseen_s = time_s - person.seen_s
        self._others = others = [
            one for one in self._others if time_s - one.seen_s < (LOST_AFTER_S if one.has_walked else HIDDEN_AFTER_S)
        ]
        own_m, nobody_m = person.gaps_m(legs, time_s), np.full(len(legs), np.inf)
        others_m = np.array([*(other.gaps_m(legs, time_s) for other in others), nobody_m])
        rival_m = others_m[[*(other.has_walked for other in others), True]].min(axis=0)
        margin_m = _CLEARLY_NEARER_M + _MARGIN_MPS * unseen_s + np.minimum(own_m, rival_m) / 2
        could_be = np.isfinite(own_m) & (whole | (unseen_s < HIDDEN_AFTER_S))
        is_new = (np.linalg.norm(legs[:, None] - np.vstack(self._fixtures), axis=2) > _FIXTURE_M).all(axis=1)
        is_in_step = (own_m < _CLEARLY_NEARER_M) & (unseen_s < _IN_STEP_S)  # nobody else can have taken that spot
        is_theirs = could_be & is_new & (is_in_step | (own_m + margin_m < rival_m))
        is_disputed = could_be & (own_m + margin_m >= rival_m) & (rival_m + margin_m >= own_m)
        if is_theirs.any():
            person.see_nearest(legs[is_theirs], own_m[is_theirs], time_s)
            walkers = [person, *(other for other in others if other.has_walked)]
            self._fixtures.append(reduce(besides, (walker.xy for walker in walkers), hits))
            self._disputed_scans = 0
        else:
            self._disputed_scans += bool(is_disputed.any())

        nearest_m = others_m.min(axis=0)
        is_anothers = ~is_theirs & ~is_disputed & (nearest_m < own_m)
        if is_theirs.any():  # or someone out of sight would be given the person's second leg
            is_anothers &= np.linalg.norm(legs - person.xy, axis=1) > _SECOND_LEG_M
        for other, gaps_m in zip(others, others_m, strict=False):
            if (taken := is_anothers & (gaps_m == nearest_m)).any():
                other.see_nearest(legs[taken], gaps_m[taken], time_s)
        is_unclaimed = whole & np.isinf(own_m) & np.isinf(nearest_m)
        others += [Track(xy, time_s) for xy in paired(legs[is_unclaimed])]


def besides(hits: Points, person: Points) -> Points:
    return hits[np.linalg.norm(hits - person, axis=1) > OWN_HITS_M]
