"""YAML text as plain data, within limits.

The tree is built here from libyaml's events, because PyYAML's own builder overflows the C stack on deep nesting,
keeps the last of two equal keys in silence, and reads `no`, `on`, `010` and `1:30` by the rules of YAML 1.1.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

MAX_DEPTH = 40
MAX_VALUES = 500_000  # with every alias written out

WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,30}")
DECIMAL = re.compile(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE][-+]))([eE][-+]?[0-9]+)?")
STANDARD_TAG = "tag:yaml.org,2002:"


def load(source: bytes) -> Any:
    """The one document in `source`. Keys are always text, as written. Raises yaml.YAMLError."""
    events = yaml.parse(source, Loader=yaml.CSafeLoader)
    builder, document = _Builder(events), None
    for event in events:
        # Tools such as `ros2 topic echo` end their output with an empty document.
        if isinstance(event, yaml.NodeEvent) and (found := builder.value(event, 0)) is not None:
            if document is not None:
                raise _fault(event, "a second document starts here; remove the --- above it")
            document = found
    return document


def _fault(event: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


def _scalar(event: yaml.ScalarEvent) -> object:
    text = event.value
    if event.tag and not event.tag.startswith(STANDARD_TAG):
        raise _fault(event, f"the tag {event.tag} is not understood; write the plain value")
    if event.style or event.tag == STANDARD_TAG + "str":
        return text
    if INTEGER.fullmatch(text):
        return int(text)
    return float(text) if DECIMAL.fullmatch(text) else WORDS.get(text.lower(), text)


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[object, int, int]] = {}  # value, its count of values, its depth
        self._count = 0
        self._deepest = 0

    def value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _fault(event, f"*{event.anchor} refers to no finished &{event.anchor} above it")
            aliased, count, height = self._anchors[event.anchor]
            self._spend(event, count, depth + height)
            return aliased
        count_before, deepest_before, self._deepest = self._count, self._deepest, 0
        self._spend(event, 1, depth)
        if isinstance(event, yaml.ScalarEvent):
            built = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            built = [self.value(item, depth + 1) for item in self._until_end()]
        else:
            built = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = built, self._count - count_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return built

    def _spend(self, event: Any, count: int, depth: int) -> None:
        self._count += count
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise _fault(event, f"nested more than {MAX_DEPTH} levels deep")
        if self._count > MAX_VALUES:
            raise _fault(event, f"more than {MAX_VALUES:,} values, counting what aliases repeat")

    def _until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for key in self._until_end():
            if not isinstance(key, yaml.ScalarEvent):
                raise _fault(key, "a key must be plain text; put quotes round text that starts with { or [")
            if key.value in lines:
                raise _fault(key, f"'{key.value}' is given twice, here and on line {lines[key.value]}")
            lines[key.value] = key.start_mark.line + 1  # type: ignore[union-attr]
            value = self.value(next(self._events), depth)
            if key.value != "<<" or key.style:
                mapping[key.value] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    raise _fault(key, "<< merges mappings only")
                mapping = base | mapping
        return mapping
