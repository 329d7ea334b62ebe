"""What the robot believes about objects: where each is, on what, in which room, and when it was last seen."""

import cmath
import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from car1_common.flat import MAX_OBJECTS, Flat, FlatObject
from car1_common.frames import Points, transform
from car1_common.geometry import Pose
from car1_common.objects import fits
from car1_common.rooms import Rooms
from car1_common.sensors import Detection, Odometry, Sighting, Vector

SAME_OBJECT_M, SAME_PERSON_M = 0.5, 0.6
_DEEPEST_GRIP_M = 0.04  # the palm is 60 mm above the pads
_LOWEST_GRIP_M = 0.022  # the fingertips are 12 mm below them
_GLIMPSES = 3  # averaged, while they agree
_AGREE_M = 0.03
_AGREE_S = 0.7
_TRACKED = 5
_ROLLING_MPS = 0.12
_IN_HAND_M = 0.15  # from the pads, for the centre of what they hold
_UNLIKE_M = 1e6
_PLAIN_VIEW_M = (0.45, 1.4, 0.3)  # of the floor: from and to how far ahead, and how far to either side
_GONE_AFTER_LOOKS, _TRUSTED_S = 6, 8.0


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


def _lying(declared: FlatObject, height_m: float) -> Vector:
    """The declared extents, which are exact, arranged to suit a measured height."""
    upright, *others = sorted(declared.size, key=lambda extent: abs(extent - height_m))
    if abs(upright - declared.size[2]) < 0.025:  # too alike for a camera to tell that it has toppled
        *others, upright = declared.size
    return max(others), min(others), upright


