"""What a skills file declares about each skill and each kind of object."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import Any, Literal

from pydantic import Field, PositiveFloat, model_validator

from car1_common.bindings import Binding, Lines
from car1_common.yaml_files import Names, Section

SlotValue = str | float
PERCENT = "percent"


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
    SEARCHES = "searches"  # goes looking for its `object`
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
    unit: str | None = None  # m, deg, s, m/s and percent are converted from what is said; any other is the user's own
    min: float | None = None
    max: float | None = None
    over_max: Literal["refuse", "lower"] = "refuse"
    default: SlotValue | None = None
    words: dict[str, Names] = Field(default_factory=dict)  # other names of its choices or its unit
    unit_optional: bool = False  # a bare number will do; so it is in users' own skills

    @model_validator(mode="before")
    @classmethod
    def _choices_as_text(cls, data: Any) -> Any:
        """YAML reads `true` and `2` as a boolean and a number."""
        if not (isinstance(data, dict) and isinstance(data.get("choices"), list)):
            return data
        default = {"default": _as_text(data["default"])} if "default" in data else {}
        return data | default | {"choices": [_as_text(choice) for choice in data["choices"]]}


def _as_text(value: object) -> object:
    return str(value).lower() if isinstance(value, bool | int | float) else value


class Reading(Section):
    """The value that a question gives, which a condition can test."""

    field: str = ""  # a dotted path in the message; else its first value
    unit: str | None = None
    scale: float = 1.0
    states: dict[str, bool | int | float | str] = Field(default_factory=dict)  # a word: the value that it stands for
    stale_s: PositiveFloat = 10.0  # a topic's message is old after this


class SkillPart(Section):
    """One part of a skill that is made of other skills. With `do` it is a group, as in a plan."""

    skill: str
    slots: dict[str, Any] = Field(default_factory=dict)  # the name of a slot of the whole skill, or else a value
    constants: dict[str, Any] = Field(default_factory=dict)  # values, even those that are a slot's name
    do: tuple["SkillPart", ...] = ()
    otherwise: tuple["SkillPart", ...] = Field(default=(), alias="else")

    @model_validator(mode="before")
    @classmethod
    def _from_short_forms(cls, data: Any) -> Any:
        """A bare name, `repeat: 3`, and a plan's `intent`."""
        if isinstance(data, str):
            return {"skill": data}
        if not isinstance(data, dict) or "skill" in data:
            return data
        rest = {key: value for key, value in data.items() if key not in ("intent", "repeat")}
        if "repeat" in data:
            return {"skill": "repeat", "slots": {"times": data["repeat"]}, **rest}
        return {"skill": data["intent"], **rest} if "intent" in data else data

    def sources(self, whole: "Skill") -> dict[str, str]:
        """Each of its slots that a slot of the whole skill fills, with that one's name."""
        return {slot: given for slot, given in self.slots.items() if isinstance(given, str) and given in whole.slots}

    def values(self, whole: "Skill") -> dict[str, Any]:
        """Its other slots."""
        sources = self.sources(whole)
        return {slot: given for slot, given in self.slots.items() if slot not in sources} | self.constants


def skill_parts(parts: Iterable[SkillPart]) -> Iterator[SkillPart]:
    """Those that are skills, within groups too."""
    for part in parts:
        yield from skill_parts(part.do + part.otherwise) if part.do else (part,)


