"""Circle: once round a piece of furniture, or round a place that has none."""

import math

import numpy as np

from car1_common.frames import Points
from car1_common.geometry import wrap
from robot_skills.planner import resampled
from robot_skills.skill import Failure, Reason, Steps, part
from robot_skills.travel import pass_by, travel
from robot_skills.world import WorldModel

_GAPS_M = (0.6, 0.5, 0.4)  # between the furniture and the robot's centre: the widest that fits
_BARE_PLACE_M = 0.4  # the side of the square that stands in for furniture
_POINTS = 48
_STRIDE = 6  # the planner joins every so many of them


def circle(world: WorldModel, location: str) -> Steps[None]:
    body = world.body
    centre, size = _subject(world, location)
    rings = (_ring(centre, size, gap_m) for gap_m in _GAPS_M)
    ring = next((ring for ring in rings if world.costmap.static.at(ring).min() > world.costmap.passing_m), None)
    if ring is None:
        raise Failure(Reason.NO_WAY_ROUND)
    ring = np.roll(ring, -np.argmin(np.linalg.norm(ring - body.pose[:2], axis=1)), axis=0)
    yield from part(pass_by(world, tuple(ring[0]), 0.3), 0, 0.1)

    def bearing() -> float:
        return math.atan2(body.pose.y - centre[1], body.pose.x - centre[0])

    swept_rad, last_rad = 0.0, bearing()
    for index in range(_STRIDE, _POINTS + _STRIDE + 1, _STRIDE):
        x, y = ring[index % _POINTS]
        point = world.costmap.standing_spot((x, y), 0.1, now=True) or world.costmap.standing_spot((x, y), 1, now=True)
        if point is None:
            raise Failure(Reason.BLOCKED)
        for command in pass_by(world, point, 0.4) if index <= _POINTS else travel(world, point, None, precision=0.3):
            swept_rad, last_rad = swept_rad + wrap(bearing() - last_rad), bearing()
            yield command._replace(progress=0.1 + 0.9 * swept_rad / math.tau)
    if swept_rad < 0.9 * math.tau:  # something in the way sent it back the other way
        raise Failure(Reason.NO_WAY_ROUND)


def _subject(world: WorldModel, location: str) -> tuple[tuple[float, float], tuple[float, float]]:
    """The centre and extents of what to go round: the place's surface, or what its pose faces."""
    flat, pose = world.scene.flat, world.place(location)
    piece = next((piece for piece in flat.furniture.values() if piece.surface_of == location), None)
    piece = piece or flat.furniture_at(*pose.to_map(0.65, 0))
    return (piece.at, piece.size[:2]) if piece else (pose[:2], (_BARE_PLACE_M, _BARE_PLACE_M))


def _ring(centre: tuple[float, float], size: tuple[float, float], gap_m: float) -> Points:
    """Evenly spaced, anticlockwise, `gap_m` outside a rectangle."""
    angles = (np.arange(_POINTS + 1) + 0.5) * math.tau / _POINTS
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    return resampled(centre + np.sign(outward) * size / 2 + gap_m * outward, _POINTS + 1)[:-1]
