"""The static map, with what the lidar has found that the map lacks."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import KDTree

from car1_common.frames import Points, to_local
from car1_common.geometry import Pose
from car1_common.sensors import Grid, Scan
from robot_skills.body import Body
from robot_skills.clearance import Clearance
from robot_skills.footprint import MARGIN_M

BERTH_M = 0.06  # extra room for what is not on the map, which may be a person
MARK_WITHIN_M = 4.0
FORGET_AFTER_S = 60.0
_ON_THE_MAP_M = 0.08  # a hit this near a mapped obstacle is that obstacle
_CELL_M = 0.07
_SEEN_THROUGH_M = 0.1
_MOTION_SCANS = 4


def distances_m(points: Points, others: Points) -> NDArray[np.float64]:
    """From each of `points` to the nearest of `others`; infinite if there are none."""
    return KDTree(others).query(points)[0] if len(others) else np.full(len(points), np.inf)


class _View:
    """The space that one scan showed to be empty."""

    def __init__(self, pose: Pose, scan: Scan) -> None:
        self._pose, self._scan = pose, scan
        # The least of neighbouring beams, so that a beam which grazes an edge does not erase it.
        self._ranges_m = ndimage.minimum_filter1d(scan.ranges_m, 5, mode="wrap")

    def is_empty(self, points: Points) -> NDArray[np.bool_]:
        x, y = to_local(self._pose, points).T
        beams = np.rint((np.arctan2(y, x) - self._scan.angle_min_rad) / self._scan.angle_step_rad).astype(int)
        return self._ranges_m[beams % len(self._ranges_m)] > np.hypot(x, y) + _SEEN_THROUGH_M


class Costmap:
    def __init__(self, grid: Grid, body: Body) -> None:
        self.grid = grid
        self.static = Clearance.of(grid)
        self.passing_m = body.footprint.width_m / 2 + MARGIN_M  # the clearance needed to go past something
        self.turning_m = body.footprint.radius_m + MARGIN_M + 0.02  # and to turn on the spot
        self.obstacles: Points = np.empty((0, 2))
        self.in_sight: Points = np.empty((0, 2))  # those of the latest scan
        self.moving: Points = np.empty((0, 2))  # hits where there was nothing a moment ago
        self._body = body
        self._seen_s = np.empty(0)
        self._views: deque[_View] = deque(maxlen=_MOTION_SCANS)
        self._regions, _ = ndimage.label(self.static.metres >= self.passing_m, np.ones((3, 3)))

    def see(self, scan: Scan) -> None:
        """Call after the body has taken the same scan in."""
        body = self._body
        view = _View(body.odometry_at(scan.time_s).pose, scan)
        hits = body.hits[np.linalg.norm(body.hits - body.pose[:2], axis=1) < MARK_WITHIN_M]
        self.in_sight = hits = hits[self.static.at(hits) > _ON_THE_MAP_M]
        if len(hits) or len(self.obstacles) or len(self.moving):
            moving = hits[self._views[0].is_empty(hits)] if self._views else hits[:0]
            self.moving = moving if len(moving) > 1 else hits[:0]
            # What moves leaves no trail, even where it hides its own from view.
            kept = ~view.is_empty(self.obstacles) & (distances_m(self.obstacles, self.moving) > 0.4)
            kept &= body.time_s - self._seen_s < FORGET_AFTER_S
            points = np.vstack([hits, self.obstacles[kept]])
            seen_s = np.concatenate([np.full(len(hits), body.time_s), self._seen_s[kept]])
            _, newest = np.unique(np.rint(points / _CELL_M) @ (1, 1e6), return_index=True)
            self.obstacles, self._seen_s = points[newest], seen_s[newest]
        self._views.append(view)

    def current(self) -> Clearance:
        return self.static.with_obstacles(self.obstacles, BERTH_M)

    def clearance_m(self, points: Points) -> NDArray[np.float64]:
        return np.minimum(self.static.at(points), distances_m(points, self.obstacles))

    def reachable(self) -> NDArray[np.bool_]:
        """The cells that the robot can get to on the static map."""
        return self._regions == self._own_region()

    def can_reach(self, points: Points) -> NDArray[np.bool_]:
        return self._region_at(points) == self._own_region()

    def standing_spot(
        self,
        point: tuple[float, float],
        within_m: float,
        now: bool = False,
        allowed: Callable[[Points], NDArray[np.bool_]] | None = None,
    ) -> tuple[float, float] | None:
        """The nearest reachable spot with room to turn, else with room to pass. `now` counts unmapped obstacles."""
        for least_m in (self.turning_m, self.passing_m):
            spots = np.vstack([point, self.static.cells_near(point, within_m, least_m)])
            clear_m = self.clearance_m(spots) if now else self.static.at(spots)
            spots = spots[(clear_m >= least_m) & self.can_reach(spots)]
            if len(spots := spots[allowed(spots)] if allowed and len(spots) else spots):
                return float(spots[0, 0]), float(spots[0, 1])
        return None

    def mapped_near(self, point: tuple[float, float], radius_m: float) -> Points:
        """The centres of the occupied cells round a point."""
        return self.static.cells_near(point, radius_m, -math.inf, 0)

    def _region_at(self, points: Points) -> NDArray[np.int32]:
        cells = (points - self.static.origin) / self.static.resolution_m
        return ndimage.map_coordinates(self._regions, cells.T[::-1], order=0)

    def _own_region(self) -> int:
        nearest = self.static.cells_near(self._body.pose[:2], 0.6, self.passing_m)[:1]
        return int(self._region_at(nearest)[0]) if len(nearest) else -1
