"""Conditions on a reading: its name with `compare` and `value`, or with a `state`."""

import operator
import re
from collections.abc import Mapping
from typing import Any

from car1_common.skills import Skill, Skills, Slot

COMPARISONS = {
    "above": operator.gt,
    "below": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
    "equal": operator.eq,
}
CONDITION_SLOTS = {
    "reading": Slot(type="text"),
    "compare": Slot(type="choice", choices=tuple(COMPARISONS)),
    "value": Slot(type="number"),
    "state": Slot(type="text"),
}
CONDITION_FORMS = ({"reading", "compare", "value"}, {"reading", "state"})
SWITCH_STATES = ("on", "off")  # of a reading that is true or false, and declares no states
USUAL_UNITS = {"temperature": "celsius", "humidity": "percent"}  # what people mean, if a reading declares none
REARM_FRACTION = 0.02  # a sensor's value wavers

Value = float | bool | str


def plain_name(name: str) -> str:
    """`get_room_temperature` as "room temperature"."""
    return re.sub("^(get|read|check|measure)_", "", name).replace("_", " ")


def quantity_of(name: str, skills: Skills) -> str:
    """The last word of a reading's name, such as temperature, unless another reading has as good a claim to it."""
    word = plain_name(name).rpartition(" ")[2]
    rivals = [other for other in skills.readings() if other != name and plain_name(other).rpartition(" ")[2] == word]
    return word if plain_name(name) == word or not rivals else plain_name(name)


def states_of(skill: Skill) -> tuple[str, ...]:
    return tuple(skill.reading.states) or SWITCH_STATES


def holds_for(condition: Mapping[str, Any], value: Value | None) -> bool | None:
    """None if the value is missing, or of another kind than the condition asks about."""
    if "state" in condition:
        state = SWITCH_STATES[not value] if isinstance(value, bool) else value
        return state == condition["state"] if isinstance(state, str) else None
    if (number := number_in(value)) is None:
        return None
    return bool(COMPARISONS[condition["compare"]](number, condition["value"]))


def is_clearly_over(condition: Mapping[str, Any], value: Value | None) -> bool:
    """Whether a rule that has fired may fire again."""
    if "state" in condition or (number := number_in(value)) is None:
        return holds_for(condition, value) is False
    is_near = abs(number - condition["value"]) <= REARM_FRACTION * abs(condition["value"])
    return not (is_near or holds_for(condition, value))


def number_in(value: Value | None) -> float | None:
    """A text counts if it has just one number, as "23.5 C" has. A digit in a word, as in DHT22, is none."""
    if isinstance(value, str):
        numbers = re.findall(r"(?<![A-Za-z\d.])[-+]?\d+(?:\.\d+)?", value.replace("\u2212", "-"))
        return float(numbers[0]) if len(numbers) == 1 else None
    return None if value is None or isinstance(value, bool) else float(value)
