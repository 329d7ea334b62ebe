"""What the dialogue remembers from one sentence to the next."""

from dataclasses import dataclass, field

from car1_llm.language.reader import Clause
from car1_llm.language.values import Thing
from car1_llm.turns import Intent


@dataclass(frozen=True)
class Pending:
    """The open question. Only the very next sentence can answer it."""

    clauses: tuple[Clause, ...] = ()  # the plan so far
    step: int = 0
    slot: str = ""  # what was asked about that step; empty asks for a yes
    beginning: str = ""  # or a sentence that broke off
    queued: bool = False
    question: str = ""
    options: tuple[Thing, ...] = ()  # those that the question names, in its order


@dataclass
class Context:
    language: str = "en"
    name: str = ""  # what the user said that they are called
    enrolled: str = ""  # the name that a voice was last enrolled under
    thing: Thing | None = None  # "it"
    place: str = ""  # "there"
    came_from: str = ""  # "back"
    taken_from: str = ""  # where "it" goes back to
    plan: tuple[Intent, ...] = field(default_factory=tuple)  # the last one that acted, for "again" and corrections
    pending: Pending | None = None
