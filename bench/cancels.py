"""Cancels and preempts at random instants of fetch-and-deliver tasks, judged by the simulator's ground truth."""

import argparse
import math
import random
import sys
from typing import NamedTuple

import numpy as np

from bench.rig import Rig, Ticket
from robot_skills.skill import Reason

WATCH_S = 1.5
REST_BAR_S = 0.6
# The body is at rest from when it stays this close to where it ends up.
REST_M, REST_RAD = 0.01, math.radians(2)
ARM_STATES = ("reaching", "gripping", "lowering", "releasing", "stowing")


class Cut(NamedTuple):
    lost: bool
    dropped: bool
    rest_s: float
    travel_m: float


def cut_short(rig: Rig, ticket: Ticket, name: str, preempt: bool) -> Cut:
    """End the goal now, and watch the body and the object called `name`."""
    start_s, poses, dropped, falling_ticks = rig.sim.time_s, [rig.sim.pose()], False, 0
    resting_m = rig.world.scene.flat.objects[name].size[2] / 2
    if preempt:
        rig.send("walk")  # a goal that asks for no motion
    else:
        rig.cancel(ticket)
    times_s = [0.0]
    while times_s[-1] < WATCH_S:
        rig.step()
        truth = rig.sim.truth()
        x, y, z = truth["objects"][name]
        falling = not truth["holding"] and abs(z - rig.world.scene.flat.height_at(x, y) - resting_m) > 0.01
        falling_ticks = falling_ticks + 1 if falling else 0
        dropped |= falling_ticks > 1  # a pad's contact may lapse for one tick
        poses.append(rig.sim.pose())
        times_s.append(rig.sim.time_s - start_s)
    end = poses[-1]
    away = [
        math.dist(pose[:2], end[:2]) > REST_M or abs(math.remainder(pose.yaw - end.yaw, math.tau)) > REST_RAD
        for pose in poses
    ]
    held = rig.world.scene.held
    return Cut(
        # A goal that was already braking at its end keeps its own result.
        lost=len(ticket.outcomes) != 1
        or ticket.reason not in (Reason.PREEMPTED if preempt else Reason.CANCELED, Reason.DONE),
        dropped=dropped or rig.sim.truth()["holding"] != (held and held.name),
        rest_s=max(np.extract(away, times_s), default=0.0),
        travel_m=max(math.dist(pose[:2], poses[0][:2]) for pose in poses),
    )


def cuts_of_one_task(seed: int, body: str) -> tuple[list[Cut], int]:
    """Each goal is sent again after every cut, until it ends by itself. Also the number of bumps and falls."""
    rig, rng, cuts = Rig(seed=seed, body=body), random.Random(seed), []
    name, item = rng.choice(sorted(rig.world.scene.flat.objects.items()))
    steps = (
        ("grasp", {"object": item.kind, "color": item.color}),
        ("place", {"location": rng.choice(sorted(rig.world.places))}),
    )
    for action, request in steps:
        while bool(rig.world.scene.held) == (action == "place"):
            ticket = rig.send(action, **request)
            rig.step()
            # The arm's part is short and has the most to go wrong, so it is cut more often.
            while not ticket.outcomes and rng.random() > (0.012 if ticket.feedback[-1].state in ARM_STATES else 0.004):
                rig.step()
            if ticket.outcomes:
                break
            cuts.append(cut_short(rig, ticket, name, preempt=rng.random() < 0.5))
            if cuts[-1].lost or cuts[-1].dropped or cuts[-1].rest_s > REST_BAR_S:
                print(f"seed {seed}, {body}: {action} {name}, {ticket.states}: {cuts[-1]}", file=sys.stderr)
    truth = rig.sim.truth()
    return cuts, truth["bumps"] + truth["fell"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, default=50, help="for each body, at least; the full size is 200")
    parser.add_argument("--first-seed", type=int, default=20_000)
    parser.add_argument("--bodies", nargs="+", default=["legs", "wheels"])
    args = parser.parse_args()
    print("| body | cancels and preempts | lost | dropped | bumps and falls | at rest, worst | travel, worst |")
    print("|---|---|---|---|---|---|---|")
    for body in args.bodies:
        cuts: list[Cut] = []
        seed, harms = args.first_seed, 0
        while len(cuts) < args.cuts:
            more, harm = cuts_of_one_task(seed, body)
            cuts, harms, seed = cuts + more, harms + harm, seed + 1
        lost, dropped, rest_s, travel_m = zip(*cuts, strict=True)
        print(
            f"| {body} | {len(cuts)} | {sum(lost)} | {sum(dropped)} | {harms} "
            f"| {max(rest_s):.2f} s | {max(travel_m):.3f} m |"
        )


if __name__ == "__main__":
    main()