class Skill(Section):
    description: str = ""  # only a Python function's docstring can stand in for it
    read_only: bool = False
    alongside: bool | None = None  # it leaves the running task alone; None is settled when the file is read
    traits: tuple[Trait, ...] = ()
    uses: tuple[str, ...] = ()  # a robot that lacks one of these skills lacks this one too
    variants: tuple[str, ...] = ()  # skills that take a call whose slots are theirs, and not this one's
    for_small_models: bool = True  # each skill that a small model is told of makes it slower
    slots: dict[str, Slot] = Field(default_factory=dict)
    one_of: tuple[tuple[str, ...], ...] = ()  # groups of slots that exclude each other
    say: dict[str, Lines] = Field(default_factory=dict)  # phrasings, by language
    words: dict[str, Names] = Field(default_factory=dict)  # other names of its choices, units, reading and states
    examples: dict[str, Lines] = Field(default_factory=dict)  # shown by `help`, by language
    wording: dict[str, str] = Field(default_factory=dict)  # how the robot speaks of it, by language: "wave {hand}"
    answer: dict[str, str] = Field(default_factory=dict)  # what it says of the result, by language: "It is {value}."
    reading: Reading = Field(default_factory=Reading)
    needs: tuple[Literal["upright", "empty_gripper", "holding", "object", "path", "battery"], ...] = ()
    effects: tuple[Literal["holding", "empty_gripper", "upright"], ...] = ()
    max_height_m: float | None = None  # an object above this is out of reach
    binding: Binding | None = None
    steps: tuple[SkillPart, ...] = ()
    python: str | None = None  # file.py:function
    timeout_s: PositiveFloat = 30.0  # the longest that its function may run between two uses of the robot

    def unused_slots(self, given: Mapping[str, object]) -> set[str]:
        """Those of the `one_of` groups that a call does not use. One that uses none has the first."""
        used = next((group for group in self.one_of if not given.keys().isdisjoint(group)), None)
        return {slot for group in self.one_of if group != (used or self.one_of[0]) for slot in group}

    def defaults_for(self, given: Mapping[str, object]) -> dict[str, SlotValue]:
        left_out = given.keys() | self.unused_slots(given)
        return {key: s.default for key, s in self.slots.items() if s.default is not None and key not in left_out}


class Skills(dict[str, Skill]):
    """By name."""

    def has(self, name: str, *traits: Trait) -> bool:
        """Whether there is such a skill, with any of these traits."""
        return name in self and any(trait in self[name].traits for trait in traits)

    def named(self, trait: Trait) -> str:
        """The first with a trait; empty if there is none."""
        return next((name for name, skill in self.items() if trait in skill.traits), "")

    def acts(self, name: str) -> bool:
        """Whether it has the robot do something."""
        return not (self[name].read_only or self.has(name, Trait.SETS_SPEED, Trait.KEEPS_OUT))

    def takes_body(self, name: str) -> bool:
        """Whether it replaces the running task."""
        return self.acts(name) and not self[name].alongside

    def answers_at_once(self, name: str) -> bool:
        """Whether it is a question that needs only what is known already. The others have to ask the robot."""
        skill = self[name]
        return skill.read_only and not (skill.binding or skill.python or skill.steps)

    def readings(self) -> dict[str, Skill]:
        """The questions whose value a condition can test."""
        return {
            name: skill
            for name, skill in self.items()
            if skill.read_only
            and (skill.binding or skill.python)
            and not any(slot.required for slot in skill.slots.values())
        }

    def variant_for(self, name: str, slots: Mapping[str, object]) -> str:
        """The skill that a call is meant for: the one named, or else the variant that has all its slots."""
        return next((one for one in (name, *self[name].variants) if self[one].slots.keys() >= slots.keys()), name)

    def moves_base(self, name: str) -> bool:
        if name not in self:
            return False
        skill = self[name]
        if any(need in skill.needs for need in ("path", "battery")) or self.has(name, Trait.RELATIVE, Trait.FACES):
            return True
        if skill.python:  # it may
            return self.takes_body(name)
        return any(self.moves_base(part.skill) for part in skill_parts(skill.steps))

    def bindings(self, name: str) -> Iterator[Binding]:
        """Those through which it reaches the robot. A function's are not known until it runs."""
        skill = self[name]
        if skill.binding:
            yield skill.binding
            return
        for other in [part.skill for part in skill_parts(skill.steps)] or skill.uses:
            yield from self.bindings(other)


class ObjectKind(Section):
    names: Names = ()
    tags: Names = ()  # needs that it meets, such as drink
    owners: dict[str, str] = Field(default_factory=dict)  # person: the colour of theirs
