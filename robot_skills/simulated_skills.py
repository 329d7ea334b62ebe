"""Every skill, for the simulated robot with its map, arm and eyes."""

import math
from collections.abc import Mapping
from typing import Any

from car1_common.catalog import Catalog
from car1_common.frames import Transform, to_local
from car1_common.geometry import Area
from car1_common.sensors import FALLEN_HEIGHT_M, FALLEN_UPRIGHTNESS, Odometry, Scan
from robot_skills.circle import circle
from robot_skills.costmap import Costmap
from robot_skills.footprint import MARGIN_M
from robot_skills.grasp import grasp
from robot_skills.looking import find_person, survey
from robot_skills.place import place
from robot_skills.reach import SIDES, move_arm, stow
from robot_skills.registry import SkillRegistry
from robot_skills.scene import Item
from robot_skills.search import FOLLOW_S, follow, look_for
from robot_skills.skill import Failure, Reason, Skill, part, pause, until
from robot_skills.travel import navigate
from robot_skills.walk import WalkRequest
from robot_skills.world import WorldModel

FARTHEST_M = 1000.0
ARM_LIMIT_S = 20.0
# A journey may take a minute, and this long for each metre of the map's diagonal. A search makes several.
JOURNEY_S, JOURNEY_S_PER_M, SEARCH_JOURNEYS = 60.0, 10.0, 3
_WAIT_FOR_SENSORS_S = 10.0
_GETTING_UP_S = 0.5  # readings from before a reset may still be on their way


class SimulatedSkills(SkillRegistry):
    actions = (
        *SkillRegistry.actions,
        *("navigate", "grasp", "place", "move_arm", "look_for", "look_around", "find_person", "follow", "circle"),
    )

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self.world = WorldModel(catalog, self.body)
        self.fallen = False
        self._reset_s = -math.inf

    def take_odometry(self, odometry: Odometry) -> bool:
        if not super().take_odometry(odometry):
            return False
        x, y, _, _ = odometry.orientation
        down = 1 - 2 * (x * x + y * y) < FALLEN_UPRIGHTNESS or odometry.position[2] < FALLEN_HEIGHT_M
        if down and abs(odometry.time_s - self._reset_s) > _GETTING_UP_S:
            self.fallen = True
            self.arbiter.abandon(Reason.FALLEN)
        return True

    def take_scan(self, scan: Scan, mount: Transform | None = None) -> None:
        super().take_scan(scan, mount)
        if not self.fallen:
            self.world.take_scan(scan)

    def stood_up(self) -> None:
        if self.fallen:
            self.fallen, self._reset_s = False, self.body.time_s
            self.world.arm.joints = self.world.arm.kinematics.stowed  # as the simulator leaves it

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self.fallen = False
        self.world.forget()

    def _skill(self, action: str, request: Mapping[str, Any]) -> tuple[Skill, float]:
        if self.fallen:
            raise Failure(Reason.FALLEN)
        world, request = self.world, dict(request)
        keep_out: list[Area] = request.pop("keep_out", [])
        if not all(abs(edge) <= FARTHEST_M for area in keep_out for edge in area):
            raise Failure(Reason.INVALID_GOAL)
        location, side = request.get("location", ""), request.get("side", "")
        if location:
            world.place(location)
        if side and side not in SIDES:
            raise Failure(Reason.INVALID_GOAL)
        grid = world.costmap.grid
        journey_s = JOURNEY_S + JOURNEY_S_PER_M * math.hypot(*grid.occupied.shape) * grid.resolution_m
        search_s = SEARCH_JOURNEYS * journey_s
        skill: Skill
        match action:
            case "walk":
                skill, limit_s = super()._skill(action, request)
                if WalkRequest(**request).is_blind:
                    skill = self._minding_the_floor(skill)
            case "follow_person":
                skill, limit_s = super()._skill(action, request)
            case "look_around":
                skill, limit_s = survey(world), 2 * ARM_LIMIT_S
            case "find_person":
                skill, limit_s = find_person(world, location), 2 * journey_s
            case "navigate":
                skill, limit_s = self._navigate(**request), journey_s
            case "grasp":
                skill, limit_s = grasp(world, self._items(request), location), search_s
            case "place":
                beside = {"object": request.get("beside"), "color": request.get("beside_color", "")}
                skill, limit_s = place(world, location, side, self._items(beside) if beside["object"] else []), search_s
            case "move_arm":
                skill, limit_s = move_arm(world, side), ARM_LIMIT_S
            case "look_for":
                skill, limit_s = look_for(world, self._items(request)), search_s
            case "follow":
                skill, limit_s = follow(world, self._items(request)), FOLLOW_S + ARM_LIMIT_S
            case _:
                skill, limit_s = circle(world, location), journey_s
        if keep_out:
            skill = self._keeping_out(skill, keep_out, plans_a_path=action not in SkillRegistry.actions)
        return self._guarded(skill, minds_the_load=action != "place"), limit_s

    def _navigate(self, location: str = "", x: float = 0.0, y: float = 0.0, yaw: float | None = None) -> Skill:
        if location:
            x, y, yaw = self.world.place(location)
        if not (abs(x) <= FARTHEST_M and abs(y) <= FARTHEST_M and math.isfinite(yaw or 0)):
            raise Failure(Reason.INVALID_GOAL)
        return navigate(self.world, (x, y), yaw)

    def _keeping_out(self, skill: Skill, areas: list[Area], plans_a_path: bool) -> Skill:
        """A path goes round the areas as if they were walls. A walk ends in front of them."""
        world, body, usual = self.world, self.body, self.world.costmap
        world.costmap = Costmap(usual.grid.with_blocked(areas), body)
        try:
            while True:
                command = next(skill)
                vx, vy, _ = command.velocity
                reach = (body.footprint.radius_m + MARGIN_M) / (math.hypot(vx, vy) or math.inf)
                if not plans_a_path and any(area.contains(*body.pose.to_map(vx * reach, vy * reach)) for area in areas):
                    raise Failure(Reason.KEPT_OUT)
                yield command
        except StopIteration as finished:
            return finished.value
        finally:
            world.costmap = usual

    def _minding_the_floor(self, skill: Skill) -> Skill:
        things, body = self.world.scene.on_the_floor(), self.body
        body.low_things = things[body.footprint.gap_m(*to_local(body.pose, things).T) > 0]
        try:
            return (yield from skill)
        finally:
            body.low_things = things[:0]

    def _items(self, request: Mapping[str, Any]) -> list[Item]:
        items = self.world.scene.matching(request["object"], request.get("color", ""))
        if not (request["object"] and items):
            raise Failure(Reason.UNKNOWN_OBJECT)
        return items

    def _guarded(self, skill: Skill, minds_the_load: bool) -> Skill:
        """Every skill starts with the arm stowed, and ends if what it carries is dropped."""
        world = self.world
        if not (yield from until(pause(self.body, _WAIT_FOR_SENSORS_S, "waiting"), lambda: world.ready)):
            raise Failure(Reason.NO_ODOMETRY)
        yield from part(stow(world), 0, 0)
        load = world.scene.held if minds_the_load else None
        while not (load and world.scene.held is not load):
            try:
                yield next(skill)
            except StopIteration as finished:
                return finished.value
        raise Failure(Reason.DROPPED)
