"""Patterns over a chart of words. Each gives, for every place where it can end, its cheapest reading."""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

Captures = tuple[tuple[str, Any], ...]
Ends = dict[int, tuple[float, Captures]]  # end: (cost, what was captured)

END = "$"
ANY = "<any>"
MAX_READINGS = 150_000  # a plan of thirty steps takes 5,000


class TooAmbiguous(Exception):
    """The text has more partial readings than any real sentence, as a word said hundreds of times does."""


class Group(NamedTuple):
    """What one rule captured."""

    rule: str
    captures: Captures


class Chart:
    """A sentence as edges: `edges[start][symbol]` holds the ways to read that symbol from there."""

    def __init__(self, edges: list[dict[str, Ends]], spans: Callable[[str, int], Ends]) -> None:
        self.edges = edges
        self.spans = spans  # the same for a kind of free text
        self.memo: dict[tuple[int, int], Ends] = {}
        self.ahead: list[set[str]] = []  # the symbols from each position on, if it looks ahead
        self.readings = 0
        self.furthest = 0  # the last position that any word of the grammar reached

    def looking_ahead(self) -> "Chart":
        """One that skips an option whose words do not all lie ahead. It is quicker, but cannot tell where it failed."""
        chart = Chart(self.edges, self.spans)
        chart.ahead = [*accumulate(map(set, reversed(self.edges)), operator.or_)][::-1]
        return chart


def keep_cheaper(ends: Ends, end: int, cost: float, captures: Captures) -> None:
    if end not in ends or cost < ends[end][0]:
        ends[end] = (cost, captures)


class Pattern:
    """A subclass defines `match` or `follow`, whichever it can do faster."""

    first: frozenset[str] = frozenset()  # the symbols that it can begin with
    optional = False  # whether it can match no words
    needs: tuple[frozenset[str], ...] = ()  # it cannot match without a symbol of each, after its first

    def match(self, chart: Chart, start: int) -> Ends:
        return self.follow(chart, {start: (0, ())})

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        """The readings in `sofar`, each continued by this pattern."""
        ends: Ends = {}
        for start, (cost, captures) in sofar.items():
            if self.optional or not self.first.isdisjoint(chart.edges[start]):
                found = self.match(chart, start)
                for end, (more_cost, more) in found.items():
                    if end not in ends or cost + more_cost < ends[end][0]:
                        ends[end] = (cost + more_cost, captures + more)
                chart.readings += len(found)
                if chart.readings > MAX_READINGS:
                    raise TooAmbiguous
        return ends

    def alternatives(self) -> Iterator["Pattern"]:
        yield self


class Symbol(Pattern):
    """A word or a kind of name; or any one of several."""

    def __init__(self, *symbols: str) -> None:
        self.first = frozenset(symbols)

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        ends: Ends = {}
        for start, (cost, captures) in sofar.items():
            for symbol, found in chart.edges[start].items():
                if symbol in self.first:
                    for end, (more_cost, more) in found.items():
                        if end not in ends or cost + more_cost < ends[end][0]:
                            ends[end] = (cost + more_cost, captures + more)
        if ends:
            chart.furthest = max(chart.furthest, *ends)
        return ends


class FreeText(Pattern):
    first = frozenset((ANY,))

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def match(self, chart: Chart, start: int) -> Ends:
        return chart.spans(self.kind, start)


class Constant(Pattern):
    optional = True

    def __init__(self, captures: Captures, cost: float = 0) -> None:
        self.captures, self.cost = captures, cost

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        return {end: (cost + self.cost, captures + self.captures) for end, (cost, captures) in sofar.items()}


class Position(Pattern):
    """Captures where it stands."""

    optional = True

    def __init__(self, name: str) -> None:
        self.name = name

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        return {end: (cost, (*captures, (self.name, end))) for end, (cost, captures) in sofar.items()}


