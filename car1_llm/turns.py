"""What understanding produces, and what it is told about the world."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from car1_common.geometry import Pose
from car1_common.skills import Skill, SlotValue

Kind = Literal["control", "query", "clarify", "chat"]
Test = Literal["at", "exists", "holding", "battery_below"]


@dataclass(frozen=True)
class Condition:
    """Judged when its step is reached; the step is skipped unless it holds."""

    test: Test
    slots: Mapping[str, SlotValue] = field(default_factory=dict)  # location, x, y, object, color, percent
    negated: bool = False


@dataclass(frozen=True)
class Intent:
    name: str
    slots: Mapping[str, SlotValue] = field(default_factory=dict)
    condition: Condition | None = None

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"intent": self.name, "slots": dict(self.slots)}
        if self.condition:
            data["if"] = {"test": self.condition.test, **self.condition.slots, "negated": self.condition.negated}
        return data


STOP = Intent("stop")


def steps_of(intent: Intent, skills: Mapping[str, Skill]) -> Iterator[Intent]:
    """An intent itself, or the parts that its skill is made of. A binding wins over parts."""
    skill = skills[intent.name]
    if skill.binding or not skill.steps:
        yield intent
        return
    for part in skill.steps:
        slots = {slot: intent.slots[source] for slot, source in part.slots.items() if source in intent.slots}
        yield from steps_of(Intent(part.skill, slots, intent.condition), skills)


@dataclass(frozen=True)
class Turn:
    text: str
    kind: Kind
    reply: str
    intents: tuple[Intent, ...] = ()
    language: str = "en"
    made_by: Literal["grammar", "model", "routine", "client"] = "grammar"
    queued: bool = False  # runs after the current plan, instead of preempting it
    for_model: bool = False  # the grammar could not read it; `reply` stands if no model does better
    unfinished: bool = False  # it breaks off, so a listener should wait for more
    request: Literal["clear", "enrol_voice", "forget_voice"] | None = None  # work for the node, not the body
    person: str = ""  # whom `request` concerns

    def as_json(self) -> dict[str, Any]:
        intents = [intent.as_json() for intent in self.intents]
        return {"text": self.text, "kind": self.kind, "reply": self.reply, "intents": intents}


@dataclass(frozen=True)
class KnownObject:
    name: str
    kind: str
    color: str
    surface: str  # the place that it rests on; empty on the floor
    room: str
    position: tuple[float, float, float]
    missing: bool = False


@dataclass(frozen=True)
class World:
    """What is known when a sentence is judged. None means that this robot does not report it."""

    pose: Pose | None = None
    battery: float | None = None  # 0 to 1
    objects: tuple[KnownObject, ...] | None = None
    holding: KnownObject | None = None
    fallen: bool = False
    doing: tuple[Intent, ...] = ()  # the running step, then those that wait
    reachable: Callable[[float, float], bool] | None = None  # whether a path leads to a point on the map
    range_m: float | None = None  # how far the battery still carries it
    battery_volts: float | None = None
