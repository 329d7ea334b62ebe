"""A sentence made from a skill's own phrasing, for a skill whose entry gives no `wording` or no `examples`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from car1_common.skills import PERCENT, Skill, Slot, SlotValue

MAX_TRIED = 500  # ways through one phrasing
SYMBOLS = {"deg": "°", PERCENT: "%", None: ""}  # any other unit is written as it is


class _Sample(NamedTuple):
    text: str = ""
    slots: frozenset[str] = frozenset()  # that it says


def sentence_for(skill: Skill, language: str, values: Mapping[str, SlotValue], words: Mapping[str, str]) -> str:
    """One that says these values, in these `words`. Empty if no phrasing of plain words can."""
    import hassil  # only users' own skills need it

    needed = {name for name, value in values.items() if value != skill.slots[name].default}
    samples: list[_Sample] = []
    for template in skill.say.get(language, ()):
        with suppress(hassil.errors.HassilError, hassil.parser.ParseError):  # the grammar reports it
            samples += islice(_samples([hassil.parse_sentence(template).expression], values, words), MAX_TRIED)
    best = max((one for one in samples if one.slots >= needed), key=lambda one: len(one.slots), default=_Sample())
    return re.sub(r"(?<=[^\x00-\u2e7f]) | (?=[^\x00-\u2e7f])", "", " ".join(best.text.split()))


def _samples(parts: Sequence[Any], values: Mapping[str, SlotValue], words: Mapping[str, str]) -> Iterator[_Sample]:
    """In the order written, so the first has the first of every choice of words, and every optional word."""
    import hassil

    if not parts:
        yield _Sample()
        return
    first, *rest = parts
    if isinstance(first, hassil.Alternative):
        for option in first.items:
            yield from _samples([option, *rest], values, words)
    elif isinstance(first, hassil.Group):
        yield from _samples([*first.items, *rest], values, words)
    elif head := _said_by(first, values, words):
        for tail in _samples(rest, values, words):
            yield _Sample(head.text + tail.text, head.slots | tail.slots)


def _said_by(part: Any, values: Mapping[str, SlotValue], words: Mapping[str, str]) -> _Sample | None:
    import hassil

    if isinstance(part, hassil.TextChunk):
        return _Sample(part.text)
    if not isinstance(part, hassil.ListReference):  # a rule
        return None
    name, is_set, value = part.slot_name.partition("=")
    if name == "cost" or name.startswith("+"):
        return _Sample()
    if name not in values:
        return None
    if not is_set:
        return _Sample(words[name], frozenset((name,)))
    given = values[name]
    return _Sample("", frozenset((name,))) if value == (given if isinstance(given, str) else f"{given:g}") else None


def with_examples(skill: Skill, names: Mapping[str, Sequence[str]]) -> Skill:
    """With one for each language that has phrasings and none. `names` are the places, objects and colours."""
    if skill.say.keys() <= skill.examples.keys():
        return skill
    values = {name: sample_value(slot, names) for name, slot in skill.slots.items() if slot.required}
    values = {name: value for name, value in values.items() if name not in skill.unused_slots({})}
    words = {name: _written(value, skill.slots[name].unit) for name, value in values.items()}
    made = {code: (text,) for code in skill.say if (text := sentence_for(skill, code, values, words))}
    return skill.model_copy(update={"examples": made | skill.examples})


def sample_value(slot: Slot, names: Mapping[str, Sequence[str]]) -> SlotValue:
    """One that the slot takes."""
    if slot.default is not None:
        return slot.default
    if slot.type != "number":
        return next(iter(slot.choices or names.get(slot.type, ())), "OK")
    least, most = slot.min, slot.max
    if most is None:
        return max(1.0, least or 0.0)
    if least is None:
        return min(1.0, most)
    middle = (max(least, min(most, 0.0)) + most) / 2
    return rounded if least <= (rounded := float(f"{middle:.1g}")) <= most else middle


def _written(value: SlotValue, unit: str | None) -> str:
    return value.replace("_", " ") if isinstance(value, str) else f"{value:g}{SYMBOLS.get(unit, f' {unit}')}"
