"""Finding objects in a colour and depth image, knowing only what each kind of object looks like.

Pixels are sorted by shade, and each patch of one shade is fitted with the shapes of the objects of that shade.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from car1_common.flat import FlatObject
from car1_common.sensors import Detection, Vector
from sim_bridge.geometric_eyes import RANGE_M
from sim_bridge.leg_kinematics import Array
from sim_bridge.world import rgba

_LIGHT = (0.5, 1.1)  # how much darker and brighter than its paint a surface can look
_SHADE_TOLERANCE = 7.0  # of 255
_MIN_PIXELS, _FITTED_PIXELS = 5, 120
_MIN_SHARE_SEEN = 0.5  # a more hidden object's centre would be a guess
_YAWS = np.radians(np.arange(-90, 90, 3.0))


@dataclass(frozen=True)
class View:
    rgb: NDArray[np.uint8]
    depth_m: NDArray[np.float32]  # along the optical axis
    focal_px: float
    position: Array  # of the camera, in base_link
    axes: Array  # columns: right, down and forward, in base_link


@dataclass(frozen=True)
class _Posture:
    """One way in which an object can lie."""

    item: FlatObject
    size: Vector
    round_axes: tuple[int, ...]  # those across which its section is a circle
    toppled: bool


class PixelDetector:
    def __init__(self, objects: Iterable[FlatObject]) -> None:
        by_paint: dict[tuple[float, ...], list[_Posture]] = {}
        for item in objects:
            by_paint.setdefault(tuple(rgba(item.paint or item.color)[:3]), []).extend(_postures(item))
        self._postures = list(by_paint.values())
        self._shades = _shade_table(list(by_paint))

    def detect(self, view: View) -> tuple[Detection, ...]:
        red, green, blue = np.moveaxis(view.rgb >> 2, -1, 0)
        shades = self._shades.take((red.astype(np.int32) << 12) | (green.astype(np.int16) << 6) | blue)
        shades *= view.depth_m < RANGE_M
        found = []
        for postures, shade, window in zip(self._postures, range(1, 256), ndimage.find_objects(shades), strict=False):
            if window is None:
                continue
            patches, _ = ndimage.label(shades[window] == shade, np.ones((3, 3)))
            for rows, columns in ndimage.value_indices(patches, ignore_value=0).values():
                if seen := _recognise(view, rows + window[0].start, columns + window[1].start, postures):
                    found.append(seen)
        return tuple(found)


def _shade_table(paints: list[tuple[float, ...]]) -> NDArray[np.uint8]:
    """For each colour at six bits a channel, 1 + the paint that it is a shade of, or 0."""
    colours = np.indices((64, 64, 64), dtype=np.float32).reshape(3, -1) * 4 + 1.5
    squares = (colours**2).sum(axis=0)
    table, best = np.zeros(64**3, np.uint8), np.full(64**3, _SHADE_TOLERANCE**2, np.float32)
    for number, paint in enumerate(np.float32(255) * np.array(paints, np.float32), start=1):
        along, length = paint @ colours, max(float(paint @ paint), 1.0)
        light = np.clip(along / length, *_LIGHT)
        error = squares - light * (2 * along - light * length)
        table[error < best] = number
        best = np.minimum(best, error)
    return table


def _postures(item: FlatObject) -> Iterator[_Posture]:
    x, y, z = item.size
    if item.shape == "sphere":
        yield _Posture(item, item.size, (0, 1, 2), False)
    elif item.shape == "cylinder":
        yield _Posture(item, item.size, (0, 1), False)
        yield _Posture(item, (z, x, x), (1, 2), True)
    else:
        for a, b, height in dict.fromkeys([(x, y, z), (x, z, y), (y, z, x)]):
            yield _Posture(item, (max(a, b), min(a, b), height), (), height != z)


def _recognise(view: View, rows: np.ndarray, columns: np.ndarray, postures: list[_Posture]) -> Detection | None:
    height, width = view.depth_m.shape
    cut_off = rows.min() == 0 or columns.min() == 0 or rows.max() == height - 1 or columns.max() == width - 1
    if len(rows) < _MIN_PIXELS or cut_off:
        return None
    rays = np.stack([columns - (width - 1) / 2, rows - (height - 1) / 2, np.full(len(rows), view.focal_px)], axis=-1)
    points = (rays * view.depth_m[rows, columns, None] / view.focal_px) @ view.axes.T  # about the camera
    middle = points.mean(axis=0)
    distance_m, depth_m = float(np.linalg.norm(middle)), float(middle @ view.axes[:, 2])
    pixel_m = depth_m / view.focal_px
    seen_m2 = len(rows) * pixel_m**2 * depth_m / distance_m
    fits = []
    for posture in postures:
        if np.ptp(points, axis=0).max() > math.hypot(*posture.size) + 3 * pixel_m:
            continue
        error_m, centre, yaw = _fit(points, posture)
        tolerance_m = 0.002 + 0.6 * pixel_m
        if error_m < tolerance_m and seen_m2 > _MIN_SHARE_SEEN * _outline_m2(posture, middle / distance_m, yaw):
            x, y, z = (centre + view.position).tolist()
            detection = Detection(posture.item.kind, posture.item.color, (x, y, z), yaw, posture.size)
            fits.append((error_m + posture.toppled * 0.25 * pixel_m, detection))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _fit(points: Array, posture: _Posture) -> tuple[float, Array, float]:
    """The mean distance of the points from the best placed shape, and that shape's centre and heading."""
    stands_round = 0 in posture.round_axes
    yaws = np.arctan2(points[:, 1].mean(), points[:, 0].mean())[None] if stands_round else _YAWS
    cos, sin, zero = np.cos(yaws), np.sin(yaws), np.zeros_like(yaws)
    turns = np.array([[cos, sin, zero], [-sin, cos, zero], [zero, zero, zero + 1]]).transpose(2, 0, 1)
    local = turns @ points.T  # by heading, axis and point
    half, low, high = np.array(posture.size) / 2, local.min(axis=-1), local.max(axis=-1)
    # Of two opposite sides only the one that faces the camera is seen, so measure from that.
    centres = np.where(low > 0, low + half, np.where(high < 0, high - half, (low + high) / 2))
    offsets = local[..., :: len(points) // _FITTED_PIXELS + 1] - centres[..., None]
    outside = np.abs(offsets) - half[:, None]
    if axes := list(posture.round_axes):
        outside[:, axes] = np.linalg.norm(offsets[:, axes], axis=1, keepdims=True) - half[axes[0]]
    errors = np.abs(outside.max(axis=1)).mean(axis=-1)
    best = int(errors.argmin())
    return float(errors[best]), centres[best] @ turns[best], 0.0 if stands_round else float(yaws[best])


def _outline_m2(posture: _Posture, direction: Array, yaw: float) -> float:
    """About the area that the whole object shows from a direction."""
    x, y, z = posture.size
    if len(posture.round_axes) == 3:
        return math.pi * x * x / 4
    level = math.hypot(*direction[:2])
    angle = 0.0 if 0 in posture.round_axes else math.atan2(direction[1], direction[0]) - yaw
    area = level * z * (abs(math.cos(angle)) * y + abs(math.sin(angle)) * x) + abs(direction[2]) * x * y
    return area * (0.9 if posture.round_axes else 1.0)
