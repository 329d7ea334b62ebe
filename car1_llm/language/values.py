"""What a phrase stands for: things, spots and amounts, read from its captures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from car1_llm.language.flags import Flag
from car1_llm.language.patterns import Captures, Group

MARKS = ("flag", "link", "respelled", "passed", "request_start")  # captures that are no value
AMOUNT_RULES = {"number", "count", "distance", "angle", "bare_angle", "duration", "speed", "speed_length", "diameter"}
AMOUNT_RULES |= {"percentage"}
SIGNS = {"open": "(", "close": ")"}  # these cannot stand inside a template's braces
PLACE_SETS = {"rooms": "room", "places": "place"}  # a Spot's word: what a `for_each` is then over


@dataclass(frozen=True)
class Spot:
    """A place as it was spoken of."""

    key: str = ""
    within: str = ""  # the room that it was said to lie in
    word: str = ""  # in place of a name: here, there, back, origin, outset, nearest_room or one of PLACE_SETS
    unknown: str = ""
    point: tuple[float, float] | None = None  # where the robot once stood, if that has no name
    excepted: tuple["Thing", ...] = ()  # from a set, each as a thing's source
    is_described: bool = False  # by its looks


@dataclass(frozen=True)
class Thing:
    """An object as it was spoken of. With no kind, tag or unknown name it is "it", or "the blue one"."""

    kind: str = ""
    color: str = ""
    source: Spot | None = None
    tag: str = ""
    owner: str = ""
    mine: bool = False
    count: float = 1
    every: bool = False
    plural: bool = False
    excepted: tuple["Thing", ...] = ()
    pick: Flag | None = None  # NEAREST or FARTHEST
    other: bool = False
    source_is_shared: bool = False  # said of its neighbour in a list, so perhaps not of this one
    unknown: str = ""

    @property
    def is_named(self) -> bool:
        return bool(self.kind or self.tag or self.unknown)


@dataclass(frozen=True)
class ClockTime:
    hour: float
    minute: float = 0  # negative in "ten to eight"
    half: str = ""  # am, pm, noon, night, or 24 for a time in digits; empty if it was not said


def flatten(captures: Captures) -> Iterator[tuple[str, Any]]:
    """The captures at every depth."""
    for name, value in captures:
        yield name, value
        if isinstance(value, Group):
            yield from flatten(value.captures)


def flags_in(captures: Captures) -> frozenset[Flag]:
    return frozenset(value for name, value in flatten(captures) if name == "flag")


def read_value(group: Group, step_m: float) -> Any:
    members = [value.captures for _, value in group.captures if isinstance(value, Group)]
    if group.rule in AMOUNT_RULES:
        return _amount(group.captures, step_m)
    if group.rule in ("things", "one_thing", "excepted", "answer_thing"):
        return _things(members)
    if group.rule in ("places", "listeners", "from_to", "to_and_back", "two_places"):
        return tuple(map(_spot, members))
    if group.rule in ("place", "named_place", "every_place") or "word" in dict(group.captures):
        return (_spot(group.captures),)
    if group.rule == "clock":
        return _clock_time(group.captures)
    if group.rule == "days":
        return frozenset(value for name, value in flatten(group.captures) if name == "day")
    if "op" in dict(group.captures):
        return "".join(_term(name, value) for name, value in group.captures if name in ("op", "number"))
    return next((value for name, value in group.captures if name not in MARKS), "")


def _clock_time(captures: Captures) -> ClockTime:
    amounts = {name: _amount(value.captures, 0) for name, value in captures if isinstance(value, Group)}
    halves = [value for name, value in captures if name == "half"]
    half = next((half for half in halves if half != "24"), "24" if halves else "")
    return ClockTime(amounts["hour"], amounts.get("minute", 0) - amounts.get("minutes_to", 0), half)


def _term(name: str, value: Any) -> str:
    return SIGNS.get(value, value) if name == "op" else f"{_amount(value.captures, 0):.15g}"


def _amount(captures: Captures, step_m: float) -> float:
    """The sum of counts times units. A count with no unit after it shares the last: "a metre and a half"."""
    total, count, unit, over, scale = 0.0, 0.0, 1.0, 1.0, 1.0
    for name, value in captures:
        if name == "n":
            count += float(value)
        elif name == "plus":
            count += _amount(value.captures, step_m)
        elif name == "times":
            count *= float(value)
        elif name == "over":
            over = _amount(value.captures, step_m) or float("nan")
        elif name == "scale":
            scale *= float(value)
        elif name == "unit":
            unit = step_m if value == "step" else float(value)
            total, count = total + count * unit, 0.0
    return round((total + count * unit) * scale / over, 10)


def _spot(captures: Captures) -> Spot:
    said = dict(captures)
    within = dict(said["within"].captures)["place_name"] if "within" in said else ""
    key, word, unknown = (said.get(name, "") for name in ("place_name", "word", "unknown"))
    return Spot(key, within, word, unknown, None, _excepted(said), ("flag", Flag.DESCRIBED) in captures)


def _excepted(said: dict[str, Any]) -> tuple[Thing, ...]:
    return read_value(said["except"], 0) if "except" in said else ()


def _thing(captures: Captures) -> Thing:
    said, flags = dict(captures), flags_in(tuple(capture for capture in captures if capture[0] != "except"))
    colors = {value for name, value in captures if name == "color_name"}
    sources = {_spot(value.captures) for name, value in captures if name == "from"}
    source = max(sources, key=lambda spot: (bool(spot.within), spot.key), default=None)
    if len(colors) > 1 or len(sources) > 1:
        raise ValueError("one thing with two colours, or in two places")
    return Thing(
        kind=said.get("object_name", ""),
        color=said.get("color_name", ""),
        source=source,
        tag=said.get("tag_name", ""),
        owner=said.get("person_name", ""),
        mine=Flag.MINE in flags,
        count=_amount(said["count"].captures, 0) if "count" in said else 1,
        every=Flag.EVERY in flags or {Flag.BOTH, Flag.PLURAL} <= flags,
        plural=Flag.PLURAL in flags,
        excepted=_excepted(said),
        pick=next(iter(flags & {Flag.NEAREST, Flag.FARTHEST}), None),
        other=Flag.OTHER in flags,
        unknown=said.get("unknown", ""),
    )


def _things(members: list[Captures]) -> tuple[Thing, ...]:
    """In "the red and the blue box", the kind is shared."""
    things = [_thing(member) for member in members]
    kind = next((thing.kind for thing in things if thing.kind and thing.color), "")
    return tuple(replace(thing, kind=kind) if thing.color and not thing.is_named else thing for thing in things)
