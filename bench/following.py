"""Following a person who walks from room to room for a minute, scored from the simulator's ground truth."""

import argparse
import itertools
import math
import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from bench.rig import Rig
from car1_common.geometry import Pose
from robot_skills.skill import Reason
from sim_bridge.proprioception import TICK_S

WALK_S, WALK_MPS, KEPT_UP_M = 60.0, 0.4, 2.0
CROSSER, AWAY = "visitor", Pose(50, 50)
CROSSES_EVERY_S, CROSSES_FROM_M = (2.0, 5.0), 1.3
SHOULDERS_M, TURNS_BACK_S = 0.36, 1.5
APART_M, ASTRAY_S, WENT_AFTER_ANOTHER = 0.8, 0.4, "went after another"
# From the middle of the living room, through a door, round a room and back.
LOOPS = (
    [(2.2, 1.4), (2.2, 3.0), (3.0, 3.4), (3.2, 2.9), (2.2, 2.9), (2.2, 1.4)],
    [(3.2, 1.0), (4.8, 1.0), (6.0, 0.5), (6.0, 1.3), (4.8, 1.0), (3.2, 1.0)],
    [(3.2, 1.0), (4.8, 1.0), (5.6, 1.4), (5.6, 3.0), (6.3, 3.4), (5.2, 3.6), (5.6, 2.9), (5.6, 1.4), (3.2, 1.0)],
    [(-0.2, 1.4), (-0.2, 3.0), (0.2, 4.0), (-0.9, 3.6), (-0.2, 2.9), (-0.2, 1.4)],
    [(2.6, -1.0), (3.3, -1.5), (4.8, -1.5), (5.5, -2.5), (5.6, -1.1), (4.8, -1.5), (3.2, -1.5), (2.4, -0.6)],
)


class Run(NamedTuple):
    fault: str  # empty if the robot kept up, with no bump
    crossings: int


class Crosser:
    """A second person, who comes from one side every few seconds, walks between the two, and goes on.

    They wait for a stretch where that line is clear of walls and furniture.
    """

    def __init__(self, rig: Rig, rng: random.Random) -> None:
        self._rig, self._rng = rig, rng
        self._due_s, self._way = rig.sim.time_s + rng.uniform(*CROSSES_EVERY_S), list[Pose]()
        self._walked, self._moved_s = list[Pose](), rig.sim.time_s
        self.crossings, self._has_crossed = 0, False

    def step(self) -> None:
        sim, scenario = self._rig.sim, self._rig.sim.scenario
        if not self._way and sim.time_s > self._due_s:
            self._way, self._walked, self._due_s = self._clear_way(), [], sim.time_s + 0.2
            self._has_crossed = False
        if not self._way:
            return
        self._watch(scenario.family.get(CROSSER, AWAY))
        if self._has_room(self._way[0], scenario.family.get(CROSSER, AWAY)):
            self._walked.append(self._way.pop(0))
            scenario.put_resident(CROSSER, self._walked[-1])
            self._moved_s = sim.time_s
        elif sim.time_s - self._moved_s > TURNS_BACK_S:
            self._way, self._walked = [*self._walked[-2::-1], AWAY], self._way[-2::-1] + self._walked[-1:]
            self._moved_s = sim.time_s
        self._due_s = sim.time_s + self._rng.uniform(*CROSSES_EVERY_S)

    def _watch(self, here: Pose) -> None:
        """Counts a crossing, and has the first person wait for one who is just ahead of them."""
        scenario, robot = self._rig.sim.scenario, self._rig.sim.pose()
        person = scenario.person
        assert person
        along_m, across_m = _line(robot, person).to_local(*here[:2])
        if not self._has_crossed and 0 < along_m < math.dist(robot[:2], person[:2]) and abs(across_m) < 0.15:
            self._has_crossed, self.crossings = True, self.crossings + 1
        is_ahead = math.dist(here[:2], person[:2]) < SHOULDERS_M + 0.05 and person.to_local(*here[:2])[0] > 0
        scenario.person_mps = 0.0 if is_ahead else WALK_MPS

    def _has_room(self, ahead: Pose, here: Pose) -> bool:
        """They walk into nobody."""
        person, (forward_m, left_m) = self._rig.sim.scenario.person, self._rig.sim.pose().to_local(*ahead[:2])
        assert person
        is_clear = math.dist(ahead[:2], person[:2]) >= min(SHOULDERS_M, math.dist(here[:2], person[:2]))
        return is_clear and (abs(forward_m) > 0.5 or abs(left_m) > 0.36)

    def _clear_way(self) -> list[Pose]:
        rng, robot, person = self._rng, self._rig.sim.pose(), self._rig.sim.scenario.person
        assert person
        speed_mps, side = rng.uniform(0.5, 1.2), rng.choice((-1, 1))
        line = _line(robot, person)
        # Where the gap between the two will be when they get there.
        ahead_m = math.dist(robot[:2], person[:2]) - rng.uniform(0.3, 0.5) + WALK_MPS * CROSSES_FROM_M / speed_mps
        middle = Pose(*line.to_map(ahead_m, 0), line.yaw + side * math.radians(rng.uniform(60, 120)))
        steps_m = np.arange(-CROSSES_FROM_M, CROSSES_FROM_M, speed_mps * TICK_S)
        way = np.array([middle.to_map(step_m, 0) for step_m in steps_m])
        is_clear = self._rig.world.costmap.static.at(way).min() > 0.2
        return [*(Pose(x, y, middle.yaw) for x, y in way.tolist()), AWAY] if is_clear else []


