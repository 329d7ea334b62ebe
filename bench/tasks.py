"""Fetch-and-deliver tasks with random objects and places, judged by the simulator's ground truth."""

import argparse
import math
import random
import statistics
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from bench.rig import Rig
from car1_common.flat import Flat

SCENARIOS = {"still": "still", "changing": "person,obstacles,moved"}
ROBOT_WITHIN_M = 0.25
OBJECT_WITHIN_M = 1.0


class Trial(NamedTuple):
    fault: str  # empty when the object was delivered
    fell: bool
    bumps: int
    bumps_caused: int
    duration_s: float


def delivery_fault(rig: Rig, name: str, place: str) -> str:
    """What is wrong, if the object does not rest at the place with the robot standing by."""
    is_by = math.dist(rig.sim.pose()[:2], rig.world.places[place][:2]) <= ROBOT_WITHIN_M
    return fault_in_truth(rig.sim.truth(), rig.world.scene.flat, name, place) or ("" if is_by else "robot elsewhere")


def fault_in_truth(truth: Mapping[str, Any], flat: Flat, name: str, place: str) -> str:
    """What is wrong, if the object does not rest at the place."""
    (x, y, z), pose = truth["objects"][name], flat.places[place].pose
    assert pose
    piece = flat.furniture_at(x, y)
    has_surface = any(piece.surface_of == place for piece in flat.furniture.values())
    if truth["holding"] or z > flat.height_at(x, y) + max(flat.objects[name].size):
        return "not set down"
    if math.dist((x, y), pose[:2]) > OBJECT_WITHIN_M or (piece and piece.surface_of) != (
        place if has_surface else None
    ):
        return "object elsewhere"
    return ""


def deliver(rig: Rig, name: str, place: str) -> str:
    """The fault, or nothing."""
    item = rig.world.scene.flat.objects[name]
    for action, request in (("grasp", {"object": item.kind, "color": item.color}), ("place", {"location": place})):
        reason = rig.do(action, **request).reason
        if not (reason and reason.success):
            return f"{action} {reason and reason.value}"
    rig.wait(1.0)
    return delivery_fault(rig, name, place)


def trial(seed: int, **settings: str) -> Trial:
    rig, rng = Rig(seed=seed, **settings), random.Random(seed)
    name, place = rng.choice(sorted(rig.world.scene.flat.objects)), rng.choice(sorted(rig.world.places))
    fault, truth = deliver(rig, name, place), rig.sim.truth()
    rig.sim.close()
    result = Trial(fault, truth["fell"], truth["bumps"], truth["bumps_caused"], truth["sim_s"])
    if fault or result.fell or result.bumps_caused:
        print(f"seed {seed}, {settings}: {name} to {place}: {result}", file=sys.stderr)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=5, help="for each row; the full size is 100")
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--bodies", nargs="+", default=["legs", "wheels"])
    parser.add_argument("--flats", nargs="+", default=list(SCENARIOS), choices=SCENARIOS)
    parser.add_argument("--eyes", default="geometric", choices=["geometric", "camera"])
    parser.add_argument("--unexplored", action="store_true", help="start without knowing where any object is")
    args = parser.parse_args()
    print("| body | flat | done | falls | bumps | caused by the robot | median time |\n|---|---|---|---|---|---|---|")
    for body in args.bodies:
        for flat in args.flats:
            seeds = range(args.first_seed, args.first_seed + args.tasks)
            settings = {"body": body, "scenario": SCENARIOS[flat], "eyes": args.eyes, "unexplored": args.unexplored}
            trials = [trial(seed, **settings) for seed in seeds]
            faults, falls, bumps, caused, durations_s = zip(*trials, strict=True)
            print(
                f"| {body} | {flat} | {faults.count('')} of {len(trials)} | {sum(falls)} | {sum(bumps)} "
                f"| {sum(caused)} | {statistics.median(durations_s):.0f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