class Scene:
    def __init__(self, flat: Flat, unexplored: bool = False) -> None:
        """An `unexplored` scene knows what the flat's objects look like, but not where any is."""
        self.flat, self.unexplored = flat, unexplored
        self._time_s = 0.0  # of the latest sighting
        self.people: list[tuple[tuple[float, float], float]] = []  # where each was last seen, and when
        self.rooms = Rooms(flat)
        self.held: Item | None = None
        self.taken_from: tuple[float, float] | None = None  # where the held object lay
        self.items = [
            Item(name, item, (*item.at, flat.height_at(*item.at) + item.size[2] / 2), _lying(item, item.size[2]))
            for name, item in flat.objects.items()
        ]
        for item in self.items if unexplored else ():
            item.position, item.missing = (0.0, 0.0, 0.0), True

    def see(self, sighting: Sighting, odometry: Odometry, hand: Vector, looks_ahead: bool) -> None:
        """`hand` is on the map. What is seen in it says nothing of the held object's twins."""
        to_map = transform(odometry.position, odometry.orientation)
        seen = [
            (detection, position)
            for detection in sighting.detections
            if all(map(math.isfinite, (*detection.position, detection.yaw)))
            for position in [tuple((to_map @ (*detection.position, 1))[:3].tolist())]
        ]

        def doubt_m(item: Item, detection: Detection, position: Vector) -> float:
            """A sighting far from every known twin is more likely the one whose whereabouts are not known."""
            if not fits(item.declared, detection.kind, detection.color):
                return _UNLIKE_M
            if item is self.held:
                return max(math.dist(hand, position) - _IN_HAND_M, 0) and _UNLIKE_M
            return SAME_OBJECT_M if item.missing else math.dist(item.position, position)

        doubts_m = np.array([[doubt_m(item, *one) for item in self.items] for one in seen]).reshape(
            -1, len(self.items) or 1
        )
        pairs = zip(*linear_sum_assignment(doubts_m), strict=True)
        matched = {row: self.items[column] for row, column in pairs if doubts_m[row, column] < _UNLIKE_M}
        for item in self.resting() if looks_ahead else ():
            forward_m, left_m = odometry.pose.to_local(*item.xy)
            item.looks_in_vain += _PLAIN_VIEW_M[0] < forward_m < _PLAIN_VIEW_M[1] and abs(left_m) < _PLAIN_VIEW_M[2]
        for row, (detection, position) in enumerate(seen):
            found = matched.get(row) or self._new_item(detection, position)
            if found and found is not self.held:
                self._glimpse(found, detection, position, detection.yaw + odometry.pose.yaw, sighting.time_s)
        self._time_s = sighting.time_s

    def see_people(self, seen: Points, obstacles: Points, time_s: float) -> None:
        """Someone out of sight is remembered for as long as the map of obstacles still has them."""
        kept = [
            (xy, seen_s)
            for xy, seen_s in self.people
            if not (np.linalg.norm(seen - xy, axis=1) < SAME_PERSON_M).any()
            and (np.linalg.norm(obstacles - xy, axis=1) < SAME_PERSON_M / 2).any()
        ]
        self.people = kept + [((x, y), time_s) for x, y in seen.tolist()]

    def take(self, item: Item | None, was_seen: bool) -> None:
        self.held, self.taken_from = item, item.xy if item and was_seen else None

    def set_down(self, x: float, y: float, time_s: float) -> None:
        """The held object has left the gripper above a point."""
        item, self.held = self.held, None
        if item:
            item.position, item.seen_s = (x, y, self.flat.height_at(x, y) + item.size[2] / 2), time_s
            item.looks_in_vain = 0
            item.track.clear()
            item.glimpses.clear()

    def matching(self, kind: str, color: str) -> list[Item]:
        """`kind` may also be an object's own name."""
        return [item for item in self.items if fits(item.declared, "" if item.name == kind else kind, color)]

    def resting(self) -> list[Item]:
        return [item for item in self.items if item is not self.held and not item.missing]

    def on_the_floor(self) -> list[Item]:
        """Less those whose spots have been seen to be empty."""
        return [
            item
            for item in self.resting()
            if item.looks_in_vain < _GONE_AFTER_LOOKS or item.seen_s >= max(self._time_s - _TRUSTED_S, 0)
            if not self.flat.furniture_at(*item.xy)
        ]

    def surface_of(self, item: Item) -> str:
        piece = None if item is self.held or item.missing else self.flat.furniture_at(*item.xy)
        return (piece and piece.surface_of) or ""

    def room_of(self, item: Item) -> str:
        return "" if item.missing else self.rooms.at(*item.xy)

    def is_at(self, xy: tuple[float, float], place: str, pose: Pose) -> bool:
        piece = self.flat.furniture_at(*xy)
        return bool(piece and piece.surface_of == place) or self.rooms.is_near_place(xy, place, pose)

    def _new_item(self, detection: Detection, position: Vector) -> Item | None:
        """For a kind and colour that the flat does not declare."""
        kind, color, size = detection.kind, detection.color, detection.size
        if (
            not kind
            or self.matching(kind, color)
            or len(self.items) >= MAX_OBJECTS
            or not 0 < min(size) <= max(size) < 2
        ):
            return None
        declared = FlatObject.model_construct(kind=kind, color=color, shape="box", size=size, at=position[:2])
        self.items.append(Item(f"{color}_{kind}".lstrip("_"), declared, position, size))
        return self.items[-1]

    def _glimpse(self, item: Item, detection: Detection, position: Vector, yaw: float, time_s: float) -> None:
        if time_s - item.seen_s > _AGREE_S or math.dist(position, item.position) > _AGREE_M:
            item.glimpses.clear()
        if item.track and not 0 < time_s - item.track[-1][0] < _AGREE_S:
            item.track.clear()
        item.track.append((time_s, *position[:2]))
        item.glimpses.append((position, yaw))
        item.position = tuple(np.mean([position for position, _ in item.glimpses], axis=0).tolist())
        item.yaw = cmath.phase(sum(cmath.rect(1, 2 * yaw) for _, yaw in item.glimpses)) / 2  # half turns are alike
        item.size, item.seen_s = _lying(item.declared, detection.size[2]), time_s
        item.missing, item.searched, item.looks_in_vain = False, False, 0
