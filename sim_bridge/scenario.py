"""What changes in the home: a walking person, new obstacles, moved objects and a rolling ball."""

import math
from collections.abc import Sequence
from functools import cached_property

import mujoco
import numpy as np

from car1_common.errors import Car1Error
from car1_common.geometry import Pose, wrap
from sim_bridge.floor_plan import FloorPlan, Mask, Point
from sim_bridge.home import Home
from sim_bridge.proprioception import TICK_S
from sim_bridge.world import ARM, OBSTACLE_SIZE_M, OBSTACLES, WALKER, heading_quaternion, object_body, resident_body

_JITTER_M = 0.05
_MOVED_SHARE = 0.2
_RANDOM_OBSTACLES = 3
_PLAN_REACH_M = 12.0
_OBSTACLE_RADIUS_M = OBSTACLE_SIZE_M / math.sqrt(2)
_ROBOT_ROOM_M = 0.45  # the clearance that the robot's way needs
_PERSON_MPS, _PERSON_ROOM_M = 0.6, 0.3
_PERSONAL_SPACE_M, _GRIPPER_SPACE_M = 0.7, 0.4
_BALL_MPS, _BALL_ROOM_M = 0.25, 0.5
_EDGE_M = 0.12  # how far inside a surface's edge a moved object lies


