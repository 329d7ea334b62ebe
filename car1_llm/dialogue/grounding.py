"""Which object or place a phrase means, given the dialogue and the world."""

from collections.abc import Mapping
from dataclasses import replace

from car1_llm.dialogue.checks import Mention
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.feasibility import candidates, which_one
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.wording import listed
from car1_llm.language.values import Spot, Thing

Belongings = Mapping[str, Mapping[str, str]]  # person: kind of object: its colour


class Grounding:
    def __init__(self, situation: Situation, context: Context, speaker: str, belongings: Belongings) -> None:
        self._situation, self._context, self._belongings = situation, context, belongings
        self._speaker = speaker or context.name
        self.known: list[Mention] = []  # what the dialogue or the world supplied, not the sentence
        self.learned: list[tuple[str, Thing]] = []  # who owns what, as told in passing

    def place(self, said: tuple[Spot, ...] | str, slot: str) -> str:
        """The key of a place that was said, or that is a phrasing's constant."""
        situation, context = self._situation, self._context
        spot, *others = (Spot(said),) if isinstance(said, str) else said
        key = {"here": "user", "there": context.place, "back": context.came_from, "origin": context.taken_from}.get(
            spot.word, spot.key
        )
        if others or not (key or spot.unknown):
            raise Objection(situation.say("ask_to"), slot)
        if key not in situation.places:
            raise situation.unknown_place(spot.unknown or key, slot)
        if spot.within and spot.within not in (key, situation.places[key].room or spot.within):
            raise Objection(
                situation.say("not_within", place=situation.place(key), room=situation.place(spot.within)), slot
            )
        self.known += [Mention("place", key)] if spot.word or isinstance(said, str) else []
        return key

    def things(self, said: Thing) -> list[Thing]:
        """The things meant, each with a kind. None, when "it" refers to nothing."""
        things = self._things(said)
        for thing in things:
            self.known += [Mention("object", thing.kind)] if not said.kind else []
            self.known += [Mention("color", thing.color)] if not said.color else []
            self.known += [Mention("place", thing.source.key)] if thing.source and not said.source else []
        return things

    def _things(self, thing: Thing) -> list[Thing]:
        situation = self._situation
        if thing.unknown:
            raise situation.unknown_object(thing.unknown, "object")
        if thing == Thing() and self._context.thing and self._context.thing.tag:  # "I'm thirsty, get me something"
            thing = self._context.thing
        if thing.tag:
            return [self._meeting_need(thing)]
        if not thing.kind and not (thing.every and thing.source):
            thing = self._referred(thing)
            if not thing.kind:
                return []
        if (thing.mine or thing.owner) and thing.kind:
            thing = self._owned(thing)
        if thing.source_is_shared and situation.objects is not None and not self._matching(thing):
            thing = replace(thing, source=None)
        if thing.other:
            thing = self._other(thing)
        return self._each(thing) if thing.every or thing.count != 1 else [thing]

    def _matching(self, thing: Thing) -> list[Thing]:
        place = self.place((thing.source,), "from") if thing.source else ""
        objects = [item for item in self._situation.objects or () if not item.missing]
        kinds = [thing.kind] if thing.kind else dict.fromkeys(item.kind for item in objects)
        found = [item for kind in kinds for item in candidates(objects, kind, thing.color, place)]
        return [Thing(item.kind, item.color, thing.source) for item in found]

    def _referred(self, thing: Thing) -> Thing:
        known = self._context.thing
        if not thing.color and not thing.source and known:
            return replace(thing, kind=known.kind, color="" if thing.every else known.color, source=known.source)
        fitting = self._matching(thing) if thing.color or thing.source else []
        kinds = {one.kind for one in fitting}
        if known and (known.kind in kinds or self._situation.objects is None):
            return replace(thing, kind=known.kind)
        return replace(thing, kind=kinds.pop()) if len(kinds) == 1 else thing

    def _meeting_need(self, thing: Thing) -> Thing:
        situation = self._situation
        kinds = [kind for kind, declared in situation.catalog.objects.items() if thing.tag in declared.tags]
        offers = [replace(thing, kind=kind, tag="", every=False) for kind in kinds]
        offers = [offer for offer in offers if situation.objects is None or self._matching(offer)]
        if not offers:
            raise Objection(situation.say("nothing_for_need"), "object")
        situation.doubts.append("")
        return offers[0]

    def _owned(self, thing: Thing) -> Thing:
        situation, owner = self._situation, thing.owner or self._speaker
        if thing.color:
            self.learned += [(owner, thing)] if owner else []
            return thing
        if color := self._belongings.get(owner, {}).get(thing.kind):
            return replace(thing, color=color)
        name = situation.object(thing.kind)
        alike = candidates(situation.objects or (), thing.kind)
        if not owner and (self._belongings or len(alike) > 1):
            raise Objection(situation.say("whose", object=name), "object")
        if len(alike) > 1:
            raise which_one(alike, situation)
        if others := [person for person, owned in self._belongings.items() if thing.kind in owned]:
            situation.doubts.append(situation.say("belongs_to", object=name, person=listed(others, situation.language)))
        return thing

    def _other(self, thing: Thing) -> Thing:
        known = self._context.thing
        others = [one for one in self._matching(Thing(thing.kind)) if not known or one.color != known.color]
        if len(others) != 1:
            raise Objection(self._situation.say("ask_object"), "object")
        return others[0]

    def _each(self, thing: Thing) -> list[Thing]:
        situation, found = self._situation, self._matching(thing)
        if situation.objects is None and thing.kind and thing.count == 1:
            return [thing]
        if situation.objects is None:
            raise Objection(situation.say("one_at_a_time"), "object")
        if not found or thing.count not in (1, len(found)):
            name = situation.object(thing.kind, thing.color) if thing.kind else situation.say("things")
            raise Objection(situation.say("count_differs", count=len(found), object=name), "object")
        return found
