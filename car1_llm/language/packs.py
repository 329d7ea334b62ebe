"""A language's data: the files under config/language/<code>/."""

import re
from functools import cache

from pydantic import Field

from car1_common.settings import CONFIG_DIR
from car1_common.yaml_files import Section, check, read_yaml
from car1_llm.language.flags import Flag

LANGUAGE_DIR = CONFIG_DIR / "language"
DEFAULT_LANGUAGE = "en"


class Pack(Section):
    """words.yaml, which explains each key."""

    script: str
    digits: dict[str, int]
    numerals: tuple[str, ...]
    numeral_joints: tuple[str, ...]
    not_numerals: str = "$^"
    not_in_names: frozenset[str]
    signs: dict[str, str] = Field(default_factory=dict)
    said_in_names: dict[str, str] = Field(default_factory=dict)
    rooms: tuple[str, ...] = ()
    proper_name: str
    speaker: tuple[str, ...]
    plurals: tuple[str, ...] = ()
    possessives: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    article: str = "$^"
    hesitations: frozenset[str] = frozenset()
    drawn_out: str = "$^"
    digit_words: dict[str, str] = Field(default_factory=dict)
    questions: dict[str, str] = Field(default_factory=dict)
    forms: dict[Flag, dict[str, tuple[str, ...]]] = Field(default_factory=dict)
    tags: dict[str, tuple[str, ...]] = Field(default_factory=dict)


@cache
def packs() -> dict[str, Pack]:
    files = sorted(LANGUAGE_DIR.glob("*/words.yaml"))
    return {file.parent.name: check(Pack, read_yaml(file), file) for file in files}


@cache
def rule_texts(language: str) -> dict[str, str]:
    """The language's named templates; those of the empty code are shared by all."""
    files = sorted((LANGUAGE_DIR / language).glob("grammar/*.yaml"))
    return {name: text for file in files for name, text in read_yaml(file).items()}


@cache
def shipped_phrasings(language: str) -> dict[str, tuple[str, ...]]:
    """By skill."""
    return {name: tuple(texts) for name, texts in read_yaml(LANGUAGE_DIR / language / "skills.yaml").items()}


def without_possessive(name: str) -> str:
    """ "My desk" as "desk"."""
    words = (word for pack in packs().values() for word in pack.own if name.casefold().startswith(word))
    return name[len(next(words, "")) :]


def languages_of(text: str) -> tuple[str, ...]:
    """The languages whose script occurs in `text`. Latin letters turn up in any, so the default comes last."""
    found = [code for code, pack in packs().items() if re.search(pack.script, text)]
    return tuple(sorted(found, key=lambda code: code == DEFAULT_LANGUAGE))