class Scenario:
    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, home: Home, rng: np.random.Generator) -> None:
        self._model, self._data, self._home, self._rng = model, data, home, rng
        self._robot = data.joint("base_link").qpos[:2]
        self._gripper = data.site(ARM + "grip").xpos[:2]
        self._obstacles: list[Point] = []
        self.family: dict[str, Pose] = {}
        self.person: Pose | None = None
        self.person_mps = _PERSON_MPS
        self._person_route: list[Point] = []
        self._person_wait_s = 0.0
        self._ball: str | None = None
        self._ball_route: list[Point] = []
        self._jitter_objects()

    def begin(self, events: Sequence[str], places: Sequence[Pose]) -> None:
        """Set up those of family, moved, obstacles, person and ball that are named, at seeded spots."""
        if "family" in events:
            for name, person in self._home.flat.family.items():
                self.put_resident(name, person.pose)
        if "moved" in events:
            for name in self._home.flat.objects:
                if self._rng.random() < _MOVED_SHARE:
                    self.move_object(name)
        if "obstacles" in events:
            for _ in range(_RANDOM_OBSTACLES):
                self._add_random_obstacle(places)
        if "person" in events:
            away = self._plan.joined(self._robot, self._room(_ROBOT_ROOM_M)) & (
                self._plan.distance_m(self._robot) > 1.5
            )
            if spot := self._plan.any_of(away, self._rng):
                self.put_person(*spot)
        if "ball" in events:
            self.roll(next((name for name, item in self._home.flat.objects.items() if item.kind == "ball"), None))

    def step(self) -> None:
        if self.person:
            self._walk_person(self.person)
        if self._ball:
            self._roll_ball(self._ball)

    def put_object(self, name: str, x: float, y: float, yaw: float = 0.0) -> None:
        """It rests on whatever is there."""
        z = self._home.flat.height_at(x, y) + self._home.flat.objects[name].size[2] / 2
        joint = self._data.joint(object_body(name))
        joint.qpos, joint.qvel = [x, y, z, *heading_quaternion(yaw)], 0

    def move_object(self, name: str) -> None:
        """Put an object at some other place: on its surface, or on the floor ahead where it has none."""
        flat = self._home.flat
        surfaces = {piece.surface_of: piece for piece in flat.furniture.values()}
        taken = self._object_spots()
        spots = []
        for key, place in flat.places.items():
            if place.pose is None or key == "user" or not (key in surfaces or key in flat.rooms):
                continue
            x, y = place.pose.to_map(0.6, self._rng.uniform(-0.35, 0.35))
            if piece := surfaces.get(key):
                inside = np.maximum(np.array(piece.size[:2]) / 2 - _EDGE_M, 0)
                x, y = np.clip(place.pose.to_map(0, self._rng.uniform(-0.5, 0.5)), piece.at - inside, piece.at + inside)
            elif self._plan.clearance_at((x, y)) < 0.3:
                continue
            if math.dist((x, y), taken[name]) > 1 and all(math.dist((x, y), spot) > 0.18 for spot in taken.values()):
                spots.append((x, y))
        if spots:
            self.put_object(name, *spots[self._rng.integers(len(spots))], self._rng.uniform(-math.pi, math.pi))

    def add_obstacle(self, x: float, y: float, yaw: float = 0.0) -> None:
        """A cardboard box that the map does not show."""
        if len(self._obstacles) == len(OBSTACLES):
            raise Car1Error(f"The simulator has only {len(OBSTACLES)} obstacles.")
        self._pose_prop(OBSTACLES[len(self._obstacles)], Pose(x, y, yaw))
        self._obstacles.append((x, y))

    def put_person(self, x: float, y: float, wait_s: float = 0.0, route: Sequence[Point] = ()) -> None:
        """They stand for `wait_s`, walk the route, then wander. They never walk into the robot."""
        self.person, self._person_wait_s, self._person_route = Pose(x, y), wait_s, list(reversed(route))
        self._pose_prop(WALKER, self.person)

    def put_resident(self, name: str, pose: Pose) -> None:
        """One of the flat's family stands there."""
        self.family[name] = pose
        self._pose_prop(resident_body(name), pose)

    def roll(self, name: str | None) -> None:
        """Have a ball drive itself about the floor, as a pet's toy does, until it is lifted."""
        if self._ball:
            self._data.body(object_body(self._ball)).xfrc_applied = 0
        self._ball, self._ball_route = name, []

    @cached_property
    def _plan(self) -> FloorPlan:
        return FloorPlan(self._home.grid, self._home.start[:2], _PLAN_REACH_M)

    def _room(self, clearance_m: float, *more_obstacles: Point) -> Mask:
        free = self._plan.clearance_m >= clearance_m
        for obstacle in (*self._obstacles, *(pose[:2] for pose in self.family.values()), *more_obstacles):
            free &= self._plan.distance_m(obstacle) >= clearance_m + _OBSTACLE_RADIUS_M
        return free

    def _object_spots(self) -> dict[str, Point]:
        return {name: tuple(self._data.joint(object_body(name)).qpos[:2]) for name in self._home.flat.objects}

    def _jitter_objects(self) -> None:
        """Up to 5 cm and any heading, but never into a neighbour or off an edge."""
        flat = self._home.flat
        radii = {name: math.hypot(*item.size[:2]) / 2 for name, item in flat.objects.items()}
        for name, item in flat.objects.items():
            gaps = [math.dist(item.at, flat.objects[key].at) - radii[name] - radii[key] for key in radii if key != name]
            limit_m = min([_JITTER_M, *(gap / 2 for gap in gaps)])
            shift_m, bearing, yaw = limit_m * math.sqrt(self._rng.random()), *self._rng.uniform(-math.pi, math.pi, 2)
            ray = Pose(*item.at, bearing)
            if limit_m >= 0:
                supported = flat.height_at(*ray.to_map(shift_m + radii[name] / 2, 0)) == flat.height_at(*item.at)
                self.put_object(name, *ray.to_map(shift_m * supported, 0), yaw)

    def _add_random_obstacle(self, places: Sequence[Pose]) -> None:
        """Clear of places and objects, and never where it would shut a room off."""
        reachable = self._plan.joined(self._robot, self._room(_ROBOT_ROOM_M))
        allowed = reachable.copy()
        for spot in (self._robot, *(place[:2] for place in places), *self._object_spots().values()):
            allowed &= self._plan.distance_m(spot) > 1.0
        while spot := self._plan.any_of(allowed, self._rng):
            left = self._room(_ROBOT_ROOM_M, spot) & reachable
            if (self._plan.joined(self._robot, left) == left).all():
                self.add_obstacle(*spot, self._rng.uniform(0, math.pi))
                return
            allowed &= self._plan.distance_m(spot) > 0.2

    def _pose_prop(self, name: str, pose: Pose) -> None:
        prop = self._model.body(name).mocapid[0]
        self._data.mocap_pos[prop], self._data.mocap_quat[prop] = (pose.x, pose.y, 0), heading_quaternion(pose.yaw)

    def _walk_person(self, person: Pose) -> None:
        self._person_wait_s -= TICK_S
        if self._person_wait_s > 0:
            return
        if not self._person_route:
            space_m = min(_PERSONAL_SPACE_M + 0.1, math.dist(person[:2], self._robot) - 0.02)
            passable = self._room(_PERSON_ROOM_M) & (self._plan.distance_m(self._robot) > space_m)
            self._person_route = self._plan.random_route(person[:2], passable, self._rng)
        bearing = _bearing_along(self._person_route, person[:2])
        ahead = Pose(*person[:2], bearing or 0.0).to_map(self.person_mps * TICK_S, 0)
        if bearing is None or any(
            math.dist(ahead, part) < min(space_m, math.dist(person[:2], part))
            for part, space_m in ((self._robot, _PERSONAL_SPACE_M), (self._gripper, _GRIPPER_SPACE_M))
        ):
            self._person_wait_s, self._person_route = self._rng.uniform(1, 3), []
            return
        self.person = Pose(*ahead, person.yaw + 0.15 * wrap(bearing - person.yaw))
        self._pose_prop(WALKER, self.person)

    def _roll_ball(self, name: str) -> None:
        ball, item = self._data.joint(object_body(name)), self._home.flat.objects[name]
        if ball.qpos[2] > item.size[2] / 2 + 0.03:
            self.roll(None)
            return
        bearing = _bearing_along(self._ball_route, ball.qpos[:2])
        if bearing is None or math.dist(self._ball_route[-1], self._robot) < _BALL_ROOM_M:
            self._ball_route = self._plan.random_route(ball.qpos[:2], self._room(_BALL_ROOM_M, self._robot), self._rng)
        wanted = np.zeros(2) if bearing is None else _BALL_MPS * np.array([math.cos(bearing), math.sin(bearing)])
        self._data.body(object_body(name)).xfrc_applied[:2] = 15 * item.mass_kg * (wanted - ball.qvel[:2])


def _bearing_along(route: list[Point], here: Point) -> float | None:
    """The way to the route's next point, dropping those that have been reached. None at its end."""
    while route and math.dist(route[-1], here) < 0.15:
        route.pop()
    return math.atan2(route[-1][1] - here[1], route[-1][0] - here[0]) if route else None