class Series(Pattern):
    def __init__(self, parts: Iterable[Pattern]) -> None:
        self.parts = tuple(parts)
        self.optional = True
        for part in self.parts:
            self.first = self.first | part.first if self.first else part.first
            if not part.optional:
                self.optional = False
                break
        needed = [part for part in self.parts if not part.optional]
        self.needs = (*(part.first for part in needed[1:]), *(need for part in needed for need in part.needs))

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        for part in self.parts:
            sofar = part.follow(chart, sofar)
            if not sofar:
                break
        return sofar


class Maybe(Pattern):
    optional = True

    def __init__(self, part: Pattern) -> None:
        self.part, self.first = part, part.first

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        for start in sofar:
            if self.part.optional or not self.first.isdisjoint(chart.edges[start]):
                ends = dict(self.part.follow(chart, sofar))
                for end, reading in sofar.items():
                    keep_cheaper(ends, end, *reading)
                return ends
        return sofar


def any_of(options: Iterable[Pattern]) -> Pattern:
    """A choice in its quickest form: single words become one set, and an empty option a `Maybe`."""
    options = list(options)
    rest = [option for option in options if not (isinstance(option, Series) and not option.parts)]
    if rest and len(rest) < len(options):
        return Maybe(any_of(rest))
    words = [symbol for option in options if isinstance(option, Symbol) for symbol in option.first]
    options = [Symbol(*words)] * bool(words) + [option for option in options if not isinstance(option, Symbol)]
    return options[0] if len(options) == 1 else Choice(options)


class Choice(Pattern):
    """At equal cost the earlier option wins."""

    def __init__(self, options: Iterable[Pattern]) -> None:
        self.options = tuple(options)
        self.first = frozenset().union(*(option.first for option in self.options))
        self.optional = any(option.optional for option in self.options)
        self._always = {index for index, option in enumerate(self.options) if option.optional}

    @cached_property
    def _beginning_with(self) -> dict[str, list[int]]:
        options: dict[str, list[int]] = {}
        for index, option in enumerate(self.options):
            for symbol in option.first:
                options.setdefault(symbol, []).append(index)
        return options

    def alternatives(self) -> Iterator[Pattern]:
        for option in self.options:
            yield from option.alternatives()

    def match(self, chart: Chart, start: int) -> Ends:
        ends = chart.memo.get((id(self), start))
        if ends is None:
            ends = chart.memo[id(self), start] = {}
            here: Ends = {start: (0, ())}
            possible = map(self._beginning_with.__getitem__, self.first.intersection(chart.edges[start]))
            for index in sorted(self._always.union(*possible)):
                option = self.options[index]
                if not chart.ahead or not any(map(chart.ahead[start].isdisjoint, option.needs)):
                    for end, (cost, captures) in option.follow(chart, here).items():
                        keep_cheaper(ends, end, cost, captures)
        return ends


class Repeat(Pattern):
    """Any number of times, none included."""

    optional = True

    def __init__(self, part: Pattern) -> None:
        self.part = part
        self.first = part.first

    def follow(self, chart: Chart, sofar: Ends) -> Ends:
        can_begin = any(not self.first.isdisjoint(chart.edges[start]) for start in sofar)
        return super().follow(chart, sofar) if can_begin else sofar

    def match(self, chart: Chart, start: int) -> Ends:
        if (id(self), start) in chart.memo:
            return chart.memo[id(self), start]
        ends = chart.memo[id(self), start] = {start: (0, ())}
        waiting = {start}
        while waiting:
            position = min(waiting)
            waiting.remove(position)
            for end, (cost, captures) in self.part.follow(chart, {position: ends[position]}).items():
                if end > position:
                    keep_cheaper(ends, end, cost, captures)
                    waiting.add(end)
        return ends


class Capture(Pattern):
    def __init__(self, name: str, rule: str, part: Pattern) -> None:
        self.name, self.rule, self.part = name, rule, part
        self.first, self.optional, self.needs = part.first, part.optional, part.needs

    def match(self, chart: Chart, start: int) -> Ends:
        ends = self.part.match(chart, start)
        return {end: (cost, ((self.name, Group(self.rule, inner)),)) for end, (cost, inner) in ends.items()}
