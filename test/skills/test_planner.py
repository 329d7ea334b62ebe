import numpy as np
import pytest

from bench.planner import building
from car1_common.sensors import Grid
from robot_skills.clearance import Clearance
from robot_skills.planner import SPACING_M, length_m, plan

LEAST_M = 0.28


def two_rooms(door_m):
    """6 m by 4 m, with a wall at x = 3 whose door is centred on y = 3."""
    occupied = np.zeros((80, 120), bool)
    occupied[:, 59:61] = True
    occupied[60 - round(door_m * 10) : 60 + round(door_m * 10), 59:61] = False
    return Clearance.of(Grid(occupied, 0.05, (0, 0)))


def test_an_open_floor_is_crossed_in_a_straight_line():
    path = plan(two_rooms(1.0), (0.8, 0.8), (2.2, 3.1), LEAST_M)
    assert length_m(path) == pytest.approx(np.hypot(1.4, 2.3), abs=0.02)


@pytest.mark.parametrize("door_m", [0.7, 0.9, 1.1])
def test_a_door_is_taken_through_its_middle(door_m):
    clearance = two_rooms(door_m)
    path = plan(clearance, (2.2, 1), (3.8, 1), LEAST_M)
    assert clearance.at(path).min() > door_m / 2 - 0.08


@pytest.mark.parametrize("goal", [(5, 1), (-3, 1), (1e3, 1e3)])
def test_no_path_leads_through_a_narrow_gap_or_off_the_map(goal):
    assert plan(two_rooms(0.4), (1, 1), goal, LEAST_M) is None


def test_a_new_obstacle_is_gone_round_and_closes_a_door():
    clearance = two_rooms(1.0)
    path = plan(clearance.with_obstacles(np.array([[1.5, 2.0]])), (1.5, 0.8), (1.5, 3.2), LEAST_M)
    assert np.linalg.norm(path - (1.5, 2.0), axis=1).min() > 0.45
    assert plan(clearance.with_obstacles(np.array([[3.0, 3.0]])), (1, 1), (5, 1), LEAST_M) is None


@pytest.mark.parametrize("seed", range(4))
def test_paths_join_their_ends_smoothly_and_keep_their_distance(seed):
    clearance, rng = Clearance.of(building(20, seed)), np.random.default_rng(seed)
    spots = rng.uniform(0, 20, (40, 2))
    spots = spots[clearance.at(spots) > 0.5][:12]
    paths = [
        (start, goal, plan(clearance, tuple(start), tuple(goal), LEAST_M)) for start, goal in spots.reshape(-1, 2, 2)
    ]
    paths = [found for found in paths if found[2] is not None]
    assert len(paths) >= 4
    for start, goal, path in paths:
        steps = np.diff(path, axis=0)
        assert path[[0, -1]] == pytest.approx(np.array([start, goal]))
        assert np.linalg.norm(steps, axis=1) == pytest.approx(SPACING_M, abs=0.01)
        assert clearance.at(path).min() > 0.38
        assert np.abs(np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0])))).max() < 0.3
