"""How long a path takes to plan: across the flat, and across a 100 m by 100 m building at 5 cm."""

import argparse
import itertools
import time

import numpy as np

from car1_common.bindings import RobotProfile
from car1_common.catalog import load_catalog
from car1_common.sensors import Grid
from car1_common.settings import Settings
from robot_skills.body import Body
from robot_skills.costmap import Costmap
from robot_skills.planner import length_m, plan
from sim_bridge.home import load_home

Point = tuple[float, float]


def building(side_m: int, seed: int) -> Grid:
    """Rooms of 5 m by 5 m. Four walls in five have a 1 m door, somewhere along them."""
    rng, room, door = np.random.default_rng(seed), 100, 20
    occupied = np.zeros((side_m * 20, side_m * 20), bool)
    for walls in (occupied, occupied.T):
        for line, start in itertools.product(range(0, len(walls), room), repeat=2):
            walls[line : line + 2, start : start + room] = True
            if line and rng.random() < 0.8:
                gap = start + rng.integers(10, room - door - 10)
                walls[line : line + 2, gap : gap + door] = False
    return Grid(occupied, 0.05, (0.0, 0.0))


def row(title: str, grid: Grid, journeys: list[tuple[Point, Point]], repeats: int) -> str:
    started_s = time.perf_counter()
    costmap = Costmap(grid, Body(RobotProfile()))
    load_ms, times_ms, lengths_m = 1000 * (time.perf_counter() - started_s), [], []
    for start, goal in journeys * repeats:
        started_s = time.perf_counter()
        path = plan(costmap.current(), start, goal, costmap.passing_m)
        times_ms.append(1000 * (time.perf_counter() - started_s))
        assert path is not None, f"no path from {start} to {goal}"
        lengths_m.append(length_m(path))
    median_ms, p95_ms = np.percentile(times_ms, (50, 95))
    return f"| {title} | {np.median(lengths_m):.0f} m | {median_ms:.1f} ms | {p95_ms:.1f} ms | {load_ms:.0f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    catalog = load_catalog(Settings())
    spots = [place.pose[:2] for place in catalog.places.values() if place.pose]
    across = [
        (start, goal) for start, goal in itertools.permutations(spots, 2) if np.hypot(*np.subtract(start, goal)) > 7
    ]
    corners = [((2.5, 2.5), (97.5, 97.5)), ((97.5, 2.5), (2.5, 97.5)), ((2.5, 52.5), (97.5, 47.5))]
    print("| map | median path | median plan | p95 | loading the map, once |\n|---|---|---|---|---|")
    print(row("the flat, places over 7 m apart", load_home(catalog, Settings()).grid, across, args.repeats))
    print(row("100 m by 100 m, 400 rooms", building(100, seed=1), corners, args.repeats))


if __name__ == "__main__":
    main()
