"""Turning an intent into the ROS message that its skill's binding describes, and a result back into values."""

import importlib
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from car1_common.bindings import Binding
from car1_common.errors import Car1Error, EntryError
from car1_common.geometry import Pose
from car1_common.places import Place
from car1_common.ros.fields import FLOATS, TIMES, FieldError, as_data, is_integer, is_text, kind_at, put, value_at
from car1_common.skill_checks import blanks_in
from car1_common.skills import PERCENT, Skill, SlotValue
from car1_common.yaml_files import Keys
from car1_llm.turns import Intent

SUBMODULES = {"action": "action", "service": "srv", "topic": "msg"}
SWITCHES = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}
VERDICT_FIELDS = ("success", "reason", "error_code", "error_msg")  # a step's status and error tell of these
NOT_READINGS = ("header", "layout", *VERDICT_FIELDS)


class MissingInterface(Car1Error):
    """A binding's package is not installed."""


def interface_of(name: str, binding: Binding) -> Any:
    """Raises MissingInterface; or EntryError if the package is there and has no such type."""
    package, *written, type_name = binding.type.split("/")
    wanted, keys = SUBMODULES[binding.kind], ("skills", name, "binding", "type")
    if written and written != [wanted]:
        raise EntryError(keys, f"A {binding.kind} has a type such as {package}/{wanted}/{type_name}")
    try:
        importlib.import_module(package)
    except ImportError:
        raise MissingInterface(f"{binding.type} is not installed; install {package}, and source it") from None
    try:
        module = importlib.import_module(f"{package}.{wanted}")
    except ImportError:
        raise EntryError(keys, f"{package} has no types for a {binding.kind}") from None
    if not hasattr(module, type_name):
        known = ", ".join(one for one in dir(module) if one[0].isupper() and "_" not in one)
        raise EntryError(keys, f"{package} has no {wanted}/{type_name}. It has: {known}")
    return getattr(module, type_name)


