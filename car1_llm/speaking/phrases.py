"""Cutting replies into phrases, so that the first can be heard while the rest are synthesised."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from car1_common.settings import CONFIG_DIR
from car1_common.yaml_files import Section, check, read_yaml
from car1_llm.replies import templates

CLAUSE_END = re.compile(r"(?<=[，。！？；：\n])|(?<=[,.!?;:])\s")
MARKUP = re.compile(r"[*_`#|\[\]<>\x00-\x1f]+")  # Piper would also read [[...]] as phonemes
LONGEST_PHRASE = 100  # characters
USUAL_PHRASES = 40


class Phrase(NamedTuple):
    text: str
    language: str


class SpokenLanguage(Section):
    script: re.Pattern[str]
    backchannels: tuple[str, ...]


@cache
def languages() -> dict[str, SpokenLanguage]:
    paths = sorted(CONFIG_DIR.glob("language/*/voice/speaking.yaml"))
    return {path.parents[1].name: check(SpokenLanguage, read_yaml(path), path) for path in paths}


def phrases_of(text: str, language: str) -> list[Phrase]:
    """The clauses of `text`. Words of another language, such as a place's name, go to that language's voice."""
    return [
        Phrase(line, run.language)
        for clause in CLAUSE_END.split(text)
        for run in _runs(MARKUP.sub(" ", clause), language)
        for line in textwrap.wrap(run.text.strip(), LONGEST_PHRASE)
        if any(map(str.isalnum, line))
    ]


def _runs(text: str, language: str) -> Iterator[Phrase]:
    foreign = "|".join(f"(?P<{name}>{other.script.pattern})" for name, other in languages().items() if name != language)
    position = 0
    for match in re.finditer(foreign, text):
        yield Phrase(text[position : match.start()], language)
        yield Phrase(match[0], str(match.lastgroup))
        position = match.end()
    yield Phrase(text[position:], language)


@cache
def usual_phrases(language: str) -> tuple[Phrase, ...]:
    """The fixed clauses that open replies, the commonest and shortest first. They are what a user waits for."""
    openings = (CLAUSE_END.split(template)[0] for template in templates(language).values())
    counts = Counter(phrase for clause in openings if "{" not in clause for phrase in phrases_of(clause, language))
    return tuple(sorted(counts, key=lambda phrase: (-counts[phrase], len(phrase.text)))[:USUAL_PHRASES])


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
