"""Whether an object is the one that some words describe. Every part of car1 asks this here."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

ANY = "*"  # in place of an object's kind, or of a place


class Described(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def color(self) -> str: ...


DescribedT = TypeVar("DescribedT", bound=Described)


def fits(item: Described, kind: object = "", color: object = "", place: object = "") -> bool:
    """An empty description fits anything. A place is an item's `room`, or the `surface` that it rests on."""
    is_there = not place or place in (getattr(item, "room", None), getattr(item, "surface", None))
    return is_there and kind in ("", ANY, item.kind) and color in ("", item.color)


def matching(
    items: Iterable[DescribedT], kind: object = "", color: object = "", place: object = ""
) -> list[DescribedT]:
    return [item for item in items if fits(item, kind, color, place)]