def _line(robot: Pose, person: Pose) -> Pose:
    return Pose(robot.x, robot.y, math.atan2(person.y - robot.y, person.x - robot.x))


def following(seed: int, body: str, duration_s: float = WALK_S, crossed: bool = False) -> Run:
    rng, rig = random.Random(seed), Rig(body=body, seed=seed)
    corners = [corner for loop in rng.sample(LOOPS, 4) for corner in (*loop, (1.5, 0.3))]
    route = [(x + rng.uniform(-0.15, 0.15), y + rng.uniform(-0.15, 0.15)) for x, y in corners]
    sim, scenario = rig.sim, rig.sim.scenario
    sim.put_robot(Pose(0, 0, rng.uniform(-1, 1)))
    scenario.person_mps = WALK_MPS
    scenario.put_person(1.0, 0.2, wait_s=1.5, route=route)
    rig.wait(0.3)
    ticket, ends_s, crosser, astray_s = rig.send("follow_person"), sim.time_s + duration_s, Crosser(rig, rng), 0.0
    while not (ticket.outcomes or sim.time_s > ends_s or astray_s > ASTRAY_S):
        if crossed:
            crosser.step()
        rig.step()
        assert scenario.person
        astray_s = astray_s + TICK_S if _goes_after(rig, scenario.family.get(CROSSER, AWAY), scenario.person) else 0.0
    assert scenario.person
    faults = {
        WENT_AFTER_ANOTHER: astray_s > ASTRAY_S,
        "bump": sim.truth()["bumps"],
        ticket.reason.value if ticket.reason else "": ticket.reason,
        "fell behind": math.dist(scenario.person[:2], sim.pose()[:2]) > KEPT_UP_M,
    }
    return Run(next((fault for fault, happened in faults.items() if happened), ""), crosser.crossings)


def _goes_after(rig: Rig, other: Pose, person: Pose) -> bool:
    """Whether it turns or drives toward the other person, once they are well apart from its own."""
    pose, velocity = rig.sim.pose(), rig.sim.odometry().velocity
    other_rad, person_rad = (abs(math.atan2(*pose.to_local(*one[:2])[::-1])) for one in (other, person))
    is_leaving = math.dist(person[:2], other[:2]) > APART_M and math.dist(pose[:2], other[:2]) < KEPT_UP_M
    return is_leaving and math.hypot(velocity.vx, velocity.wz) > 0.1 and other_rad < 0.4 and person_rad > 0.7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--bodies", nargs="+", default=["legs", "wheels"])
    parser.add_argument("--crossed", nargs="+", default=["no", "yes"], choices=["no", "yes"], help="by a second person")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print("| body | crossings | kept up | said that it lost them | went after another | faults |")
    print("|---|---|---|---|---|---|")
    for crossed, body in itertools.product(arguments.crossed, arguments.bodies):
        runs = {seed: following(seed, body, crossed=crossed == "yes") for seed in seeds}
        counts = Counter(run.fault for run in runs.values())
        faults = "; ".join(f"seed {seed}: {run.fault}" for seed, run in runs.items() if run.fault)
        print(
            f"| {body} | {sum(run.crossings for run in runs.values())} | {counts['']} of {len(seeds)} "
            f"| {counts[Reason.LOST_PERSON.value]} | {counts[WENT_AFTER_ANOTHER]} | {faults} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
