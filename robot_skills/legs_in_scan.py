"""Finding people in a lidar scan, by the width of their legs."""

import numpy as np

from car1_common.frames import Points

JOINED_M = 0.14  # between neighbouring hits on one thing
NARROWEST_M, WIDEST_M = 0.06, 0.36  # one leg, and two side by side
STRIDE_M = 0.45
BEHIND_SURFACE_M = 0.06  # a leg's centre, from the side that the lidar sees


def people_in(hits: Points, lidar: tuple[float, float], whole_only: bool = True) -> Points:
    """`hits` are in the scan's order. `whole_only` leaves out what is partly hidden, and so may be wider."""
    steps_m = np.linalg.norm(hits - np.roll(hits, 1, axis=0), axis=1)
    firsts = np.flatnonzero(steps_m > JOINED_M)
    lasts = (np.roll(firsts, -1) - 1) % max(len(hits), 1)
    widths_m, ranges_m = np.linalg.norm(hits[firsts] - hits[lasts], axis=1), np.linalg.norm(hits - lidar, axis=1)
    fitting = (widths_m >= NARROWEST_M) & (widths_m <= WIDEST_M)
    if whole_only:
        before_m, after_m = ranges_m[firsts - 1], ranges_m[(lasts + 1) % max(len(hits), 1)]
        fitting &= (before_m > ranges_m[firsts] - STRIDE_M) & (after_m > ranges_m[lasts] - STRIDE_M)
    people: list[Points] = []
    for first, last in zip(firsts[fitting], lasts[fitting], strict=True):
        leg = hits[np.arange(first, last + 1 + len(hits) * (last < first)) % len(hits)].mean(axis=0)
        leg += BEHIND_SURFACE_M * (leg - lidar) / np.linalg.norm(leg - lidar)
        if people and np.linalg.norm(people[-1] - leg) < STRIDE_M:
            people[-1] = (people[-1] + leg) / 2
        else:
            people.append(leg)
    return np.array(people).reshape(-1, 2)
