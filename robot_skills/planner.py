"""Paths for a body of a given width: A* on a coarse grid, pulled straight, then eased away from obstacles."""

import numpy as np
from numpy.typing import NDArray
from pyastar2d import astar_path

from car1_common.frames import Points
from robot_skills.clearance import Clearance

SEARCH_CELL_M = 0.1
SPACING_M = 0.05  # between the points of a path
ROOMY_M = 0.6  # a path keeps this clearance where it can
_TIGHT_COST = 6.0  # of a step at the least clearance, beyond the 1 of a roomy step
_SNAP_M = 0.6
_LONGEST_SHORTCUT = 60  # cells
_EASING_ROUNDS = 12


def length_m(path: Points) -> float:
    return float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())


def plan(clearance: Clearance, start: tuple[float, float], goal: tuple[float, float], least_m: float) -> Points | None:
    """Evenly spaced points from start to goal that keep `least_m` from obstacles, except close to either end."""
    coarse = clearance.coarse(SEARCH_CELL_M)
    ends = [coarse.cells_near(end, _SNAP_M, least_m) for end in (start, goal)]
    if not all(map(len, ends)):
        return None
    first, last = (tuple(np.rint((end[0] - coarse.origin) / coarse.resolution_m).astype(int)[::-1]) for end in ends)
    cells = np.array([first]) if first == last else astar_path(_cost(coarse.metres, least_m), first, last, True)
    if cells is None:
        return None
    corners = _straighten(clearance, np.vstack([start, coarse.centres(*cells.T), goal]), least_m)
    return resampled(_ease(clearance, resampled(corners)))


def _cost(metres: NDArray[np.float32], least_m: float) -> NDArray[np.float32]:
    tightness = np.maximum(np.float32(ROOMY_M) - metres, 0) / np.float32(max(ROOMY_M - least_m, 0.1))
    cost = 1 + np.float32(_TIGHT_COST) * tightness * tightness
    cost[metres < least_m] = np.inf
    return cost


def _straighten(clearance: Clearance, points: Points, least_m: float) -> Points:
    """Replace each stretch by the longest straight line that costs no more."""
    steps_m = np.linalg.norm(np.diff(points, axis=0), axis=1)
    costs = np.minimum(_cost(clearance.at(points), least_m), 1 + _TIGHT_COST)
    so_far = np.concatenate([[0], np.cumsum(steps_m * (costs[1:] + costs[:-1]) / 2)])
    fractions = np.linspace(0, 1, _LONGEST_SHORTCUT)[:, None]
    kept = [0]
    while (here := kept[-1]) < len(points) - 1:
        ends = np.arange(min(here + _LONGEST_SHORTCUT, len(points) - 1), here, -3)
        offsets = points[ends] - points[here]
        lines = points[here] + offsets[:, None] * fractions
        line_costs = _cost(clearance.at(lines.reshape(-1, 2)), least_m).reshape(len(ends), -1).mean(axis=1)
        cheaper = np.linalg.norm(offsets, axis=1) * line_costs <= (so_far[ends] - so_far[here]) * 1.01
        kept.append(int(ends[cheaper][0]) if cheaper.any() else here + 1)
    return points[kept]


def _ease(clearance: Clearance, path: Points) -> Points:
    """Round the corners, and move toward the middle of tight passages. The ends stay."""
    probes = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])[:, None] * SPACING_M
    inner = path[1:-1]
    from_end = np.minimum(np.arange(len(inner)), np.arange(len(inner))[::-1])
    freedom = np.minimum(from_end / 8, 1)[:, None]
    for _ in range(_EASING_ROUNDS):
        around = np.minimum(clearance.at((inner + probes).reshape(-1, 2)), ROOMY_M).reshape(4, -1)
        inner += 0.08 * freedom * (around[:2] - around[2:]).T
        for _ in range(3):
            inner[:] = (path[:-2] + inner + path[2:]) / 3
    return path


def resampled(path: Points, count: int = 0) -> Points:
    """Evenly spaced: `count` points, or else as many as the usual spacing gives."""
    along_m = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    wanted_m = np.linspace(0, along_m[-1], count or max(round(along_m[-1] / SPACING_M), 1) + 1)
    return np.column_stack([np.interp(wanted_m, along_m, axis) for axis in path.T])
