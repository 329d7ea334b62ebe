"""Following a person who walks from room to room for a minute, scored from the simulator's ground truth."""

import argparse
import math
import random

from bench.rig import Rig
from car1_common.geometry import Pose

WALK_S, WALK_MPS, KEPT_UP_M = 60.0, 0.4, 2.0
# From the middle of the living room, through a door, round a room and back.
LOOPS = (
    [(2.2, 1.4), (2.2, 3.0), (3.0, 3.4), (3.2, 2.9), (2.2, 2.9), (2.2, 1.4)],
    [(3.2, 1.0), (4.8, 1.0), (6.0, 0.5), (6.0, 1.3), (4.8, 1.0), (3.2, 1.0)],
    [(3.2, 1.0), (4.8, 1.0), (5.6, 1.4), (5.6, 3.0), (6.3, 3.4), (5.2, 3.6), (5.6, 2.9), (5.6, 1.4), (3.2, 1.0)],
    [(-0.2, 1.4), (-0.2, 3.0), (0.2, 4.0), (-0.9, 3.6), (-0.2, 2.9), (-0.2, 1.4)],
    [(2.6, -1.0), (3.3, -1.5), (4.8, -1.5), (5.5, -2.5), (5.6, -1.1), (4.8, -1.5), (3.2, -1.5), (2.4, -0.6)],
)


def fault_in_following(seed: int, body: str, duration_s: float = WALK_S) -> str:
    """Empty if the robot kept up, with no bump."""
    rng, rig = random.Random(seed), Rig(body=body, seed=seed)
    corners = [corner for loop in rng.sample(LOOPS, 4) for corner in (*loop, (1.5, 0.3))]
    route = [(x + rng.uniform(-0.15, 0.15), y + rng.uniform(-0.15, 0.15)) for x, y in corners]
    scenario = rig.sim.scenario
    rig.sim.put_robot(Pose(0, 0, rng.uniform(-1, 1)))
    scenario.person_mps = WALK_MPS
    scenario.put_person(1.0, 0.2, wait_s=1.5, route=route)
    rig.wait(0.3)
    ticket, ends_s = rig.send("follow_person"), rig.sim.time_s + duration_s
    rig.run_until(lambda: ticket.outcomes or rig.sim.time_s > ends_s)
    assert scenario.person
    if ticket.reason or rig.sim.truth()["bumps"]:
        return ticket.reason.value if ticket.reason else "bump"
    return "fell behind" if math.dist(scenario.person[:2], rig.sim.pose()[:2]) > KEPT_UP_M else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print("| body | kept up | faults |\n|---|---|---|")
    for body in ("legs", "wheels"):
        faults = [f"seed {seed}: {fault}" for seed in seeds if (fault := fault_in_following(seed, body))]
        print(f"| {body} | {len(seeds) - len(faults)} of {len(seeds)} | {'; '.join(faults)} |", flush=True)


if __name__ == "__main__":
    main()
