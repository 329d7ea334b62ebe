"""What the robot believes about one object: where it is, how it lies, and whether it moves."""

import cmath
import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from car1_common.flat import FlatObject
from car1_common.frames import Points
from car1_common.objects import ANY
from car1_common.sensors import Vector

_DEEPEST_GRIP_M = 0.04  # the palm is 60 mm above the pads
_LOWEST_GRIP_M = 0.022  # the fingertips are 12 mm below them
_GLIMPSES = 3  # averaged, while they agree
_AGREE_M = 0.03
_AGREE_S = 0.7
_TRACKED = 5
_ROLLING_MPS = 0.12


@dataclass(eq=False)
class Item:
    name: str
    declared: FlatObject
    position: Vector  # of its centre, on the map
    size: Vector  # as it lies: long, short, high
    yaw: float = 0.0  # of its long side
    seen_s: float = -1.0  # negative while it is only declared
    missing: bool = False  # then `position` means nothing
    searched: bool = False  # for, everywhere and in vain
    looks_in_vain: int = 0  # at its spot on the floor, in plain view, since it was last seen
    glimpses: deque[tuple[Vector, float]] = field(default_factory=lambda: deque(maxlen=_GLIMPSES))
    track: deque[tuple[float, float, float]] = field(default_factory=lambda: deque(maxlen=_TRACKED))  # time, x, y

    @property
    def xy(self) -> tuple[float, float]:
        return self.position[:2]

    @property
    def is_identified(self) -> bool:
        return self.name != ANY

    @property
    def rolls(self) -> bool:
        """Whether it moved between each two of its latest sightings, which a push or a new place does not."""
        speeds_mps = np.linalg.norm(self._velocities(), axis=1)
        return len(speeds_mps) > 1 and speeds_mps.min() > _ROLLING_MPS and self._speed_mps() > _ROLLING_MPS

    @property
    def has_stopped(self) -> bool:
        return len(self.track) == _TRACKED and self._speed_mps() < _ROLLING_MPS / 4

    @property
    def swerve_mps(self) -> float:
        """How much its latest velocity differs from the one before."""
        velocities = self._velocities()
        return math.dist(*velocities[-2:]) if len(velocities) > 1 else math.inf

    def xy_at(self, time_s: float) -> tuple[float, float]:
        """If it keeps on as it was last seen to."""
        if len(self.track) < 2:
            return self.xy
        seen_s, *xy = self.track[-1]
        x, y = xy + self._velocities()[-2:].mean(axis=0) * (time_s - seen_s)
        return x, y

    def glimpse(self, position: Vector, yaw: float, height_m: float, time_s: float) -> None:
        if time_s - self.seen_s > _AGREE_S or math.dist(position, self.position) > _AGREE_M:
            self.glimpses.clear()
        if self.track and not 0 < time_s - self.track[-1][0] < _AGREE_S:
            self.track.clear()
        self.track.append((time_s, *position[:2]))
        self.glimpses.append((position, yaw))
        self.position = tuple(np.mean([position for position, _ in self.glimpses], axis=0).tolist())
        self.yaw = cmath.phase(sum(cmath.rect(1, 2 * yaw) for _, yaw in self.glimpses)) / 2  # half turns are alike
        self.size, self.seen_s = lying(self.declared, height_m), time_s
        self.missing, self.searched, self.looks_in_vain = False, False, 0

    def _velocities(self) -> Points:
        steps = np.diff(np.array(self.track).reshape(-1, 3), axis=0)
        return steps[:, 1:] / steps[:, :1]

    def _speed_mps(self) -> float:
        return float(np.linalg.norm(self._velocities().mean(axis=0)))

    @property
    def radius_m(self) -> float:
        """Of the circle that it covers."""
        return self.size[0] / 2 if self.is_round else math.hypot(*self.size[:2]) / 2

    @property
    def grip_height_m(self) -> float:
        """Where the pads take it, above its underside."""
        return max(self.size[2] / 2, self.size[2] - _DEEPEST_GRIP_M, _LOWEST_GRIP_M)

    @property
    def is_round(self) -> bool:
        """Seen from above."""
        return self.declared.shape != "box" and math.isclose(*self.size[:2])


def lying(declared: FlatObject, height_m: float) -> Vector:
    """The declared extents, which are exact, arranged to suit a measured height."""
    upright, *others = sorted(declared.size, key=lambda extent: abs(extent - height_m))
    if abs(upright - declared.size[2]) < 0.025:  # too alike for a camera to tell that it has toppled
        *others, upright = declared.size
    return max(others), min(others), upright


def unidentified(items: list[Item], width_m: float) -> Item:
    """What an earlier process left in the gripper. Many objects are as wide, so it gets no name.

    It is handled as if it were the longest and the tallest of `items`: setting down feels for the surface.
    """
    long_m, high_m = (max([width_m, *(item.size[axis] for item in items)]) for axis in (0, 2))
    size = (long_m, width_m, high_m)
    declared = FlatObject.model_construct(kind=ANY, color="", shape="box", size=size, at=(0.0, 0.0))
    return Item(ANY, declared, (0.0, 0.0, 0.0), size)
