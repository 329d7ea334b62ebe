"""Every skill, for the simulated robot with its map, arm and eyes."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from car1_common.catalog import Catalog
from car1_common.frames import Transform
from car1_common.geometry import Area
from car1_common.places import Place
from car1_common.sensors import FALLEN_HEIGHT_M, FALLEN_UPRIGHTNESS, Odometry, Scan
from car1_common.yaml_files import fold
from robot_skills.circle import circle
from robot_skills.costmap import Costmap
from robot_skills.footprint import MARGIN_M
from robot_skills.grasp import grasp
from robot_skills.item import Item
from robot_skills.looking import find_person, survey
from robot_skills.place import place
from robot_skills.reach import SIDES, move_arm, stow
from robot_skills.registry import SkillRegistry, Timed
from robot_skills.search import FOLLOW_S, follow, look_for
from robot_skills.skill import Failure, Reason, Skill, part, pause, until
from robot_skills.travel import navigate
from robot_skills.world import WorldModel

FARTHEST_M = 1000.0
ARM_LIMIT_S = 20.0
# A journey may take a minute, and this long for each metre of the map's diagonal. A search makes several.
JOURNEY_S, JOURNEY_S_PER_M, SEARCH_JOURNEYS = 60.0, 10.0, 3
_WAIT_FOR_SENSORS_S = 10.0
_GETTING_UP_S = 0.5  # readings from before a reset may still be on their way


class SimulatedSkills(SkillRegistry):
    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._unplanned = set(self.actions)  # these follow no path
        self.actions |= {
            "navigate": self._navigate,
            "grasp": self._grasp,
            "place": self._place,
            "move_arm": self._move_arm,
            "look_for": self._look_for,
            "look_around": self._look_around,
            "find_person": self._find_person,
            "follow": self._follow,
            "circle": self._circle,
        }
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

    def _skill(self, action: str, request: Mapping[str, Any]) -> Timed:
        if self.fallen:
            raise Failure(Reason.FALLEN)
        request = dict(request)
        keep_out: list[Area] = request.pop("keep_out", [])
        if not all(abs(edge) <= FARTHEST_M for area in keep_out for edge in area):
            raise Failure(Reason.INVALID_GOAL)
        if request.get("location"):
            request["location"] = self._place_key(request["location"])
        if request.get("side") and request["side"] not in SIDES:
            raise Failure(Reason.INVALID_GOAL)
        skill, limit_s = super()._skill(action, request)
        if keep_out:
            skill = self._keeping_out(skill, keep_out, plans_a_path=action not in self._unplanned)
        return self._guarded(skill, minds_the_load=action != "place"), limit_s

    def _navigate(self, location: str = "", x: float = 0.0, y: float = 0.0, yaw: float | None = None) -> Timed:
        if location:
            x, y, yaw = self.world.place(location)
        if not (abs(x) <= FARTHEST_M and abs(y) <= FARTHEST_M and math.isfinite(yaw or 0)):
            raise Failure(Reason.INVALID_GOAL)
        return navigate(self.world, (x, y), yaw), self._journeys_s(1)

    def _grasp(self, object: str, color: str = "", location: str = "") -> Timed:
        return grasp(self.world, self._items(object, color), location), self._journeys_s(SEARCH_JOURNEYS)

    def _place(self, location: str = "", side: str = "", beside: str = "", beside_color: str = "") -> Timed:
        others = self._items(beside, beside_color) if beside else []
        return place(self.world, location, side, others), self._journeys_s(SEARCH_JOURNEYS)

    def _move_arm(self, side: str = "") -> Timed:
        return move_arm(self.world, side), ARM_LIMIT_S

    def _look_for(self, object: str, color: str = "") -> Timed:
        return look_for(self.world, self._items(object, color)), self._journeys_s(SEARCH_JOURNEYS)

    def _look_around(self) -> Timed:
        return survey(self.world), 2 * ARM_LIMIT_S

    def _find_person(self, location: str = "") -> Timed:
        return find_person(self.world, location), self._journeys_s(2)

    def _follow(self, object: str, color: str = "") -> Timed:
        return follow(self.world, self._items(object, color)), FOLLOW_S + ARM_LIMIT_S

    def _circle(self, location: str = "") -> Timed:
        return circle(self.world, location), self._journeys_s(1)

    def _journeys_s(self, count: int) -> float:
        grid = self.world.costmap.grid
        return count * (JOURNEY_S + JOURNEY_S_PER_M * math.hypot(*grid.occupied.shape) * grid.resolution_m)

    def _place_key(self, name: str) -> str:
        declared = self.catalog.places
        key = _key_of(name, {key: declared.get(key, Place()).names for key in self.world.places})
        self.world.place(key)
        return key

    def _items(self, kind: str, color: str) -> list[Item]:
        kinds = {key: declared.names for key, declared in self.catalog.objects.items()}
        kinds |= {item.name: () for item in self.world.scene.items if item.name not in kinds}
        items = self.world.scene.matching(_key_of(kind, kinds), _key_of(color, self.catalog.colors))
        if not (kind and items):
            raise Failure(Reason.UNKNOWN_OBJECT)
        return items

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

    def _guarded(self, skill: Skill, minds_the_load: bool) -> Skill:
        """Every skill starts with the arm stowed, and ends if what it carries is dropped or the battery runs out."""
        world = self.world
        if not (yield from until(pause(self.body, _WAIT_FOR_SENSORS_S, "waiting"), lambda: world.ready)):
            raise Failure(Reason.NO_ODOMETRY)
        load = world.scene.held if minds_the_load else None
        world.mind_low_things()
        yield from part(stow(world), 0, 0)
        while not (load and world.scene.held is not load):
            try:
                command = next(skill)
            except StopIteration as finished:
                return finished.value
            except Failure as failure:
                if failure.reason in (Reason.DROPPED, Reason.GRASP_FAILED):
                    world.dropped.clear()  # the result tells of it
                raise
            if world.battery_empty and any(command.velocity):
                raise Failure(Reason.BATTERY_EMPTY)
            yield command._replace(velocity=self.body.clear_of_low_things(command.velocity))
        world.dropped.clear()
        raise Failure(Reason.DROPPED)


def _key_of(name: str, named: Mapping[str, Iterable[str]]) -> str:
    """The key that goes by a name, whatever its case, width and spaces; else the name as it is."""

    def plain(text: str) -> str:
        return re.sub(r"[\s_]", "", fold(text))

    if name in named:
        return name
    spelled = [*((key, key) for key in named), *((other, key) for key, others in named.items() for other in others)]
    return next((key for other, key in spelled if plain(other) == plain(name)), name)
