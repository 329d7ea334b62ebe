"""What every stage of judging a plan is given, and how a stage says no."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from car1_common.catalog import Catalog
from car1_common.places import Place
from car1_llm.dialogue.wording import Wording, listed
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.values import Thing
from car1_llm.replies import reply
from car1_llm.turns import KnownObject, World


class Objection(Exception):
    """Why a plan cannot start. With a `slot`, it is a question that a short answer about that step settles."""

    def __init__(self, words: str, slot: str = "", options: Sequence[Thing] = ()) -> None:
        super().__init__(words)
        self.words, self.slot, self.options = words, slot, tuple(options)
        self.step = 0


@dataclass
class Situation:
    catalog: Catalog
    lexicon: Lexicon
    wording: Wording
    language: str
    world: World | None  # None judges language alone
    notes: list[str] = field(default_factory=list)  # said along with the plan
    doubts: list[str] = field(default_factory=list)  # said before asking for a yes; may be empty strings

    @property
    def places(self) -> Mapping[str, Place]:
        return self.lexicon.places

    @property
    def objects(self) -> tuple[KnownObject, ...] | None:
        return self.world.objects if self.world else None

    def say(self, key: str, /, **values: object) -> str:
        return reply(self.language, key, **values)

    def place(self, key: object) -> str:
        return self.wording.the_place(str(key), self.language)

    def object(self, kind: object, color: object = "") -> str:
        return self.wording.object(str(kind), str(color), self.language)

    def unknown_place(self, name: str, slot: str) -> Objection:
        known = listed((self.wording.place(key, self.language) for key in self.places if key != "user"), self.language)
        return Objection(self.say("unknown_place" if known else "no_places", name=name, known=known), slot)

    def unknown_object(self, name: str, slot: str) -> Objection:
        known = listed(map(self.object, self.catalog.objects), self.language)
        return Objection(self.say("unknown_object", name=name, known=known), slot)
