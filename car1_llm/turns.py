"""What understanding produces, and what it is told about the world."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from car1_common.geometry import Area, Pose

Kind = Literal["control", "query", "clarify", "chat"]


@dataclass(frozen=True)
class Intent:
    """A skill with its slots; or, with `do`, a group of other intents (see plans.py)."""

    name: str
    slots: Mapping[str, Any] = field(default_factory=dict)
    do: tuple["Intent", ...] = ()
    otherwise: tuple["Intent", ...] = ()  # of an `if`

    def as_json(self) -> dict[str, Any]:
        branches = {key: branch for key, branch in (("do", self.do), ("else", self.otherwise)) if branch}
        nested = {key: [intent.as_json() for intent in branch] for key, branch in branches.items()}
        return {"intent": self.name, "slots": dict(self.slots), **nested}


STOP, RESUME = Intent("stop"), Intent("resume")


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
    request: Literal["clear", "enrol_voice", "forget_voice", "help", "quieter", "louder"] | None = (
        None  # work for the node, not the body
    )
    person: str = ""  # whom `request` concerns
    offer: tuple[Intent, ...] = ()  # the plan that a yes would start
    cancels: bool = False  # its stop gives the task up, so that "go on" does not resume it

    @property
    def stops(self) -> bool:
        return self.intents[:1] == (STOP,)

    @property
    def acts(self) -> bool:
        """Whether it starts or changes a task."""
        return self.kind == "control" and not self.stops

    def as_json(self) -> dict[str, Any]:
        intents = [intent.as_json() for intent in self.intents]
        offer = {"offer": [intent.as_json() for intent in self.offer]} if self.offer else {}
        return {"text": self.text, "kind": self.kind, "reply": self.reply, "intents": intents, **offer}


@dataclass(frozen=True)
class KnownObject:
    name: str
    kind: str
    color: str
    surface: str  # the place that it rests on; empty on the floor
    room: str
    position: tuple[float, float, float]
    missing: bool = False  # its whereabouts are not known
    searched: bool = False  # and it was looked for everywhere
    age_s: float | None = field(default=None, compare=False)  # since it was last seen; None if it never was
    volume_m3: float = 0.0


@dataclass(frozen=True)
class SpokenAnswer:
    text: str = ""  # empty if none came
    agrees: bool | None = None
    things: tuple[tuple[str, str], ...] = ()  # the kind and colour of each that it asks for
    is_fine: bool = False  # all of it says that no help is needed
    place: str = ""  # the person who was asked, or else where


@dataclass(frozen=True)
class Past:
    plan: tuple[Intent, ...] = ()  # the last that has ended
    ended_by: str = ""  # a result's reason; empty if it was done
    stop_source: str = ""
    words: str = ""  # what the robot said last


@dataclass(frozen=True)
class World:
    """What is known when a sentence is judged. None means that this robot does not report it."""

    pose: Pose | None = None
    battery: float | None = None  # 0 to 1
    objects: tuple[KnownObject, ...] | None = None
    holding: KnownObject | None = None
    fallen: bool = False
    doing: tuple[Intent, ...] = ()  # what is left of the running plan, then the plans that wait
    # Whether a path leads to a point on the map without crossing any of some areas.
    reachable: Callable[[float, float, Sequence[Area]], bool] | None = None
    range_m: float | None = None  # how far the battery still carries it
    battery_volts: float | None = None
    people: tuple[KnownObject, ...] | None = None
    now: datetime = field(default_factory=datetime.now)
    answers: tuple[SpokenAnswer, ...] = ()  # to the plan's questions so far
    past: Past = Past()
    readings: Mapping[str, float | bool | str] = field(default_factory=dict)  # by skill, those that are fresh
