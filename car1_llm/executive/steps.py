"""How a step can end, and what is left of one that was cut short."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from car1_common.skills import Skill, Skills
from car1_llm.plans import Plan, leaves_now
from car1_llm.turns import STOP, Intent

Status = Literal["succeeded", "aborted", "canceled", "rejected"]


class CannotStart(Exception):
    def __init__(self, reason: str) -> None:
        """`reason` is the end of a `reason_` reply's key."""
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class StepOutcome:
    status: Status
    error: str = ""
    covered: Mapping[str, float] = field(default_factory=dict)  # how much of each numeric slot was done
    remark: str = ""  # the reason that came with a success
    figures: Mapping[str, float] = field(default_factory=dict)  # for the wording of the remark
    values: Mapping[str, Any] = field(default_factory=dict)  # for programs, as JSON
    message: str = ""  # a server's or a function's own words


def rest_of(step: Intent, covered: Mapping[str, float], skill: Skill) -> Intent | None:
    """What is left of an interrupted step, or None if nothing worth doing is."""
    slots = dict(step.slots)
    for name in covered.keys() & slots.keys():
        asked = float(slots[name])
        left = abs(asked) - abs(covered[name])
        if left <= max(skill.slots[name].min or 0.0, 0.0):
            return None
        slots[name] = round(left if asked > 0 else -left, 3)
    return replace(step, slots=slots)


def acts(step: Intent, skills: Skills) -> bool:
    return skills.acts(step.name) and step != STOP


def outputs_of(plan: Plan, skills: Skills) -> set[str]:
    """The skills that it acts through, and their topics, services and actions."""
    names = (leaf.name for leaf in leaves_now(plan) if acts(leaf, skills))
    return {one for name in names for one in (name, *(binding.name for binding in skills.bindings(name)))}
