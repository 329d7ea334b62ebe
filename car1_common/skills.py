"""What a skills file declares about each skill and each kind of object."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from car1_common.bindings import Binding
from car1_common.yaml_files import Names, Section

SlotValue = str | float
Lines = Annotated[tuple[str, ...], BeforeValidator(lambda lines: [lines] if isinstance(lines, str) else lines)]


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
    slots: dict[str, str] = Field(default_factory=dict)  # the step's slot: the whole skill's slot that fills it


class Skill(Section):
    description: str
    read_only: bool = False
    slots: dict[str, Slot] = Field(default_factory=dict)
    one_of: tuple[tuple[str, ...], ...] = ()  # groups of slots that exclude each other
    say: dict[str, Lines] = Field(default_factory=dict)  # phrasings, by language
    examples: dict[str, Lines] = Field(default_factory=dict)  # shown by `help`, by language
    wording: dict[str, str] = Field(default_factory=dict)  # how the robot speaks of it, by language: "wave {hand}"
    needs: tuple[Literal["upright", "empty_gripper", "holding", "object", "path", "battery"], ...] = ()
    effects: tuple[Literal["holding", "empty_gripper", "upright"], ...] = ()
    max_height_m: float | None = None  # an object above this is out of reach
    binding: Binding | None = None
    steps: tuple[Step, ...] = ()


class ObjectKind(Section):
    names: Names = ()
    tags: Names = ()  # needs that it meets, such as drink
    owners: dict[str, str] = Field(default_factory=dict)  # person: the colour of theirs
