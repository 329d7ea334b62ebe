"""What a skills file declares about each skill and each kind of object."""

from collections.abc import Iterator
from enum import Enum
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from car1_common.bindings import Binding
from car1_common.yaml_files import Names, Section

SlotValue = str | float
Lines = Annotated[tuple[str, ...], BeforeValidator(lambda lines: [lines] if isinstance(lines, str) else lines)]


class Trait(str, Enum):
    """What the dialogue and the executive may assume of a skill. They know skills by these, and never by name."""

    GOES_TO = "goes_to"  # to its `location`, or to `x` and `y`
    WALKS = "walks"  # a `distance_m` in a `direction`
    TURNS = "turns"  # by `angle_deg`, on the spot
    FACES = "faces"  # the executive makes a turn of it
    APPROACHES = "approaches"  # the executive makes a trip and a turn of it
    PICKS_UP = "picks_up"
    PUTS_DOWN = "puts_down"  # whatever is held, at its `location`
    DELIVERS = "delivers"  # picks up, and puts down at `to`
    WAITS = "waits"  # for `duration_s`
    SETS_SPEED = "sets_speed"  # of the running task, which goes on
    LOOKS_AROUND = "looks_around"
    FINDS_PERSON = "finds_person"  # goes to whoever is at its `location`
    REPORTS = "reports"  # says what it knows `about` something
    SAYS = "says"  # its `text`
    ASKS = "asks"  # says its `text`, and waits `duration_s` for an answer
    KEEPS_OUT = "keeps_out"  # stores or lifts a rule about its `location`
    CALLS_FOR_HELP = "calls_for_help"  # the executive raises the alarm, and then uses its binding if it has one
    TAKES_PICTURE = "takes_picture"
    RELATIVE = "relative"  # measured from where it begins, so it cannot be resumed unless its progress is known
    HAS_AN_END = "has_an_end"  # with no amount given, so that "…and stop" can mean "and stop there"
    ENDS_ON_ANSWER = "ends_on_answer"  # a service that leaves nothing moving once it has answered


HANDLES = (Trait.PICKS_UP, Trait.PUTS_DOWN, Trait.DELIVERS)
# These need no binding. A skill that has one, or has steps, loses the first four.
REPLACED_BY_BINDING = (Trait.FACES, Trait.APPROACHES, Trait.SETS_SPEED, Trait.ASKS)
BUILT_IN_TRAITS = (*REPLACED_BY_BINDING, Trait.WAITS, Trait.KEEPS_OUT, Trait.CALLS_FOR_HELP, Trait.TAKES_PICTURE)


class Slot(Section):
    type: Literal["place", "object", "color", "number", "choice", "text"]
    required: bool = False
    choices: tuple[str, ...] = ()
    unit: Literal["m", "deg", "s", "m/s"] | None = None
    min: float | None = None
    max: float | None = None
    over_max: Literal["refuse", "lower"] = "refuse"
    default: SlotValue | None = None


class SkillPart(Section):
    """One part of a skill that is made of other skills."""

    skill: str
    slots: dict[str, str] = Field(default_factory=dict)  # the step's slot: the whole skill's slot that fills it


class Skill(Section):
    description: str
    read_only: bool = False
    traits: tuple[Trait, ...] = ()
    uses: tuple[str, ...] = ()  # a robot that lacks one of these skills lacks this one too
    for_small_models: bool = True  # each skill that a small model is told of makes it slower
    slots: dict[str, Slot] = Field(default_factory=dict)
    one_of: tuple[tuple[str, ...], ...] = ()  # groups of slots that exclude each other
    say: dict[str, Lines] = Field(default_factory=dict)  # phrasings, by language
    examples: dict[str, Lines] = Field(default_factory=dict)  # shown by `help`, by language
    wording: dict[str, str] = Field(default_factory=dict)  # how the robot speaks of it, by language: "wave {hand}"
    needs: tuple[Literal["upright", "empty_gripper", "holding", "object", "path", "battery"], ...] = ()
    effects: tuple[Literal["holding", "empty_gripper", "upright"], ...] = ()
    max_height_m: float | None = None  # an object above this is out of reach
    binding: Binding | None = None
    steps: tuple[SkillPart, ...] = ()


class Skills(dict[str, Skill]):
    """By name."""

    def has(self, name: str, *traits: Trait) -> bool:
        """Whether there is such a skill, with any of these traits."""
        return name in self and any(trait in self[name].traits for trait in traits)

    def named(self, trait: Trait) -> str:
        """The first with a trait; empty if there is none."""
        return next((name for name, skill in self.items() if trait in skill.traits), "")

    def takes_body(self, name: str) -> bool:
        """Whether it replaces the running task."""
        return not (self[name].read_only or self.has(name, Trait.SETS_SPEED, Trait.KEEPS_OUT))

    def moves_base(self, name: str) -> bool:
        parts = (self[name], *(self[part.skill] for part in self[name].steps)) if name in self else ()
        travels = any(need in part.needs for part in parts for need in ("path", "battery"))
        return travels or self.has(name, Trait.RELATIVE, Trait.FACES)

    def bindings(self, name: str) -> Iterator[Binding]:
        """Those through which it reaches the robot."""
        skill = self[name]
        if skill.binding:
            yield skill.binding
            return
        for other in [part.skill for part in skill.steps] or skill.uses:
            yield from self.bindings(other)


class ObjectKind(Section):
    names: Names = ()
    tags: Names = ()  # needs that it meets, such as drink
    owners: dict[str, str] = Field(default_factory=dict)  # person: the colour of theirs
