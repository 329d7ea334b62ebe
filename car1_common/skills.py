"""What a skills file declares about each skill and each kind of object."""

from typing import Literal

from car1_common.bindings import Binding
from car1_common.yaml_files import Section

SlotValue = str | float


class Slot(Section):
    type: Literal["place", "object", "color", "number", "choice", "text"]
    required: bool = False
    choices: tuple[str, ...] = ()
    unit: Literal["m", "deg", "s", "m/s"] | None = None
    min: float | None = None
    max: float | None = None
    over_max: Literal["refuse", "lower"] = "refuse"
    default: SlotValue | None = None


class Step(Section):
    """One part of a skill that is made of other skills."""

    skill: str
    slots: dict[str, str] = {}  # the step's slot: the whole skill's slot that fills it


class Skill(Section):
    description: str
    read_only: bool = False
    slots: dict[str, Slot] = {}
    one_of: tuple[tuple[str, ...], ...] = ()  # groups of slots that exclude each other
    say: dict[str, tuple[str, ...]] = {}  # phrasings, by language
    needs: tuple[Literal["upright", "empty_gripper", "holding", "object", "path", "battery"], ...] = ()
    effects: tuple[Literal["holding", "empty_gripper", "upright"], ...] = ()
    binding: Binding | None = None
    steps: tuple[Step, ...] = ()


class ObjectKind(Section):
    names: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # needs that it meets, such as drink
