"""Which object or place a phrase means, given the dialogue and the world."""

import math
from collections.abc import Mapping
from dataclasses import replace

from car1_common.geometry import Pose
from car1_common.objects import ANY, fits, matching
from car1_llm.dialogue.checks import Mention
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.feasibility import may_be_found, which_one
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.home_map import USER
from car1_llm.language.flags import Flag
from car1_llm.language.values import Spot, Thing
from car1_llm.turns import KnownObject
from car1_llm.wording import listed

Belongings = Mapping[str, Mapping[str, str]]  # person: kind of object: its colour


class Grounding:
    def __init__(self, situation: Situation, context: Context, speaker: str, belongings: Belongings) -> None:
        self._situation, self._context, self._belongings = situation, context, belongings
        self._speaker = speaker or context.name
        self.known: list[Mention] = []  # what the dialogue or the world supplied, not the sentence
        self.learned: list[tuple[str, Thing]] = []  # who owns what, as told in passing

    def place(
        self, said: tuple[Spot, ...] | str, slot: str, thing: Thing | None = None, here: Spot | None = None
    ) -> str:
        """The key of a place that was said, or that is a phrasing's constant. `thing` is what would go "back"."""
        situation, context = self._situation, self._context
        spot, *others = (Spot(said),) if isinstance(said, str) else said
        if spot.word == "origin":
            key = self._origin(thing, slot)
        elif spot.word == "nearest_room":
            key = self._nearest_room(here)
        else:
            came_from = context.came_from.key if context.came_from else ""
            meant = {"here": USER, "there": context.place, "back": came_from, "person": context.person}
            key = meant.get(spot.word, spot.key)
        if others or not (key or spot.unknown):
            raise Objection(situation.say("ask_to"), slot)
        if key not in situation.places:
            raise situation.unknown_place(spot.unknown or key, slot)
        if spot.within and spot.within not in (key, situation.places[key].room or spot.within):
            raise Objection(
                situation.say("not_within", place=situation.place(key), room=situation.place(spot.within)), slot
            )
        if spot.is_described:  # where a thing lies or is to go, looks can only matter if there are two of the kind
            is_only_one = (thing or slot == "from") and not situation.lexicon.has_namesake(key)
            (situation.notes if is_only_one else situation.doubts).append(
                situation.say("looks_unknown", place=situation.place(key))
            )
        context.person = key if key in situation.home.people else context.person
        self.known += [Mention("place", key)] if spot.word or isinstance(said, str) else []
        return key

    def either_place(self, said: tuple[Spot, ...], slot: str, here: Spot | None) -> Spot:
        """The nearest of them."""
        return min(
            said, key=lambda spot: self._distance_m(self._situation.home.pose_of(self.place((spot,), slot)), here)
        )

    def either_thing(self, said: tuple[Thing, ...], here: Spot | None) -> Thing:
        """The nearest of them that is known to be there, or else the first."""
        if unknown := next((thing for thing in said if thing.unknown), None):
            return unknown
        found = [
            (self._distance_m(item.position, here), n) for n, one in enumerate(said) for item in self._objects(one)
        ]
        return said[min(found)[1]] if found and said[1:] else said[0]

    def neighbour(self, said: Thing) -> Thing:
        """The one thing that another is to be put beside."""
        situation, things = self._situation, self.things(said)
        if len(things) != 1 or things[0].every:
            raise Objection(situation.say("ask_object"), "beside")
        found = self._objects(things[0])
        if situation.objects is not None and not found:
            raise Objection(situation.say("absent", object=situation.object(things[0].kind, things[0].color)), "beside")
        if len({item.color for item in found}) > 1:
            question = which_one(found, situation)
            raise Objection(question.words, "beside", question.options)
        self.known += [Mention("color", item.color) for item in found]
        return replace(things[0], color=found[0].color) if things[0].source and found else things[0]

    def things(self, said: Thing, here: Spot | None = None) -> list[Thing]:
        """The things meant, each with a kind. None, when "it" refers to nothing. One with `every` is a set."""
        things = self._things(said, here)
        for thing in things:
            self.known += [Mention("object", thing.kind)] if not said.kind else []
            self.known += [Mention("color", thing.color)] if not said.color else []
            self.known += [Mention("place", thing.source.key)] if thing.source and not said.source else []
        return things

    def _origin(self, thing: Thing | None, slot: str) -> str:
        taken = [one for one in self._context.taken if thing and fits(one, thing.kind, thing.color) and one.source]
        sources = {one.color: one.source.key for one in taken if one.source}  # the latest of each
        if len(set(sources.values())) != 1:
            raise Objection(self._situation.say("ask_origin"), slot)
        return next(iter(sources.values()))

    def _nearest_room(self, here: Spot | None) -> str:
        home, point = self._situation.home, self._point(here)
        rooms = [key for key in home.place_keys(rooms_only=True) if point and not home.is_at(key, Pose(*point))]
        return min(rooms, key=lambda key: self._distance_m(home.pose_of(key), here), default="")

    def _point(self, here: Spot | None) -> tuple[float, ...] | None:
        """Where the robot will be by then, as well as is known."""
        world = self._situation.world
        pose = (here and (here.point or self._situation.home.pose_of(here.key))) or (world and world.pose)
        return pose[:2] if pose else None

    def _distance_m(self, position: tuple[float, ...] | None, here: Spot | None) -> float:
        point = self._point(here)
        return math.dist(point, position[:2]) if point and position else math.inf

    def _things(self, thing: Thing, here: Spot | None) -> list[Thing]:
        situation = self._situation
        if thing.unknown:
            raise situation.unknown_object(thing.unknown, "object")
        if thing == Thing() and self._context.thing and self._context.thing.tag:  # "I'm thirsty, get me something"
            thing = self._context.thing
        if thing.tag:
            return [self._meeting_need(thing)]
        if not thing.kind:
            thing = self._referred(thing)
            if not thing.kind:
                return []
        if (thing.mine or thing.owner) and thing.kind:
            thing = self._owned(thing)
        if thing.source_is_shared and situation.objects is not None and not self._matching(thing):
            thing = replace(thing, source=None)
        if thing.excepted and not (thing.every or thing.plural):
            return [self._not_excepted(thing)]
        if thing.other:
            thing = self._other(thing)
        if thing.pick:
            return [self._picked(thing, here)]
        return self._each(thing) if thing.every or thing.plural or thing.count != 1 else [thing]

    def _objects(self, thing: Thing) -> list[KnownObject]:
        place = self.place((thing.source,), "from") if thing.source else ""
        return [
            item for item in matching(self._situation.objects or (), thing.kind, thing.color, place) if not item.missing
        ]

    def _matching(self, thing: Thing) -> list[Thing]:
        return [Thing(item.kind, item.color, thing.source) for item in self._objects(thing)]

    def _picked(self, thing: Thing, here: Spot | None) -> Thing:
        """The nearest, or the farthest."""
        situation = self._situation
        if not (
            found := [item for item in self._objects(thing) if situation.world and item != situation.world.holding]
        ):
            key = "cannot_see" if situation.objects is None else "absent"
            raise Objection(situation.say(key, object=situation.object(thing.kind, thing.color)), "object")
        choose = min if thing.pick == Flag.NEAREST else max
        item = choose(found, key=lambda item: self._distance_m(item.position, here))
        has_twin = len(matching(found, item.kind, item.color)) > 1
        self.known.append(Mention("object", item.kind))
        return Thing(item.kind, item.color, Spot(item.surface or item.room) if has_twin else thing.source)

    def _referred(self, thing: Thing) -> Thing:
        known = self._context.thing
        if not thing.color and not thing.source and known:
            color = "" if thing.every or thing.pick else known.color
            every = thing.every or (known.every and not (thing.other or thing.pick))
            return replace(thing, kind=known.kind, color=color, source=known.source, every=every)
        if thing.every:  # "all the red ones", with nothing said of their kind
            return replace(thing, kind=known.kind if known and not thing.source else ANY)
        fitting = self._matching(thing) if thing.color or thing.source else []
        kinds = {one.kind for one in fitting}
        if known and (known.kind in kinds or self._situation.objects is None):
            return replace(thing, kind=known.kind)
        return replace(thing, kind=kinds.pop()) if len(kinds) == 1 else thing

    def _meeting_need(self, thing: Thing) -> Thing:
        situation = self._situation
        kinds = [kind for kind, declared in situation.catalog.objects.items() if thing.tag in declared.tags]
        offers = [replace(thing, kind=kind, tag="", every=False, plural=False) for kind in kinds]
        objects = situation.objects
        offers = [
            one for one in offers if objects is None or self._matching(one) or may_be_found(objects, one.kind, "")
        ]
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
        alike = matching(situation.objects or (), thing.kind)
        if not owner and (self._belongings or len(alike) > 1):
            raise Objection(situation.say("whose", object=name), "object")
        if len(alike) > 1:
            raise which_one(alike, situation)
        if others := [person for person, owned in self._belongings.items() if thing.kind in owned]:
            situation.doubts.append(situation.say("belongs_to", object=name, person=listed(others, situation.language)))
        return thing

    def _not_excepted(self, thing: Thing) -> Thing:
        """ "A box, but not the red one" must come down to one that the plan can name."""
        excepted = [(one.kind, one.color, one.source.key if one.source else "") for one in thing.excepted]
        found = self._objects(thing)
        left = [item for item in found if not any(fits(item, *one) for one in excepted)]
        if len({(item.color, item.surface or item.room) for item in left}) != 1:
            raise Objection(self._situation.say("which_other", object=self._situation.object(thing.kind)), "object")
        has_twin = len(matching(found, thing.kind, left[0].color)) > 1
        return Thing(thing.kind, left[0].color, Spot(left[0].surface or left[0].room) if has_twin else thing.source)

    def _other(self, thing: Thing) -> Thing:
        known = self._context.thing
        others = [one for one in self._matching(Thing(thing.kind)) if not known or one.color != known.color]
        if len(others) != 1:
            raise Objection(self._situation.say("ask_object"), "object")
        return others[0]

    def _each(self, thing: Thing) -> list[Thing]:
        """A set. It stays one until the plan reaches it, since a routine or an earlier step may change its members."""
        situation, found = self._situation, self._objects(thing)
        if situation.objects is None and thing.count != 1:
            raise Objection(situation.say("one_at_a_time"), "object")
        if thing.count not in (1, len(found)):
            name = situation.object(thing.kind, thing.color)
            raise Objection(situation.say("count_differs", count=len(found), object=name), "object")
        is_set = thing.every or len(found) > 1  # "the apples" is one apple, unless more are known
        return [replace(thing, every=is_set, plural=False, count=1)]
