"""A sentence as clauses, with every word accounted for; or why it cannot be read."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from car1_common.catalog import Catalog
from car1_common.skills import Skills
from car1_common.skills_file import shipped_skills
from car1_llm.language.clauses import Clause
from car1_llm.language.clues import cued_skills, says_stop
from car1_llm.language.grammar import Grammar, load_grammar
from car1_llm.language.lattice import Alternatives, Lattice
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.own_words import with_slots_kept
from car1_llm.language.packs import DEFAULT_LANGUAGE, languages_of
from car1_llm.language.passing import PASSED, loose_chart
from car1_llm.language.patterns import Captures, Group, TooAmbiguous
from car1_llm.language.tokens import PAUSE, is_han, normalise
from car1_llm.language.values import MARKS, flags_in, flatten, read_value
from car1_llm.turns import STOP

MAX_TEXT_CHARS = 1000
MAX_LOOSE_TOKENS = 60


@dataclass(frozen=True)
class Reading:
    lattice: Lattice
    clauses: tuple[Clause, ...] = ()  # none unless the whole sentence was read
    unfinished: bool = False
    read_part: tuple[Clause, ...] = ()  # of a sentence that cannot be read, the longest beginning that can
    unread: str = ""  # and the rest


class LooseReading(NamedTuple):
    clauses: tuple[Clause, ...]
    passed: tuple[range, ...]  # the runs of tokens that were passed over
    request_starts: tuple[int, ...]  # the first word of each request itself


class Reader:
    def __init__(self, catalog: Catalog) -> None:
        self._step_m = catalog.parameters.step_m
        self._grammars: dict[tuple[str, ...], Grammar] = {}
        # Skills that this robot lacks are still understood, so that they can be refused by name.
        self.skills = Skills(catalog.skills)
        for name, shipped in shipped_skills().items():
            own = self.skills.get(name, shipped)
            self.skills[name] = own.model_copy(update={"slots": shipped.slots | own.slots})

    def grammar(self, languages: tuple[str, ...]) -> Grammar:
        if languages not in self._grammars:
            self._grammars[languages] = load_grammar(languages, self.skills)
        return self._grammars[languages]

    def lattice(self, text: str, lexicon: Lexicon, alternatives: Alternatives | None = None) -> Lattice:
        return Lattice(text, self.grammar(languages_of(normalise(text)) or (DEFAULT_LANGUAGE,)), lexicon, alternatives)

    def respell(self, text: str, lexicon: Lexicon, alternatives: Alternatives) -> str | None:
        """The text with those alternatives put in that give the cheapest reading of all of it."""
        lattice = self.lattice(text, lexicon, alternatives)
        if not (captures := lattice.whole()):
            return None
        text = lattice.text
        for start, meant in reversed([value for name, value in flatten(captures) if name == "respelled"]):
            words = ("" if is_han(meant[0]) else " ").join(meant)
            text = text[: lattice.tokens[start].start] + words + text[lattice.tokens[start + len(meant) - 1].end :]
        return text

    def read(self, text: str, lexicon: Lexicon) -> Reading:
        lattice = self.lattice(text, lexicon)
        clauses = self.clauses(lattice.whole())
        if {clause.act for clause in clauses} == {"routine"}:  # nothing that is stored may take the place of a stop
            bare = self.read(text, lexicon.without("routine"))
            if says_stop(lattice) or any(clause.skill == STOP.name or clause.act == "no" for clause in bare.clauses):
                return bare
        if clauses:
            return Reading(lattice, clauses)
        lattice.read("sentence")  # to learn how far it gets
        if lattice.is_over(lattice.chart.furthest):
            return Reading(lattice, unfinished=True)
        beginnings = lattice.read("steps")
        if cued_skills(lattice):
            lattice.allow_unknown_name()
            if clauses := self.clauses(lattice.whole()):
                return Reading(lattice, clauses)
        end = max(beginnings, default=0)
        read_part = self.clauses(beginnings[end][1]) if end else ()
        return Reading(lattice, read_part=read_part, unread=lattice.quote(end, lattice.size))

    def read_loosely(self, lattice: Lattice, with_descriptions: bool = False) -> LooseReading:
        """The reading that passes over least. It has no clauses if there is none."""
        captures: Captures = ()
        if lattice.size <= MAX_LOOSE_TOKENS:
            with suppress(TooAmbiguous):
                ends = lattice.grammar.rule("loose_sentence").match(loose_chart(lattice, with_descriptions), 0)
                _, captures = ends.get(lattice.size, (0, ()))
        passed, starts = (
            tuple(value for name, value in flatten(captures) if name == mark) for mark in (PASSED, "request_start")
        )
        return LooseReading(
            self.clauses(captures), _joined(passed), tuple(_past(lattice, start, passed) for start in starts)
        )

    def clauses(self, captures: Captures) -> tuple[Clause, ...]:
        steps: list[Captures] = []
        for name, value in captures:
            if name == "step":
                steps.append(value.captures)
            elif steps:  # a filler after the last step belongs to it
                steps[-1] += ((name, value),)
        try:
            return tuple(map(self.clause, steps))
        except ValueError:
            return ()

    def clause(self, captures: Captures) -> Clause:
        values: dict[str, Any] = {}
        for name, said in captures:
            value = read_value(said, self._step_m) if isinstance(said, Group) else said
            if name not in MARKS and values.setdefault(name, value) != value:
                raise ValueError(f"two values for {name}")
        links = [value for name, value in captures if name == "link"]
        units = [
            self._step_m if value == "step" else float(value) for name, value in flatten(captures) if name == "unit"
        ]
        unit = units[0] if len(units) == 1 else None
        skill, act = values.pop("skill", ""), values.pop("act", "")
        clause = Clause(skill, act, values, flags_in(captures), links[-1] if links else "none", unit)
        return with_slots_kept(clause, self.skills)


def _past(lattice: Lattice, start: int, passed: tuple[range, ...]) -> int:
    """The position after any words that were passed over from `start` on."""
    end = next((run.stop for run in passed if run.start in lattice.passes[start]), start)
    return end + (lattice.texts[end : end + 1] == [PAUSE])


def _joined(runs: tuple[range, ...]) -> tuple[range, ...]:
    """Those that touch, as one."""
    joined: list[range] = []
    for run in runs:
        joined.append(range(joined.pop().start, run.stop) if joined and joined[-1].stop == run.start else run)
    return tuple(joined)
