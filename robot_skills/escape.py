"""Getting out of a spot that is too tight to turn in, by moves that the lidar shows to be free."""

import numpy as np

from car1_common.frames import Points, to_local
from car1_common.geometry import Pose, Velocity
from robot_skills.costmap import distances_m
from robot_skills.footprint import CREEPING_MARGIN_M, HELD_M
from robot_skills.servo import nudge
from robot_skills.skill import Steps
from robot_skills.world import WorldModel

_MOST_MOVES = 6
_LONGEST_M = 0.5
_WORTH_M = 0.005  # of clearance gained
_COST_PER_M = 0.03  # in clearance, so that of two moves that gain alike the shorter wins
_AHEAD, _ASIDE = [Velocity(1), Velocity(-1)], [Velocity(0, 1), Velocity(0, -1)]


def make_room(world: WorldModel) -> Steps[None]:
    """Each move is a turn, as far as there is room for one, and then a straight line."""
    for _ in range(_MOST_MOVES):
        if (move := _best_move(world)) is None:
            return
        turn_rad, direction, distance_m = move
        yield from nudge(world.body, Velocity(0, 0, np.sign(turn_rad)), abs(turn_rad), CREEPING_MARGIN_M, "blocked")
        yield from nudge(world.body, direction, distance_m, CREEPING_MARGIN_M, "blocked")


def _best_move(world: WorldModel) -> tuple[float, Velocity, float] | None:
    body, costmap, footprint = world.body, world.costmap, world.body.footprint

    def clearance_m(points: Points) -> Points:
        return np.minimum(costmap.clearance_m(points), distances_m(points, body.low_things))

    here_m, enough_m = clearance_m(np.array([body.pose[:2]]))[0], costmap.turning_m + 0.04
    if here_m >= costmap.turning_m:
        return None
    right_rad, left_rad = (
        max(min(body.room_m(Velocity(0, 0, side), CREEPING_MARGIN_M), _LONGEST_M) - HELD_M, 0) / footprint.radius_m
        for side in (-1, 1)
    )
    moves, ends = [], []
    for turn_rad in {0.0, *np.linspace(-right_rad, left_rad, 7).tolist()}:
        turned = Pose(*body.pose[:2], body.pose.yaw + turn_rad)
        hits = to_local(turned, np.vstack([body.hits, body.low_things]))
        for direction in _AHEAD + _ASIDE * body.robot.sideways:
            room_m = min(footprint.room_m(hits, direction, CREEPING_MARGIN_M), _LONGEST_M)
            for distance_m in (room_m / 4, room_m / 2, room_m):
                moves.append((turn_rad, direction, distance_m))
                ends.append(turned.to_map(direction.vx * distance_m, direction.vy * distance_m))
    gains_m = np.minimum(clearance_m(np.array(ends)), enough_m) - here_m
    efforts_m = np.array([abs(turn_rad) * footprint.radius_m + distance_m for turn_rad, _, distance_m in moves])
    worth_m = np.where(gains_m > _WORTH_M, gains_m - _COST_PER_M * efforts_m, -np.inf)
    return moves[int(np.argmax(worth_m))] if gains_m.max() > _WORTH_M else None
