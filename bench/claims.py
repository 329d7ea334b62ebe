"""Random tasks in random flats. Every success that a skill claims is compared with the simulator's ground truth.

The judge shares no code with the skills. A task may well be impossible: failing is right then, and only a false claim,
a bump or a fall makes this benchmark fail.
"""

import argparse
import json
import math
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bench.random_flats import Point, random_flat
from bench.rig import Rig
from car1_common.geometry import wrap
from robot_skills.skill import Reason

TASKS_A_FLAT = 6
AT_POSE_M, NEARBY_M, OBJECT_AT_PLACE_M, TAKEN_FROM_M, BESIDE_M = 0.1, 1.05, 1.0, 1.55, 0.4
WALK_WITHIN_M, TURN_WITHIN_RAD = 0.05, math.radians(3)
SETTLE_S = 2.0
PUSHED_M = 0.05


class Failed(Exception):
    """A skill has said that it did not succeed."""


class Result(NamedTuple):
    kind: str
    failure: str  # the reason; empty if success was claimed
    lie: str  # what is untrue about that claim
    bumps: int
    fell: bool
    pushed: int  # objects that the task had no business with
    duration_s: float


class Tasks:
    """Each task returns what is wrong with its claim of success, or nothing."""

    def __init__(self, rig: Rig, rng: random.Random) -> None:
        assert rig.catalog.flat
        self.rig, self.rng, self.flat = rig, rng, rig.catalog.flat
        self.goals: list[str] = []
        self.handled: set[str] = set()

    def deliver(self) -> str:
        place, name = self._any_place(), self._take()
        self._do("place", location=place)
        return self._not_resting(name) or self._not_at(name, place)

    def deliver_from(self) -> str:
        source, place = (self._any_place() for _ in range(2))
        lying_there = [name for name in self.flat.objects if self._lies_by(self._xy(name), source)]
        spots = {name: self._xy(name) for name in self.flat.objects}
        name = self._take(self.rng.choice(lying_there or sorted(spots)), location=source)
        if not self._lies_by(spots[name], source):
            return f"{name} was not taken from {source}"
        self._do("place", location=place)
        return self._not_resting(name) or self._not_at(name, place)

    def put_beside(self) -> str:
        name, other = self._take(), self._described(self.rng.choice(sorted(self.flat.objects)))
        self._do("place", beside=other["object"], beside_color=other["color"])
        is_beside = any(
            math.dist(self._xy(one), self._xy(name)) < BESIDE_M
            and self._rooms(self._xy(one)) & self._rooms(self._xy(name))
            for one in self._alike(other)
            if one != name
        )
        return self._not_resting(name) or ("" if is_beside else f"{name} is beside no {other}")

    def put_down_and_walk(self) -> str:
        name = self._take()
        self._do("place")
        if fault := self._not_resting(name):
            return fault
        spot = self._xy(name)
        self.rig.do("walk", distance_m=1.0)
        return f"it pushed {name}" if math.dist(spot, self._xy(name)) > PUSHED_M else ""

    def go(self) -> str:
        pose = self.flat.places[place := self._any_place()].pose
        assert pose
        within_m = NEARBY_M if self._do("navigate", location=place) == Reason.NEARBY else AT_POSE_M
        here = self.rig.sim.pose()[:2]
        is_there = math.dist(here, pose[:2]) < within_m and self._rooms(here) & self._rooms(pose[:2])
        return "" if is_there else f"it stands at {here}, and {place} is at {pose}"

    def walk(self) -> str:
        start, distance_m = self.rig.sim.pose(), self.rng.choice([-1, 1, 1]) * self.rng.uniform(0.3, 2.5)
        self._do("walk", distance_m=distance_m)
        off_m = math.dist(self.rig.sim.pose()[:2], start.to_map(distance_m, 0))
        return f"{off_m:.2f} m off" if off_m > WALK_WITHIN_M else ""

    def turn(self) -> str:
        yaw, angle_rad = self.rig.sim.pose().yaw, self.rng.uniform(-4, 4)
        self._do("walk", angle_rad=angle_rad)
        off_rad = abs(wrap(self.rig.sim.pose().yaw - yaw - angle_rad))
        return f"{math.degrees(off_rad):.1f}° off" if off_rad > TURN_WITHIN_RAD else ""

    def look_for(self) -> str:
        wanted = self._described(self.rng.choice(sorted(self.flat.objects)))
        self._do("look_for", **wanted)
        believed = max(self.rig.world.scene.matching(wanted["object"], wanted["color"]), key=lambda item: item.seen_s)
        is_held = self.rig.sim.truth()["holding"] in self._alike(wanted)
        is_right = is_held or any(math.dist(believed.xy, self._xy(name)) < 0.2 for name in self._alike(wanted))
        return "" if is_right else f"no {wanted} is at {believed.xy}"

    def _take(self, name: str = "", **goal: str) -> str:
        """What is still held from a task that failed is set down first, or else is the thing to take."""
        if held := self.rig.sim.truth()["holding"]:
            self.handled.add(held)
            if not goal:
                return held
            self._do("place")
        wanted = self._described(name or self.rng.choice(sorted(self.flat.objects)))
        self.handled |= set(self._alike(wanted))
        self._do("grasp", **wanted, **goal)
        if (held := self.rig.sim.truth()["holding"]) not in self._alike(wanted):
            raise AssertionError(f"it holds {held}, and no {wanted}")
        return held

    def _do(self, action: str, **goal: Any) -> Reason:
        self.goals.append(f"{action} {goal}")
        reason = self.rig.do(action, **goal).reason
        assert reason
        if not reason.success:
            raise Failed(reason.value)
        self.rig.wait(SETTLE_S if action == "place" else 0.3)
        return reason

    def _not_resting(self, name: str) -> str:
        truth = self.rig.sim.truth()
        x, y, z = truth["objects"][name]
        is_up = truth["holding"] or z > self.flat.height_at(x, y) + max(self.flat.objects[name].size) / 2 + 0.02
        return f"{name} is not set down" if is_up else ""

    def _not_at(self, name: str, place: str) -> str:
        xy, pose = self._xy(name), self.flat.places[place].pose
        assert pose
        surfaces = [piece for piece in self.flat.furniture.values() if piece.surface_of == place]
        piece = self.flat.furniture_at(*xy)
        if surfaces or (piece and piece is self.flat.furniture_at(*pose[:2])):
            is_there = not surfaces or piece in surfaces
        else:
            is_there = math.dist(xy, pose[:2]) < OBJECT_AT_PLACE_M and bool(self._rooms(xy) & self._rooms(pose[:2]))
        return "" if is_there else f"{name} is at {xy}, and {place} is at {pose}"

    def _lies_by(self, xy: Point, place: str) -> bool:
        pose, piece = self.flat.places[place].pose, self.flat.furniture_at(*xy)
        assert pose
        is_near = place in self.flat.rooms or math.dist(xy, pose[:2]) < TAKEN_FROM_M
        return bool((piece and piece.surface_of == place) or (is_near and self._rooms(xy) & self._rooms(pose[:2])))

    def _rooms(self, xy: Point) -> set[str]:
        """What is in a doorway is in both."""
        in_doorway = any(math.dist(xy, door.at) < door.width / 2 + 0.05 for door in self.flat.doors)
        return {name for name, room in self.flat.rooms.items() if room.contains(*xy, 0.2 if in_doorway else 0)}

    def _any_place(self) -> str:
        return self.rng.choice(sorted(self.flat.places))

    def _described(self, name: str) -> dict[str, str]:
        return {"object": self.flat.objects[name].kind, "color": self.flat.objects[name].color}

    def _alike(self, described: dict[str, str]) -> list[str]:
        return [name for name in self.flat.objects if self._described(name) == described]

    def _xy(self, name: str) -> Point:
        x, y, _ = self.rig.sim.truth()["objects"][name]
        return x, y


