"""Where the places and the rooms are."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from car1_common.catalog import Catalog
from car1_common.geometry import Area, Pose
from car1_common.places import Place
from car1_common.rooms import Rooms
from car1_common.skills import Skills
from car1_llm.times import is_between
from car1_llm.turns import Intent

USER = "user"  # the place where the speaker is
AT_PLACE_M = 0.3
FURNITURE_AHEAD_M = 0.7  # of its place, which faces it
AROUND_PLACE_M = 0.75  # what "keep away from" a place that is no room covers


class HomeMap:
    def __init__(self, catalog: Catalog) -> None:
        self.places: Mapping[str, Place] = catalog.places  # replaced when one is taught or forgotten
        self.people: Mapping[str, str] = {}  # their usual rooms. Each is among the places too, with no pose
        self.rules: Mapping[
            str, Sequence[str]
        ] = {}  # places to keep out of, with when that begins and ends, if it does
        self.north_rad = math.radians(catalog.parameters.north_deg)
        self.rooms = Rooms(catalog.flat)

    def pose_of(self, key: object) -> Pose | None:
        return self.places.get(str(key), Place()).pose

    def place_keys(self, rooms_only: bool) -> list[str]:
        """On a map with no rooms, any place that lies in no other counts as one."""
        known = {key: place for key, place in self.places.items() if place.pose and key != USER}
        if rooms_only:
            return [key for key, place in known.items() if key in self.rooms or not (self.rooms or place.room)]
        return list(known)

    def point_of(self, key: object) -> tuple[float, float] | None:
        """What to look at: a piece of furniture itself, rather than where the robot stands for it."""
        pose = self.pose_of(key)
        is_furniture = pose and self.places[str(key)].room and pose != self.pose_of(self.places[str(key)].room)
        return pose and pose.to_map(FURNITURE_AHEAD_M if is_furniture else 0, 0)

    def place_at(self, pose: Pose) -> str:
        """The place that a pose is at; empty if there is none."""
        distances_m = {key: math.dist(pose[:2], place.pose[:2]) for key, place in self.places.items() if place.pose}
        nearest = min(distances_m, key=distances_m.__getitem__, default="")
        return nearest if nearest and distances_m[nearest] <= AT_PLACE_M else ""

    def is_at(self, key: object, pose: Pose) -> bool | None:
        """Anywhere in a room counts. None for a place with no pose."""
        if key in self.rooms and self.rooms[str(key)].contains(*pose[:2]):
            return True
        target = self.pose_of(key)
        return target and math.dist(pose[:2], target[:2]) <= AT_PLACE_M

    def is_near(self, key: str, point: tuple[float, float]) -> bool:
        return self.rooms.is_near_place(point, key, self.pose_of(key))

    def room_at(self, pose: Pose) -> str:
        return self.rooms.at(*pose[:2])

    def with_rooms_for_people(self, step: Intent, skills: Skills) -> Intent:
        declared = skills[step.name].slots
        rooms = {
            name: self.people.get(value, value) for name, value in step.slots.items() if declared[name].type == "place"
        }
        return replace(step, slots={**step.slots, **rooms})

    def kept_out(self, now: datetime) -> tuple[str, ...]:
        """The places that a rule forbids at this time."""
        ruled = (key for key, hours in self.rules.items() if not hours or is_between(hours[0], hours[1], now))
        return tuple(key for key in ruled if key in self.places)

    def area_of(self, key: str) -> Area | None:
        if key in self.rooms or not (point := self.point_of(key)):
            return self.rooms.get(key)
        return Area(*(edge + margin for margin in (-AROUND_PLACE_M, AROUND_PLACE_M) for edge in point))

    def areas_to_avoid(self, keys: Iterable[str], pose: Pose | None) -> tuple[Area, ...]:
        """Less any that the robot stands in, since it must be able to leave."""
        areas = filter(None, map(self.area_of, keys))
        return tuple(area for area in areas if not (pose and area.contains(*pose[:2])))
