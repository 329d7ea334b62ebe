"""A compiled grammar. It is kept on disk, since compiling it takes as long as all the rest of a start."""

import hashlib
import pickle
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

import car1_common
from car1_common.skills import Skill
from car1_common.skills_file import SHIPPED
from car1_llm import readings
from car1_llm.atomic import write_atomically
from car1_llm.language.packs import LANGUAGE_DIR
from car1_llm.language.patterns import Pattern

MAX_KEPT = 60  # files of half a megabyte; a skills file has up to three


@dataclass(frozen=True)
class Grammar:
    """The rules of one or more languages. A mixed sentence may use each rule in any of them."""

    languages: tuple[str, ...]
    rules: Mapping[str, Pattern]
    known_words: frozenset[str]  # those that a sentence that can be read may hold
    phrases: frozenset[str]  # every run of literal words in the rules and phrasings

    def rule(self, name: str) -> Pattern:
        return self.rules[name]


def load_grammar(languages: tuple[str, ...], skills: Mapping[str, Skill]) -> Grammar:
    path = user_cache_path("car1") / "grammars" / _fingerprint(languages, skills)
    with suppress(OSError, EOFError, pickle.UnpicklingError):  # missing or damaged: it is made again
        return pickle.loads(path.read_bytes())

    from car1_llm.language.compiler import Compiler  # hassil is slow to import

    grammar = Compiler(languages, skills).grammar()
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(path, pickle.dumps(grammar), 0o600)
        for old in sorted(path.parent.iterdir(), key=lambda one: one.stat().st_mtime)[:-MAX_KEPT]:
            old.unlink()
    return grammar


def _fingerprint(languages: tuple[str, ...], skills: Mapping[str, Skill]) -> str:
    """Of all that a grammar is made from, the code included."""
    code = [*Path(__file__).parent.glob("*.py"), *Path(car1_common.__file__).parent.glob("skill*.py")]
    digest = hashlib.sha256(repr((languages, skills)).encode())
    for source in sorted([*code, Path(readings.__file__), SHIPPED, *LANGUAGE_DIR.rglob("*.yaml")]):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:32]
