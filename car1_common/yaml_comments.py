"""Keeping a user's comments when a YAML file is written afresh.

A comment belongs to the value on its line, or else to the next one. ruamel.yaml ties it to the one before, so that
removing an entry there removes the heading of the next.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import yaml

from car1_common.yaml_files import fold

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts them
_ENTRY_DEPTH = 2  # a section, and a name in it

_Way = tuple[str | int, ...]


def with_comments(text: str, earlier: bytes) -> str:
    """`text`, none of whose scalars may span lines, with the comments of `earlier`, which must be valid YAML.

    An entry that is gone takes the comments on its own lines with it. All others stay.
    """
    if b"#" not in earlier:
        return text
    old = earlier.decode("utf-16" if earlier.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    new_lines, ways = dict(_lines_by_way(text)), dict[int, _Way]()
    for way, line in _lines_by_way(old):
        ways.setdefault(line, way)
    lines, above, waiting = text.splitlines(), defaultdict[int, list[str]](list), list[str]()
    for line, comment in enumerate(_comments(old)):
        way = ways.get(line, ())
        if way in new_lines:
            above[new_lines[way]] += waiting
            waiting = []
            lines[new_lines[way]] += f"  {comment}" if comment else ""
        elif comment and (not way or way[:_ENTRY_DEPTH] in new_lines):
            waiting.append(comment)
    for number, comments in above.items():
        indent = " " * (len(lines[number]) - len(lines[number].lstrip(" ")))
        lines[number] = "".join(f"{indent}{comment}\n" for comment in comments) + lines[number]
    return "\n".join([*lines, *waiting, ""])


def _lines_by_way(text: str) -> Iterator[tuple[_Way, int]]:
    """The keys that lead to each value, and the line on which it begins. Outer ones come first."""

    def under(node: Any, way: _Way) -> Iterator[tuple[_Way, int]]:
        for index, child in enumerate(() if isinstance(node, yaml.ScalarNode) else node.value):
            first, value = child if isinstance(node, yaml.MappingNode) else (child, child)
            inner = (*way, fold(first.value) if isinstance(node, yaml.MappingNode) else index)
            yield inner, first.start_mark.line
            yield from under(value, inner)

    for document in yaml.compose_all(text, Loader=yaml.CSafeLoader):
        yield from under(document, ())


def _comments(text: str) -> list[str]:
    """For each line, its comment or nothing."""
    lines = _LINE_BREAK.split(text)
    rests = list(lines)  # after the line's last scalar, which may itself hold a #
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        if isinstance(event, yaml.ScalarEvent) and event.value:
            start, end = event.start_mark, event.end_mark
            assert start and end
            rests[start.line : end.line + 1] = [""] * (end.line - start.line) + [lines[end.line][end.column :]]
    return ["".join(rest.partition("#")[1:]).rstrip() for rest in rests]
