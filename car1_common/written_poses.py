"""The ways in which people and ROS tools write one pose in YAML."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from car1_common.geometry import Pose, yaw_of
from car1_common.yaml_files import fold, shown

MAX_COORDINATE_M = 1e7  # UTM coordinates fit
MAX_YAW_RAD = 6.3  # a full turn, rounded up; anything more is probably in degrees
TOLERANCE = 0.1  # of a quaternion's length, and of what counts as upright

HOLDER = re.compile(r"((goal|target|nav)_)?(pose|position|pos|translation|point|location|xy|xyz|coord(inate)?s?)")
ROTATION = re.compile(r"orientation|rotation|quaternion|quat|rot|ori|rpy")
HEADING = re.compile(r"(yaw|theta|th|heading|angle|orientation|rotation|rz|a)(_?(?P<unit>deg|rad)(ree|ian)?s?)?")
COORDINATE = re.compile(r"(?:(?:position|pose|pos|p)[_.]?)?([xy])(?:_m)?")
QUATERNION_PART = re.compile(rf"(?:{ROTATION.pattern}|q|o)[_.]?([xyzw])")
FRAME = re.compile(r"((global|goal|target|reference|pose|waypoints?)_)?frame(_?id)?")
UNIT = re.compile(r"(.*_)?units?")
MAP_FRAME = re.compile(r"(.*/)?(map|world)|")
SI_UNIT = re.compile(r"m|met(er|re)s?|rad(ians?)?")
FORMS = "Write [x, y], [x, y, yaw] or {x: 1, y: 2, yaw_deg: 90}"


class UnclearPose(Exception):
    """The message says what is wrong or ambiguous."""


def is_pose(value: object) -> bool:
    """Whether `value` is meant as a pose, even a faulty one."""
    if isinstance(value, dict):
        return any(
            (COORDINATE.fullmatch(key) and not isinstance(item, dict | list))
            or (HOLDER.fullmatch(key) and is_pose(item))
            for key, item in _folded(value).items()
        )
    if isinstance(value, list):
        is_pair = [len(item) if isinstance(item, list) else 0 for item in value] == [3, 4]
        return is_pair or any(isinstance(item, str | int | float) and _starts_with_number(item) for item in value[:2])
    return isinstance(value, str) and sum(map(_starts_with_number, _split(value))) > 1


def holds_position(key: str, value: object) -> bool:
    return not ROTATION.fullmatch(key) and is_pose(value)


def writes_w_first(data: object) -> bool:
    """Whether a file's lists hold quaternions as w, x, y, z. Alone, [0, 0, 0, 1] could face either 0° or 180°."""
    votes = 0
    for first, second, third, _ in _quaternions_in(data):
        tilts = math.hypot(first, second), math.hypot(second, third)  # in ROS's order, and with w first
        if min(tilts) < TOLERANCE <= max(tilts) or min(tilts) == 0 < max(tilts):
            votes += 1 if tilts[1] < tilts[0] else -1
    return votes > 0 if votes else _is_from_rviz(data)


def _quaternions_in(data: object) -> Iterator[list[float]]:
    if isinstance(data, list) and len(data) in (4, 7) and not any(isinstance(item, dict | list) for item in data):
        with suppress(UnclearPose):
            if abs(math.hypot(*(numbers := _numbers(data)[-4:])) - 1) < TOLERANCE and len(numbers) == 4:
                yield numbers
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _quaternions_in(item)


def _is_from_rviz(data: object) -> bool:
    """Nav2's panel saves each under `waypoints` as a `pose` of x, y, z and an `orientation` of w, x, y, z."""
    waypoints = _folded(data).get("waypoints") if isinstance(data, dict) else None
    return isinstance(waypoints, dict) and all(
        isinstance(entry, dict) and {"pose", "orientation"} <= _folded(entry).keys() for entry in waypoints.values()
    )


def read_pose(value: Any, w_first: bool = False) -> Pose:
    if isinstance(value, dict):
        return _from_keys(_flattened(value), w_first)
    numbers = _numbers(value)
    if len(numbers) in (2, 3):
        return Pose(numbers[0], numbers[1], _radians(numbers[2]) if numbers[2:] else 0.0)
    if len(numbers) in (6, 7):
        return Pose(numbers[0], numbers[1], _yaw_from(numbers[3:], w_first))
    if len(numbers) == 4:
        raise UnclearPose(f"Four numbers could be x, y, z, yaw or x, y, qz, qw. {FORMS}")
    raise UnclearPose(f"{shown(value)} is not a pose. {FORMS}")


def check_convention(key: str, value: object) -> None:
    """Refuse a frame or a unit under which the numbers would mean another spot."""
    if not isinstance(value, str):
        return
    if FRAME.fullmatch(fold(key)) and not MAP_FRAME.fullmatch(fold(value)):
        raise UnclearPose(f"The frame is {shown(value)}, but places must be in the map frame")
    if UNIT.fullmatch(fold(key)) and not SI_UNIT.fullmatch(fold(value)):
        raise UnclearPose(f"The unit is {shown(value)}, but places must be in metres and radians (or use yaw_deg)")