KINDS: dict[Callable[[Tasks], str], int] = {  # with their weights
    Tasks.deliver: 6,
    Tasks.deliver_from: 3,
    Tasks.put_beside: 1,
    Tasks.put_down_and_walk: 1,
    Tasks.go: 4,
    Tasks.walk: 2,
    Tasks.turn: 1,
    Tasks.look_for: 1,
}


def results_in_flat(seed: int, eyes: str = "geometric", count: int = TASKS_A_FLAT) -> Iterator[Result]:
    """One robot does them all, so that each task begins where the last one left things."""
    rng = random.Random(seed)
    settings = {"body": rng.choice(["legs", "wheels"]), "scenario": rng.choice(["still", "still", "moved", "person"])}
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump(random_flat(rng), file)
        file.flush()
        rig = Rig(flat=Path(file.name), seed=seed, eyes=eyes, **settings)
    for number, kind in enumerate(rng.choices(list(KINDS), list(KINDS.values()), k=count)):
        tasks, before, failure, lie = Tasks(rig, random.Random(f"{seed} {number}")), rig.sim.truth(), "", ""
        try:
            lie = kind(tasks)
        except Failed as failed:
            failure = str(failed)
        except AssertionError as untrue:
            lie = str(untrue)
        after = rig.sim.truth()
        others = before["objects"].keys() - tasks.handled - {before["holding"]}
        pushed = sum(math.dist(before["objects"][name], after["objects"][name]) > PUSHED_M for name in others)
        bumps, duration_s = (after[key] - before[key] for key in ("bumps_caused", "sim_s"))
        result = Result(kind.__name__, failure, lie, bumps, rig.sim.fallen, pushed, round(duration_s))
        if failure or lie or bumps or pushed:
            print(f"seed {seed}, task {number}, {settings['body']}: {tasks.goals}: {result}", file=sys.stderr)
        yield result
        if rig.sim.fallen:
            break
    rig.sim.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flats", type=int, default=3, help=f"with {TASKS_A_FLAT} tasks each; the full size is 50")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--eyes", default="geometric", choices=["geometric", "camera"])
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.flats)
    results = [result for seed in seeds for result in results_in_flat(seed, args.eyes)]
    failures = Counter(result.failure for result in results if result.failure)
    lies, bumps, falls, pushed = (
        sum(bool(getattr(result, field)) for result in results) for field in ("lie", "bumps", "fell", "pushed")
    )
    print("| tasks | succeeded | of those, false | with a bump | with a fall | pushed another object |")
    print("|---|---|---|---|---|---|")
    print(f"| {len(results)} | {len(results) - failures.total()} | {lies} | {bumps} | {falls} | {pushed} |\n")
    print("Failures:", ", ".join(f"{reason} {count}" for reason, count in failures.most_common()) or "none")
    sys.exit(bool(lies or bumps or falls))


if __name__ == "__main__":
    main()
