"""All that the skills know, kept up to date from the robot's own sensors."""

import math

import numpy as np
from numpy.typing import NDArray

from car1_common.catalog import Catalog
from car1_common.flat import Flat
from car1_common.frames import Points, Transform, transform
from car1_common.geometry import Pose
from car1_common.places import NEARBY_M
from car1_common.sensors import ArmPose, Grid, Scan, Sighting, Vector
from robot_skills.arm import EMPTY_M, Arm
from robot_skills.body import Body
from robot_skills.costmap import Costmap, distances_m
from robot_skills.item import Item, unidentified
from robot_skills.legs_in_scan import people_in
from robot_skills.low_things import floor_objects, low_furniture
from robot_skills.scene import Scene
from robot_skills.skill import Failure, Reason

_LEG_RADIUS_M = 0.15
_SAME_INSTANT_S = 0.01


class WorldModel:
    def __init__(self, catalog: Catalog, body: Body) -> None:
        self.body = body
        self.arm = Arm(body)
        self.scene = Scene(catalog.flat or Flat(rooms={}), catalog.unexplored)
        self.places = {name: place.pose for name, place in catalog.places.items() if place.pose}
        self.costmap = Costmap(Grid(np.ones((1, 1), bool), 1.0, (0, 0)), body)
        self.mapped = False
        self.path: Points | None = None  # the one being followed
        self.reaching_for: Item | None = None  # what the fingers would close on
        self.dropped: list[Item] = []  # that fell from the closed gripper, until someone has been told
        self.battery_empty = False
        self._low_furniture = low_furniture(self.scene.flat)

    @property
    def ready(self) -> bool:
        return self.mapped and self.arm.ready

    def place(self, name: str) -> Pose:
        if name not in self.places:
            raise Failure(Reason.UNKNOWN_PLACE)
        return self.places[name]

    def on_the_side_of(self, point: tuple[float, float], spots: Points) -> NDArray[np.bool_]:
        """Which of `spots` no wall parts from `point`."""
        rooms, static = self.scene.rooms, self.costmap.static
        if rooms:
            own = rooms.of(point) - {""}
            return np.array([rooms.at(x, y) in own for x, y in spots.tolist()], bool)
        # A map does not tell furniture from walls. A point within either is on the side that is nearest.
        free = static.cells_near(point, NEARBY_M, static.resolution_m / 2)[:1]
        lines = np.linspace(free[0] if len(free) else point, spots, math.ceil(4 * NEARBY_M / static.resolution_m))
        return (static.at(lines.reshape(-1, 2)).reshape(lines.shape[:2]) > static.resolution_m / 8).all(axis=0)

    def standing_spot(self, point: tuple[float, float], now: bool = False) -> tuple[float, float] | None:
        """The nearest to a point, on its side of any wall. `now` counts unmapped obstacles."""
        return self.costmap.standing_spot(point, NEARBY_M, now, lambda spots: self.on_the_side_of(point, spots))

    def resting_spot(self, point: tuple[float, float]) -> tuple[float, float] | None:
        """A standing spot at which it can turn without touching an object, if there is one."""
        objects = floor_objects(self.scene)

        def allowed(spots: Points) -> NDArray[np.bool_]:
            return self.on_the_side_of(point, spots) & (distances_m(spots, objects) > self.costmap.turning_m)

        return self.costmap.standing_spot(point, NEARBY_M, allowed=allowed) or self.standing_spot(point)

    def mind_low_things(self) -> None:
        self.body.mind(np.vstack([self._low_furniture, floor_objects(self.scene)]))

    def base(self) -> Transform:
        """base_link on the map."""
        odometry = self.body.history[-1]
        return transform(odometry.position, odometry.orientation)

    def hand_position(self) -> Vector:
        """On the map."""
        return tuple((self.base() @ (*self.arm.kinematics.position(self.arm.hand), 1))[:3].tolist())

    def forget(self) -> None:
        """All that was sensed, except the map."""
        self.arm, self.scene, self.reaching_for = Arm(self.body), Scene(self.scene.flat, self.scene.unexplored), None
        self.costmap = Costmap(self.costmap.grid, self.body)

    def take_map(self, grid: Grid) -> None:
        self.costmap, self.mapped = Costmap(grid, self.body), True

    def take_scan(self, scan: Scan) -> None:
        if self.mapped and self._placed(scan.time_s):
            costmap, body = self.costmap, self.body
            costmap.see(scan)
            self.mind_low_things()
            people = people_in(body.hits, body.pose[:2]) if len(costmap.in_sight) else costmap.in_sight
            is_new = distances_m(people, costmap.in_sight) < _LEG_RADIUS_M  # and not on the map, as furniture is
            self.scene.see_people(people[is_new], costmap.obstacles, body.time_s)

    def take_sighting(self, sighting: Sighting) -> None:
        if self._placed(sighting.time_s):
            self.scene.see(sighting, self.body.odometry_at(sighting.time_s), self.hand_position(), self.arm.stowed)

    def take_arm(self, reading: ArmPose) -> None:
        """The grip is judged here and not by a skill, so that it is right at whatever instant a skill is cut off."""
        if not self.body.history:
            return
        arm, scene = self.arm, self.scene
        arm.feel(reading)
        if scene.held and (arm.opening_m or arm.gap_m < EMPTY_M):
            self.dropped += [] if arm.opening_m else [scene.held]
            scene.set_down(*self.hand_position()[:2], self.body.time_s)
            self.reaching_for = None
        elif not scene.held and arm.gripping:
            scene.take(self.reaching_for or unidentified(scene.items, arm.gap_m), was_seen=bool(self.reaching_for))
            self.dropped.clear()
        if scene.held:
            scene.held.position = (*self.body.pose[:2], scene.held.position[2])

    def _placed(self, time_s: float) -> bool:
        """Whether the robot's pose at a stamp is known. A guess would put phantoms into memory."""
        return bool(self.body.history) and abs(self.body.odometry_at(time_s).time_s - time_s) < _SAME_INSTANT_S
