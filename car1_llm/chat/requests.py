"""Turning an intent into the ROS message that its skill's binding describes, and a result back into an outcome."""

import importlib
import math
from collections.abc import Mapping
from functools import reduce
from typing import Any

from geometry_msgs.msg import Pose, PoseStamped

from car1_common.bindings import Binding
from car1_common.errors import Car1Error, ConfigError
from car1_common.places import Place
from car1_common.ros.messages import pose_message
from car1_common.skills import Skill
from car1_llm.turns import Intent

SUBMODULES = {"action": "action", "service": "srv", "topic": "msg"}


class MissingInterface(Car1Error):
    """A binding's type is not installed."""


def interface_of(binding: Binding) -> Any:
    package, *_, name = binding.type.split("/")
    try:
        return getattr(importlib.import_module(f"{package}.{SUBMODULES[binding.kind]}"), name)
    except (ImportError, AttributeError):
        raise MissingInterface(f"{binding.type} is not installed; install {package}, and source it") from None


class RequestBuilder:
    """Made once a skill. It raises ConfigError if the binding names a field that the type lacks."""

    def __init__(self, name: str, skill: Skill, binding: Binding) -> None:
        self._name, self._skill, self._binding = name, skill, binding
        self.interface = interface_of(binding)
        self._request_type = getattr(self.interface, "Goal", getattr(self.interface, "Request", self.interface))
        blank = self._with_constants()
        for slot, path in binding.fields.items():
            field, slot_type = getattr(*self._locate(blank, path)), skill.slots[slot].type
            kinds = {"number": (float, int), "place": (str, Pose, PoseStamped)}.get(slot_type, (str,))
            if not isinstance(field, kinds):
                raise ConfigError(f"skills.{name}.binding: '{path}' cannot carry the {slot_type} in '{slot}'.")

    def build(self, intent: Intent, places: Mapping[str, Place]) -> Any:
        request = self._with_constants()
        for slot in intent.slots.keys() & self._binding.fields.keys():
            value, path = intent.slots[slot], self._binding.fields[slot]
            parent, leaf = self._locate(request, path)
            field = getattr(parent, leaf)
            if isinstance(field, PoseStamped):
                parent, leaf, field = field, "pose", field.pose
            if isinstance(field, Pose):
                pose = places[str(value)].pose
                assert pose, "the validator asks for a place that has no pose"
                setattr(parent, leaf, pose_message(pose))
            elif isinstance(field, str):
                setattr(parent, leaf, value)
            else:
                number = float(value) * self._scale(slot)
                setattr(parent, leaf, number if isinstance(field, float) else round(number))
        return request

    def covered(self, result: Any) -> dict[str, float]:
        """What a result says was done of each numeric slot, in a field named like the goal's."""
        return {
            slot: getattr(result, path) / self._scale(slot)
            for slot, path in self._binding.fields.items()
            if isinstance(getattr(result, path, None), float)
        }

    def _scale(self, slot: str) -> float:
        """ROS counts angles in radians, so degrees are converted unless the field's name says degrees."""
        in_radians = self._skill.slots[slot].unit == "deg" and "deg" not in self._binding.fields[slot]
        return math.radians(1) if in_radians else 1.0

    def _with_constants(self) -> Any:
        request = self._request_type()
        for path, value in self._binding.constants.items():
            parent, leaf = self._locate(request, path)
            kind = type(getattr(parent, leaf))
            if kind is float and type(value) is int:
                value = float(value)
            if type(value) is not kind:
                raise ConfigError(f"skills.{self._name}.binding: '{path}' takes a {kind.__name__}, not {value!r}.")
            setattr(parent, leaf, value)
        return request

    def _locate(self, request: Any, path: str) -> tuple[Any, str]:
        """The message that holds a dotted path's last field, and that field's name."""

        def child(message: Any, name: str) -> Any:
            known: dict[str, str] = getattr(message, "get_fields_and_field_types", dict)()
            if name not in known:
                raise ConfigError(
                    f"skills.{self._name}.binding: {self._binding.type} has no field '{path}'. "
                    f"Fields in place of '{name}': {', '.join(known) or 'none'}."
                )
            return getattr(message, name)

        *parents, leaf = path.split(".")
        parent = reduce(child, parents, request)
        child(parent, leaf)
        return parent, leaf


def failure_in(result: Any) -> str | None:
    """The cause, if a result or response says that it failed."""
    if getattr(result, "success", True) and not getattr(result, "error_code", 0):
        return None
    return next(filter(None, (getattr(result, name, "") for name in ("reason", "message", "error_msg"))), "failed")
