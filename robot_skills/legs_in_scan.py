"""Finding people in a lidar scan, by the width of their legs."""

import numpy as np
from numpy.typing import NDArray

from car1_common.frames import Points

JOINED_M = 0.14  # between neighbouring hits on one thing
NARROWEST_M, WIDEST_M = 0.06, 0.36  # one leg, and two side by side
STRIDE_M = 0.45
BEHIND_SURFACE_M = 0.06  # a leg's centre, from the side that the lidar sees


def legs_in(hits: Points, lidar: tuple[float, float]) -> tuple[Points, NDArray[np.bool_]]:
    """Each leg, or two side by side, and whether it is whole: what is partly hidden may be wider.

    `hits` are in the scan's order.
    """
    steps_m = np.linalg.norm(hits - np.roll(hits, 1, axis=0), axis=1)
    firsts = np.flatnonzero(steps_m > JOINED_M)
    lasts = (np.roll(firsts, -1) - 1) % max(len(hits), 1)
    widths_m, ranges_m = np.linalg.norm(hits[firsts] - hits[lasts], axis=1), np.linalg.norm(hits - lidar, axis=1)
    fitting = (widths_m >= NARROWEST_M) & (widths_m <= WIDEST_M)
    before_m, after_m = ranges_m[firsts - 1], ranges_m[(lasts + 1) % max(len(hits), 1)]
    whole = (before_m > ranges_m[firsts] - STRIDE_M) & (after_m > ranges_m[lasts] - STRIDE_M)
    legs = np.empty((np.count_nonzero(fitting), 2))
    for leg, first, last in zip(legs, firsts[fitting], lasts[fitting], strict=True):
        leg[:] = hits[np.arange(first, last + 1 + len(hits) * (last < first)) % len(hits)].mean(axis=0)
        leg += BEHIND_SURFACE_M * (leg - lidar) / np.linalg.norm(leg - lidar)
    return legs, whole[fitting]


def people_in(hits: Points, lidar: tuple[float, float]) -> Points:
    legs, whole = legs_in(hits, lidar)
    return paired(legs[whole])


def paired(legs: Points) -> Points:
    """Neighbours within a stride are one person."""
    people: list[Points] = []
    for leg in legs:
        if people and np.linalg.norm(people[-1] - leg) < STRIDE_M:
            people[-1] = (people[-1] + leg) / 2
        else:
            people.append(leg)
    return np.array(people).reshape(-1, 2)
