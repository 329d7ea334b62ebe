"""The requests of bench.peers, and what the simulator's ground truth says of each."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from bench.tasks import OBJECT_WITHIN_M
from car1_common.flat import Flat

Truth = dict[str, Any]
Step = dict[str, Any]

REQUESTS = Path(__file__).with_name("peer_requests.yaml")
VERDICTS = DONE, PART, NOTHING, WRONG = "done", "part done", "not done, stood still", "wrong motion"
POSE_WITHIN_M, POSE_WITHIN_DEG = 0.15, 10
PLACE_WITHIN_M = 0.5
BESIDE_OBJECT_M = 2.0
OBJECT_MOVED_M = 0.1


class Request(NamedTuple):
    group: str
    text: str
    steps: list[Step]


def read_requests(path: Path = REQUESTS) -> list[Request]:
    groups = yaml.safe_load(path.read_text())
    return [Request(group, entry["text"], entry["steps"]) for group, entries in groups.items() for entry in entries]


def verdict(steps: Sequence[Step], trace: Sequence[Truth], flat: Flat) -> str:
    """Done if the trace passes through the steps in order and ends on the last. A detour on the way is not noticed."""
    start, end = trace[0], trace[-1]
    named = {_object_of(step) for step in steps}
    moved = {name for name, at in end["objects"].items() if math.dist(at, start["objects"][name]) > OBJECT_MOVED_M}
    if moved - named:
        return WRONG
    pose = start["pose"]
    if not moved and all(_at_pose(truth, pose["x"], pose["y"], math.degrees(pose["yaw"])) for truth in trace):
        return NOTHING if steps else DONE
    reached = 0
    for truth in trace:
        if reached < len(steps) and _shows(steps[reached], truth, flat):
            reached += 1
    if reached and _shows(steps[reached - 1], end, flat):
        return DONE if reached == len(steps) else PART
    return PART if reached < len(steps) and _is_begun(steps[reached], end, flat) else WRONG


def _shows(step: Step, truth: Truth, flat: Flat) -> bool:
    match step:
        case {"pose": pose}:
            return _at_pose(truth, *pose)
        case {"at": place}:
            return math.dist(_position(truth), flat.places[place].pose[:2]) <= PLACE_WITHIN_M
        case {"hold": name}:
            return truth["holding"] == name
        case {"deliver": [name, place]}:
            at = truth["objects"][name][:2]
            surfaces = [piece for piece in flat.furniture.values() if piece.surface_of == place]
            is_near = math.dist(at, flat.places[place].pose[:2]) <= OBJECT_WITHIN_M
            return not truth["holding"] and is_near and (not surfaces or flat.furniture_at(*at) in surfaces)
    raise ValueError(f"Unknown step {step}.")


def _is_begun(step: Step, end: Truth, flat: Flat) -> bool:
    """To end beside the right object, or where it should go, is no wrong motion."""
    if not (name := _object_of(step)):
        return False
    is_beside = math.dist(_position(end), end["objects"][name][:2]) <= BESIDE_OBJECT_M
    was_put_elsewhere = not end["holding"] and math.dist(end["objects"][name][:2], flat.objects[name].at[:2]) > 0.3
    at_destination = "deliver" in step and _shows({"at": step["deliver"][1]}, end, flat)
    return at_destination or (is_beside and not was_put_elsewhere)


def _object_of(step: Step) -> str | None:
    return step["deliver"][0] if "deliver" in step else step.get("hold")


def _position(truth: Truth) -> tuple[float, float]:
    return truth["pose"]["x"], truth["pose"]["y"]


def _at_pose(truth: Truth, x: float, y: float, yaw_deg: float) -> bool:
    turned_deg = math.remainder(math.degrees(truth["pose"]["yaw"]) - yaw_deg, 360)
    return math.dist(_position(truth), (x, y)) <= POSE_WITHIN_M and abs(turned_deg) <= POSE_WITHIN_DEG
