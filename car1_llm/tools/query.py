"""What a read-only skill is given."""

from dataclasses import dataclass

from car1_common.errors import Car1Error
from car1_common.objects import fits
from car1_llm.replies import reply
from car1_llm.turns import Intent, KnownObject, World
from car1_llm.wording import Wording


@dataclass(frozen=True)
class Query:
    intent: Intent
    world: World
    wording: Wording
    language: str

    def say(self, key: str, /, **values: object) -> str:
        return reply(self.language, f"tool_{key}", **values)

    def error(self, key: str, /, **values: object) -> Car1Error:
        return Car1Error(self.say(key, **values))

    def slot(self, name: str) -> str:
        return str(self.intent.slots.get(name, ""))

    def place(self, key: str) -> str:
        return self.wording.the_place(key, self.language)

    def thing(self, kind: str, color: str) -> str:
        return self.wording.the_object(kind, color, self.language)

    def asks_for(self, item: KnownObject) -> bool:
        """By key, or by the name that a model copied from the sentence."""
        wording, kind, color = self.wording, self.slot("object").lower(), self.slot("color").lower()
        names = (wording.object(item.kind, "", self.language), wording.color(item.color, self.language))
        keys = {
            name.lower(): key
            for key, *spoken in zip((item.kind, item.color), names, strict=True)
            for name in (key, *spoken)
        }
        return bool(kind) and fits(item, keys.get(kind, kind), keys.get(color, color))
