"""What every stage of judging a plan is given, and how a stage says no."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from car1_common.catalog import Catalog
from car1_common.places import Place
from car1_common.skills import Skills
from car1_llm.dialogue.effects import Effect
from car1_llm.home_map import USER, HomeMap
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.values import Thing
from car1_llm.replies import reply
from car1_llm.turns import KnownObject, World
from car1_llm.wording import Wording, listed


class Objection(Exception):
    """Why a plan cannot start. With a `slot`, it is a question that a short answer about that step settles."""

    def __init__(self, words: str, slot: str = "", options: Sequence[Thing] = ()) -> None:
        super().__init__(words)
        self.words, self.slot, self.options = words, slot, tuple(options)
        self.step = 0  # counted over the plan's skills as written, through its groups


@dataclass
class Situation:
    """It lasts for one sentence."""

    catalog: Catalog
    lexicon: Lexicon
    wording: Wording
    language: str
    world: World | None  # None judges language alone
    notes: list[str] = field(default_factory=list)  # said along with the plan
    doubts: list[str] = field(default_factory=list)  # said before asking for a yes; may be empty strings
    effects: list[Effect] = field(default_factory=list)

    @property
    def skills(self) -> Skills:
        return self.catalog.skills

    @property
    def home(self) -> HomeMap:
        return self.wording.home

    @property
    def places(self) -> Mapping[str, Place]:
        return self.lexicon.places

    @property
    def objects(self) -> tuple[KnownObject, ...] | None:
        return self.world.objects if self.world else None

    @property
    def now(self) -> datetime:
        return self.world.now if self.world else datetime.now()

    def say(self, key: str, /, **values: object) -> str:
        return reply(self.language, key, **values)

    def doubt_hearing(self, doubt: str) -> None:
        """Of a sentence that recognition was unsure of, any plan is only offered."""
        self.doubts += [self.say("doubt_beginning" if doubt == "beginning" else "doubt")] if doubt else []

    def joined(self, *sentences: str) -> str:
        return self.say("space").join(filter(None, sentences))

    def place(self, key: object) -> str:
        return self.wording.the_place(str(key), self.language)

    def object(self, kind: object, color: object = "") -> str:
        return self.wording.object(str(kind), str(color), self.language)

    def unknown_place(self, name: str, slot: str) -> Objection:
        keys = (key for key in self.places if key != USER and key not in self.home.people)
        known = listed((self.wording.place(key, self.language) for key in keys), self.language)
        return Objection(self.say("unknown_place" if known else "no_places", name=name, known=known), slot)

    def unknown_object(self, name: str, slot: str) -> Objection:
        known = listed(map(self.object, self.catalog.objects), self.language)
        return Objection(self.say("unknown_object", name=name, known=known), slot)
