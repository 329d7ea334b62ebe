"""What the robot believes about objects: where each is, on what, in which room, and when it was last seen."""

import cmath
import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from car1_common.flat import MAX_OBJECTS, Flat, FlatObject
from car1_common.frames import Points, transform
from car1_common.geometry import Pose
from car1_common.objects import fits
from car1_common.places import NEAR_PLACE_M
from car1_common.sensors import Detection, Odometry, Sighting, Vector

SAME_OBJECT_M, SAME_PERSON_M = 0.5, 0.6
_DEEPEST_GRIP_M = 0.04  # the palm is 60 mm above the pads
_LOWEST_GRIP_M = 0.022  # the fingertips are 12 mm below them
_GLIMPSES = 3  # averaged, while they agree
_AGREE_M = 0.03
_AGREE_S = 0.7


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
    glimpses: deque[tuple[Vector, float]] = field(default_factory=lambda: deque(maxlen=_GLIMPSES))

    @property
    def xy(self) -> tuple[float, float]:
        return self.position[:2]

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


def _doubt_m(item: Item, position: Vector) -> float:
    """A sighting far from every known twin is more likely the one whose whereabouts are not known."""
    return SAME_OBJECT_M if item.missing else math.dist(item.position, position)


class Scene:
    def __init__(self, flat: Flat, unexplored: bool = False) -> None:
        """An `unexplored` scene knows what the flat's objects look like, but not where any is."""
        self.flat, self.unexplored = flat, unexplored
        self.people: list[tuple[tuple[float, float], float]] = []  # where each was last seen, and when
        self.held: Item | None = None
        self.items = [
            Item(name, item, (*item.at, flat.height_at(*item.at) + item.size[2] / 2), _lying(item, item.size[2]))
            for name, item in flat.objects.items()
        ]
        for item in self.items if unexplored else ():
            item.position, item.missing = (0.0, 0.0, 0.0), True

    def see(self, sighting: Sighting, odometry: Odometry) -> None:
        to_map = transform(odometry.position, odometry.orientation)
        unmatched = [item for item in self.items if item is not self.held]
        for detection in sighting.detections:
            position: Vector = tuple((to_map @ (*detection.position, 1))[:3].tolist())
            alike = [item for item in unmatched if fits(item.declared, detection.kind, detection.color)]
            if not all(map(math.isfinite, (*position, detection.yaw))):
                continue
            if item := min(alike, key=lambda item: _doubt_m(item, position), default=None):
                unmatched.remove(item)
            if item := item or self._new_item(detection, position):
                self._glimpse(item, detection, position, detection.yaw + odometry.pose.yaw, sighting.time_s)

    def see_people(self, seen: Points, obstacles: Points, time_s: float) -> None:
        """Someone out of sight is remembered for as long as the map of obstacles still has them."""
        kept = [
            (xy, seen_s)
            for xy, seen_s in self.people
            if not (np.linalg.norm(seen - xy, axis=1) < SAME_PERSON_M).any()
            and (np.linalg.norm(obstacles - xy, axis=1) < SAME_PERSON_M / 2).any()
        ]
        self.people = kept + [((x, y), time_s) for x, y in seen.tolist()]

    def set_down(self, x: float, y: float, time_s: float) -> None:
        """The held object has left the gripper above a point."""
        item, self.held = self.held, None
        if item:
            item.position, item.seen_s = (x, y, self.flat.height_at(x, y) + item.size[2] / 2), time_s
            item.glimpses.clear()

    def matching(self, kind: str, color: str) -> list[Item]:
        """`kind` may also be an object's own name."""
        return [item for item in self.items if fits(item.declared, "" if item.name == kind else kind, color)]

    def resting(self) -> list[Item]:
        return [item for item in self.items if item is not self.held and not item.missing]

    def on_the_floor(self) -> Points:
        return np.array([item.xy for item in self.resting() if not self.flat.furniture_at(*item.xy)]).reshape(-1, 2)

    def surface_of(self, item: Item) -> str:
        piece = None if item is self.held or item.missing else self.flat.furniture_at(*item.xy)
        return (piece and piece.surface_of) or ""

    def room_of(self, item: Item) -> str:
        return "" if item.missing else self.room_at(*item.xy)

    def room_at(self, x: float, y: float) -> str:
        return next((name for name, room in self.flat.rooms.items() if room.contains(x, y)), "")

    def is_at(self, item: Item, place: str, pose: Pose) -> bool:
        return place == self.surface_of(item) or self.is_near_place(item.xy, place, pose)

    def is_near_place(self, xy: tuple[float, float], place: str, pose: Pose) -> bool:
        return place == self.room_at(*xy) if place in self.flat.rooms else math.dist(xy, pose[:2]) < NEAR_PLACE_M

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
        item.glimpses.append((position, yaw))
        item.position = tuple(np.mean([position for position, _ in item.glimpses], axis=0).tolist())
        item.yaw = cmath.phase(sum(cmath.rect(1, 2 * yaw) for _, yaw in item.glimpses)) / 2  # half turns are alike
        item.size, item.seen_s = _lying(item.declared, detection.size[2]), time_s
        item.missing = item.searched = False
