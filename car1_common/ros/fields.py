"""The fields of any ROS message, by dotted paths such as `points.0.positions`. It imports no ROS until it is used."""

import importlib
import math
import re
from typing import Any

from car1_common.yaml_files import shown

MAX_INDEX = 255
MAX_LISTED = 64  # a longer array, such as an image's, is left out of a message's values
FLOATS = {"float": 3.4e38, "double": 1.7e308}  # and the most that each holds
TIMES = ("builtin_interfaces/Duration", "builtin_interfaces/Time")  # these also take seconds


class FieldError(ValueError):
    """A path or a value that does not fit the message."""


def kind_of(message_type: Any) -> str:
    """As ROS writes a field's type: `geometry_msgs/Pose`."""
    return f"{message_type.__module__.partition('.')[0]}/{message_type.__name__}"


def kind_at(message: Any, path: str) -> str:
    """Raises FieldError if there is no such field."""
    kind = kind_of(type(message))
    for name in filter(None, path.split(".")):
        if array := _array(kind):
            _index(name, array[1])
            kind = array[0]
        else:
            message = _blank(kind) if kind != kind_of(type(message)) else message
            kind = _field_kind(message, name)
    return kind


def is_integer(kind: str) -> bool:
    return bool(re.fullmatch(r"u?int\d+|octet|char", kind))


def is_text(kind: str) -> bool:
    return kind.startswith(("string", "wstring")) and not _array(kind)


def put(message: Any, path: str, value: Any) -> None:
    """Sets a field from plain data, and lengthens arrays on the way. A mapping sets only the fields that it names."""
    _assigned(kind_of(type(message)), message, path.split(".") if path else [], value)


def _array(kind: str) -> tuple[str, int | None, bool] | None:
    """The kind of its items, the most that it holds, and whether it always holds that many."""
    if fixed := re.fullmatch(r"(.+)\[(\d+)\]", kind):
        return fixed[1], int(fixed[2]), True
    found = re.fullmatch(r"sequence<(.+?)(?:, (\d+))?>", kind)
    return found and (found[1], int(found[2]) if found[2] else None, False)


def _index(name: str, size: int | None) -> int:
    last = MAX_INDEX if size is None else size - 1
    if not (re.fullmatch("[0-9]{1,3}", name) and int(name) <= last):
        raise FieldError(f"it is an array, so a number from 0 to {last} belongs in place of '{name}'")
    return int(name)


def _field_kind(message: Any, name: str) -> str:
    known: dict[str, str] = getattr(message, "get_fields_and_field_types", dict)()
    if name not in known:
        raise FieldError(f"it has no field '{name}'. Fields in place of '{name}': {', '.join(known) or 'none'}")
    return known[name]


def _blank(kind: str) -> Any:
    if "/" in kind:
        package, _, name = kind.partition("/")
        return getattr(importlib.import_module(f"{package}.msg"), name)()
    return _scalar(kind, False if kind == "boolean" else "" if is_text(kind) else 0)


def _assigned(kind: str, now: Any, path: list[str], value: Any) -> Any:
    if array := _array(kind):
        item_kind, size, is_fixed = array
        if not path:
            if not isinstance(value, list):
                raise FieldError(f"it takes a list, not {shown(value)}. For one item, add .0 to the path")
            if size is not None and (len(value) > size or (is_fixed and len(value) < size)):
                raise FieldError(f"it holds {size} items, not {len(value)}")
            return [_assigned(item_kind, _blank(item_kind), [], item) for item in value]
        items, index = _as_list(now), _index(path[0], size)
        items += [_blank(item_kind) for _ in range(index + 1 - len(items))]
        items[index] = _assigned(item_kind, items[index], path[1:], value)
        return items
    if path:
        setattr(now, path[0], _assigned(_field_kind(now, path[0]), getattr(now, path[0]), path[1:], value))
        return now
    if "/" not in kind:
        return _scalar(kind, value)
    if kind in TIMES and type(value) in (int, float):
        value = dict(zip(("sec", "nanosec"), divmod(round(value * 1e9), 10**9), strict=True))
    if not isinstance(value, dict):
        raise FieldError(f"it takes the fields of a {kind}, not {shown(value)}")
    for inner, item in value.items():
        _assigned(kind, now, inner.split("."), item)
    return now


def _as_list(array: Any) -> list[Any]:
    return array.tolist() if hasattr(array, "tolist") else list(array)


def _scalar(kind: str, value: Any) -> Any:
    """Jazzy checks nothing, and would send 300 in a uint8 as 44."""
    if kind == "boolean":
        if not isinstance(value, bool):
            raise FieldError(f"it takes true or false, not {shown(value)}")
        return value
    if is_text(kind):
        if not isinstance(value, str):
            raise FieldError(f"it takes a str, not {shown(value)}. Put quotes round it")
        if (bound := re.search(r"\d+", kind)) and len(value.encode()) > int(bound[0]):
            raise FieldError(f"it holds {bound[0]} bytes of text at most")
        return value
    if type(value) not in (int, float):
        raise FieldError(f"it takes a number, not {shown(value)}")
    if not is_integer(kind):
        if not abs(value) <= FLOATS.get(kind, math.inf):
            raise FieldError(f"{value:g} is too large for a {kind}")
        return float(value)
    bits = int(re.sub(r"\D", "", kind) or 8)
    least = -(2 ** (bits - 1)) if kind.startswith("int") else 0
    if not least <= value < least + 2**bits or value % 1:
        raise FieldError(f"it takes a whole number from {least} to {least + 2**bits - 1}, not {value:g}")
    return bytes([int(value)]) if kind == "octet" else int(value)


def value_at(message: Any, path: str) -> Any:
    """As plain data; None if there is no such field, or an array is too short."""
    for name in path.split("."):
        if hasattr(message, "get_fields_and_field_types"):
            message = getattr(message, name) if name in message.get_fields_and_field_types() else None
        elif isinstance(message, dict):
            message = message.get(name)
        else:
            is_there = name.isdecimal() and hasattr(message, "__len__") and int(name) < len(message)
            message = message[int(name)] if is_there else None
    return as_data(message)


def as_data(value: Any) -> Any:
    """A message or a field as JSON holds it. A number that is not finite becomes None."""
    if hasattr(value, "get_fields_and_field_types"):
        fields = {name: getattr(value, name) for name in value.get_fields_and_field_types()}
        return {name: as_data(one) for name, one in fields.items() if not _is_long(one)}
    if isinstance(value, bytes):
        return value[0]
    if value is None or isinstance(value, str | bool | int | dict):
        return value
    if hasattr(value, "__len__"):
        return None if _is_long(value) else [as_data(item) for item in _as_list(value)]
    number = value.item() if hasattr(value, "item") else value
    if not math.isfinite(number):
        return None
    return float(f"{number:.7g}") if isinstance(number, float) and _is_single(number) else number


def _is_long(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str) and len(value) > MAX_LISTED


def _is_single(number: float) -> bool:
    """Whether it may have come as a float32, in which 28.1 is 28.100000381."""
    return math.frexp(number)[0] * 2**24 % 1 == 0 and abs(number) < 2**23
