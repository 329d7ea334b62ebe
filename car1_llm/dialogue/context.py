"""What the dialogue remembers of one speaker from one sentence to the next."""

from dataclasses import dataclass

from car1_llm.dialogue.taught import Schedule
from car1_llm.language.clauses import Clause
from car1_llm.language.values import Spot, Thing
from car1_llm.plans import Plan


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
    offer: Plan = ()  # what a yes would start
    doubts: tuple[str, ...] = ()  # which an answer about one slot does not settle
    phrase: str = ""  # the words that the plan was guessed from


@dataclass
class Context:
    """Every value is immutable, so a shallow copy is a whole one. The dialogue changes only its own copy."""

    language: str = "en"
    name: str = ""  # what the user said that they are called
    enrolled: str = ""  # the name that a voice was last enrolled under
    thing: Thing | None = None  # "it"
    place: str = ""  # "there"
    person: str = ""  # "him"
    came_from: Spot | None = None  # "go back"
    taken: tuple[Thing, ...] = ()  # each with the source that it goes back to, the latest last
    plan: Plan = ()  # the last one that acted, for "again" and corrections
    pending: Pending | None = None
    scheduled: Schedule | None = None  # by the last sentence, which "never mind" takes back
    guess: tuple[str, Plan] | None = None  # the last plan with its words, if it was guessed: for "remember that"

    def become(self, other: "Context") -> None:
        vars(self).update(vars(other))
