"""What the robot believes about objects: where each is, on what, in which room, and when it was last seen."""

import math

import numpy as np
from scipy.optimize import linear_sum_assignment

from car1_common.flat import MAX_OBJECTS, Flat, FlatObject
from car1_common.frames import Points, transform
from car1_common.geometry import Pose
from car1_common.objects import fits
from car1_common.rooms import Rooms
from car1_common.sensors import Detection, Odometry, Sighting, Vector
from robot_skills.item import Item, lying

SAME_OBJECT_M, SAME_PERSON_M = 0.5, 0.6
_IN_HAND_M = 0.15  # from the pads, for the centre of what they hold
_UNLIKE_M = 1e6
_PLAIN_VIEW_M = (0.45, 1.4, 0.3)  # of the floor: from and to how far ahead, and how far to either side
_GONE_AFTER_LOOKS, _TRUSTED_S = 6, 8.0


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
            Item(name, item, (*item.at, flat.height_at(*item.at) + item.size[2] / 2), lying(item, item.size[2]))
            for name, item in flat.objects.items()
        ]
        for item in self.items if unexplored else ():
            item.position, item.missing = (0.0, 0.0, 0.0), True

    def see(self, sighting: Sighting, odometry: Odometry, hand: Vector, looks_ahead: bool) -> None:
        """`hand` is on the map. What is seen in it says nothing of the held object's twins."""
        to_map, self._time_s = transform(odometry.position, odometry.orientation), sighting.time_s
        for item in self.resting() if looks_ahead else ():
            forward_m, left_m = odometry.pose.to_local(*item.xy)
            item.looks_in_vain += _PLAIN_VIEW_M[0] < forward_m < _PLAIN_VIEW_M[1] and abs(left_m) < _PLAIN_VIEW_M[2]
        detections = [one for one in sighting.detections if all(map(math.isfinite, (*one.position, one.yaw)))]
        positions: list[Vector] = [tuple((to_map @ (*one.position, 1))[:3].tolist()) for one in detections]
        doubts_m = np.empty((len(detections), len(self.items)))
        for row, column in np.ndindex(doubts_m.shape):
            doubts_m[row, column] = self._doubt_m(self.items[column], detections[row], positions[row], hand)
        pairs = zip(*linear_sum_assignment(doubts_m), strict=True)
        matched = {row: self.items[column] for row, column in pairs if doubts_m[row, column] < _UNLIKE_M}
        for row, (detection, position) in enumerate(zip(detections, positions, strict=True)):
            found = matched.get(row) or self._new_item(detection, position)
            if found and found is not self.held:
                found.glimpse(position, detection.yaw + odometry.pose.yaw, detection.size[2], sighting.time_s)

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

    def _doubt_m(self, item: Item, detection: Detection, position: Vector, hand: Vector) -> float:
        """A sighting far from every known twin is more likely the one whose whereabouts are not known."""
        if not fits(item.declared, detection.kind, detection.color):
            return _UNLIKE_M
        if item is self.held:
            return 0.0 if math.dist(hand, position) < _IN_HAND_M else _UNLIKE_M
        return SAME_OBJECT_M if item.missing else math.dist(item.position, position)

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