def _folded(mapping: dict[str, Any]) -> dict[str, Any]:
    return {fold(key): value for key, value in mapping.items()}


def _split(text: str) -> list[str]:
    return re.findall(r"[^\s,;、()\[\]【】]+", fold(text))


def _starts_with_number(item: object) -> bool:
    return re.match(r"[-+−]?\.?(\d+(?![\w-])|\d+e|inf$|nan$)", fold(str(item))) is not None


def _number(value: object) -> float:
    try:
        number = float(fold(str(value)).replace("−", "-"))
    except ValueError:
        raise UnclearPose(f"Expected a number such as -1.5; found {shown(value)}") from None
    if not abs(number) <= MAX_COORDINATE_M:
        raise UnclearPose(f"{shown(value)} is not a number within ±{MAX_COORDINATE_M:,.0f}")
    return number


def _numbers(value: object) -> list[float]:
    if isinstance(value, list):
        return [number for item in value for number in _numbers(item)]
    return [_number(item) for item in (_split(value) if isinstance(value, str) else [value])]


def _radians(yaw: float) -> float:
    if abs(yaw) > MAX_YAW_RAD:
        raise UnclearPose(f"A heading of {yaw:g} is over a full turn in radians. If it is degrees, use the key yaw_deg")
    return yaw


def _yaw_from(rotation: Sequence[float], w_first: bool = False) -> float:
    """From roll, pitch and yaw, or from a quaternion. A robot stands upright, which mostly tells xyzw from wxyz."""
    if not any(rotation):  # a message whose orientation was never set
        return 0.0
    if len(rotation) == 3 and math.hypot(*rotation[:2]) < TOLERANCE:
        return _radians(rotation[2])
    if len(rotation) == 4 and abs(math.hypot(*rotation) - 1) < TOLERANCE:
        orders = [rotation, [*rotation[1:], rotation[0]]]
        for x, y, z, w in reversed(orders) if w_first else orders:
            if math.hypot(x, y) < TOLERANCE:
                return yaw_of(x, y, z, w)
    raise UnclearPose(f"{shown(list(rotation))} is no upright unit quaternion, nor a level roll, pitch, yaw. {FORMS}")


def _flattened(entry: dict[str, Any]) -> dict[str, Any]:
    """The keys of a Pose, a PoseStamped or a transform, on one level."""
    flat: dict[str, Any] = {}
    for written, value in entry.items():
        key, inner = fold(written), {fold(written): value}
        check_convention(key, value)
        if isinstance(value, dict) and ROTATION.fullmatch(key):
            inner = {f"q{part}" if part in set("xyzw") else part: item for part, item in _folded(value).items()}
        elif isinstance(value, dict) and (key == "header" or HOLDER.fullmatch(key)):
            inner = _flattened(value)
        elif match := COORDINATE.fullmatch(key):
            inner = {match[1]: value}
        elif match := QUATERNION_PART.fullmatch(key):
            inner = {f"q{match[1]}": value}
        if twice := inner.keys() & flat.keys() & {"x", "y", "qz", "qw", "yaw"}:
            raise UnclearPose(f"{min(twice)} is given twice")
        flat |= inner
    return flat


def _heading(flat: dict[str, Any], w_first: bool) -> float | None:
    found = []
    if "qw" in flat or "qz" in flat:
        found.append(_yaw_from([_number(flat.get(f"q{part}", 0)) for part in "xyzw"]))
    elif "w" in flat:  # x, y, z, w: the last two are half of a quaternion
        found.append(_yaw_from([0, 0, _number(flat.get("z", 0)), _number(flat["w"])]))
    for key, value in flat.items():
        if isinstance(value, list) and ROTATION.fullmatch(key):
            found.append(_yaw_from(_numbers(value), w_first))
        elif match := HEADING.fullmatch(key):
            found.append(math.radians(_number(value)) if match["unit"] == "deg" else _radians(_number(value)))
    if any(abs(math.remainder(yaw - found[0], math.tau)) > TOLERANCE for yaw in found):
        raise UnclearPose("It has two headings that disagree")
    return found[0] if found else None


def _from_keys(flat: dict[str, Any], w_first: bool) -> Pose:
    yaw = _heading(flat, w_first)
    holders = [key for key, value in flat.items() if HOLDER.fullmatch(key) and is_pose(value)]
    if len(holders) + ("x" in flat or "y" in flat) > 1:
        raise UnclearPose("It has more than one position")
    if not holders:
        if missing := {"x", "y"} - flat.keys():
            raise UnclearPose(f"It has no {min(missing)}")
        return Pose(_number(flat["x"]), _number(flat["y"]), yaw or 0.0)
    numbers = _numbers(flat[holders[0]])
    if len(numbers) == 3 and (yaw is not None or holders[0] in ("xyz", "translation")):
        numbers.pop()
    elif len(numbers) == 3 and numbers[2] and not holders[0].endswith("pose"):
        raise UnclearPose(f"The third number of {holders[0]} could be a height or a heading. Add `yaw:` beside it")
    pose = read_pose(numbers, w_first)
    return pose if yaw is None else pose._replace(yaw=yaw)