class RequestBuilder:
    """Made once a skill. It raises EntryError if the binding does not fit its type."""

    def __init__(self, name: str, skill: Skill, binding: Binding) -> None:
        self._name, self._skill, self._binding = name, skill, binding
        self.interface = interface_of(name, binding)
        self._request_type = getattr(self.interface, "Goal", getattr(self.interface, "Request", self.interface))
        self._kinds: dict[str, str] = {}  # by path
        self._check_request()
        self._value_path = self._checked_value_path()

    def build(self, intent: Intent, places: Mapping[str, Place]) -> Any:
        """Raises Car1Error if a value does not fit its field."""
        request = self._request_type()
        try:
            for path, value in self._binding.constants.items():
                put(request, path, value)
            for slot, value in intent.slots.items():
                self._put_slot(request, slot, value, places.get(str(value), Place()).pose)
        except FieldError as error:
            raise Car1Error(f"{self._binding.name}: {error}") from None
        return request

    def covered(self, result: Any) -> dict[str, float]:
        """What a result says was done of each numeric slot, in a field named like the goal's."""
        return {
            slot: getattr(result, paths[0]) / self._scale(slot, paths[0])
            for slot, paths in self._binding.fields.items()
            if paths and isinstance(getattr(result, paths[0], None), float)
        }

    def values(self, result: Any) -> dict[str, Any]:
        """A result's fields, and what was done in the slots' own units. A question's reading is its `value`."""
        values = {name: value for name, value in as_data(result).items() if name not in VERDICT_FIELDS}
        values |= {slot: as_data(done) for slot, done in self.covered(result).items()}
        return values | ({"value": value_at(result, self._value_path)} if self._skill.read_only else {})

    def failure_in(self, result: Any) -> str | None:
        """The cause, if a result or response says that it failed. A question may have `success` for its value."""
        succeeded = getattr(result, "success", True) or self._value_path == "success"
        if succeeded and not getattr(result, "error_code", 0):
            return None
        causes = (getattr(result, name, "") for name in ("reason", "message", "error_msg", "error_string"))
        return str(next(filter(None, causes), "failed"))

    @contextmanager
    def _blaming(self, keys: Keys, what: str) -> Iterator[None]:
        try:
            yield
        except FieldError as error:
            raise EntryError(("skills", self._name, *keys), f"{what} of {self._binding.type}: {error}") from None

    def _check_request(self) -> None:
        """Tries every constant and choice, and each number's limits."""
        binding = self._binding
        for path, value in binding.constants.items():
            with self._blaming(("binding", "constants", path), f"'{path}'"):
                put(self._request_type(), path, value)
        for name in {**binding.fields, **binding.values}:
            slot, paths = self._skill.slots[name], binding.fields.get(name, ("",))
            limits = [limit for limit in (slot.min, slot.max) if limit is not None]
            blank: SlotValue = 0.0 if slot.type == "number" else ""
            tried: Iterable[SlotValue] = binding.values.get(name) or slot.choices or limits or (blank,)
            keys = ("binding", "values" if name in binding.values else "fields", name)
            with self._blaming(keys, f"'{', '.join(paths) or name}'"):
                self._kinds |= {path: kind_at(self._request_type(), path) for path in paths}
                for value in tried:
                    self._put_slot(self._request_type(), name, value, Pose(0, 0))

    def _checked_value_path(self) -> str:
        result = getattr(self.interface, "Result", getattr(self.interface, "Response", self.interface))()
        for language, template in self._skill.answer.items():
            for blank, _ in blanks_in(template, ()):
                if blank not in self._skill.slots and (blank != "value" or not self._skill.read_only):
                    with self._blaming(("answer", language), f"{{{blank}}}"):
                        kind_at(result, blank)
        if not self._skill.read_only:
            return ""
        fields = [name for name in result.get_fields_and_field_types() if name not in NOT_READINGS]
        # A `message` beside a value is only a comment on it.
        path = self._skill.reading.field or min(fields, key=lambda name: name == "message", default="")
        with self._blaming(("reading", "field"), f"'{path}'"):
            kind = kind_at(result, path)
            is_one_value = kind in (*FLOATS, "boolean") or is_integer(kind) or is_text(kind)
            if not is_one_value and (self._skill.reading.field or not self._skill.answer):
                raise FieldError(f"a {kind} is not one value. Name one, as in `reading: {{field: a.b}}`")
        return path

    def _put_slot(self, request: Any, slot: str, value: SlotValue, pose: Pose | None) -> None:
        mapped = self._binding.values.get(slot)
        if mapped is not None and value not in mapped:
            raise FieldError(f"its `values` have none for {value}")
        for path in self._binding.fields.get(slot, ("",) if mapped else ()):
            put(request, path, mapped[str(value)] if mapped else self._converted(slot, path, value, pose))

    def _converted(self, slot: str, path: str, value: SlotValue, pose: Pose | None) -> Any:
        kind, slot_type = self._kinds[path], self._skill.slots[slot].type
        if slot_type == "number" and (kind in (*FLOATS, *TIMES) or is_integer(kind)):
            number = float(value) * self._scale(slot, path)
            return round(number) if is_integer(kind) and math.isfinite(number) else number
        if slot_type != "number" and is_text(kind):
            return value
        if slot_type == "choice" and kind == "boolean" and str(value).lower() in SWITCHES:
            return SWITCHES[str(value).lower()]
        if slot_type == "choice" and kind != "boolean" and str(value).replace(".", "", 1).lstrip("-").isdecimal():
            return float(value)
        if slot_type == "place" and kind in ("geometry_msgs/Pose", "geometry_msgs/PoseStamped"):
            if not pose:
                raise FieldError(f"the pose of {value} is not known")
            turn = {"z": math.sin(pose.yaw / 2), "w": math.cos(pose.yaw / 2)}
            fields = {"position": {"x": float(pose.x), "y": float(pose.y)}, "orientation": turn}
            return {"pose": fields} if kind.endswith("Stamped") else fields
        hint = f"Say what to send for '{value}', under `values`" if slot_type == "choice" else ""
        hint = "For one item of it, add .0 to the path" if kind.endswith((">", "]")) else hint
        raise FieldError(f"a {kind} cannot carry the {slot_type} in '{slot}'. {hint}".strip())

    def _scale(self, slot: str, path: str) -> float:
        """ROS counts in radians and in fractions of one, unless a field is an integer or its name says otherwise."""
        if slot in self._binding.scale:
            return self._binding.scale[slot]
        unit = self._skill.slots[slot].unit or ""
        is_converted = self._kinds[path] in FLOATS and unit not in path
        return {"deg": math.radians(1), PERCENT: 0.01}.get(unit, 1.0) if is_converted else 1.0
