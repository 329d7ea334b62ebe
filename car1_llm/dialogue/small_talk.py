"""Answers to what moves nothing: small talk, questions about the robot, and lessons."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from car1_common.geometry import Pose
from car1_common.objects import matching
from car1_common.places import MAX_NAME_CHARS
from car1_llm.dialogue.agenda import AgendaItem, agenda
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.effects import (
    AddPerson,
    Forget,
    LearnOwner,
    LearnPlace,
    LearnRoutine,
    LearnUsualRoom,
    MoveSchedule,
    MoveUser,
    RemovePerson,
)
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.situation import Objection
from car1_llm.dialogue.timing import readings
from car1_llm.home_map import USER
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.lattice import MAX_NAME_TOKENS
from car1_llm.language.packs import packs
from car1_llm.language.spellings import spelling
from car1_llm.language.tokens import tokenize
from car1_llm.language.values import Thing
from car1_llm.plans import Plan
from car1_llm.turns import Turn
from car1_llm.wording import listed

MAX_EXAMPLES = 6
NAMED_KINDS = ("place", "object", "color", "routine")


def name_in(introduction: Clause) -> str:
    return str(introduction.values.get("name") or introduction.values["person_name"])


class SmallTalk:
    """Each act of config/language/*/grammar/talk.yaml that needs an answer is a method of the same name."""

    def __init__(self, checker: PlanChecker) -> None:
        self.turn, self.situation, self.context = checker.blank, checker.situation, checker.context
        self.knowledge, self.speaker, self._effects = checker.knowledge, checker.speaker, checker.situation.effects

    def answer(self, clause: Clause) -> Turn:
        method: Callable[[Clause], Turn] = getattr(self, clause.act, self._small_talk)
        return method(clause)

    def _say(self, key: str, **values: object) -> Turn:
        return replace(self.turn, reply=self.situation.say(key, **values))

    def _tell(self, key: str, **values: object) -> Turn:
        return replace(self._say(key, **values), kind="query")

    def _list(self, items: Sequence[str]) -> str:
        return listed(items, self.situation.language)

    def _small_talk(self, clause: Clause) -> Turn:
        return replace(
            self._say(clause.act if clause.act in ("greet", "thanks", "who_am_i") else "noted"), for_model=True
        )

    def yes(self, clause: Clause) -> Turn:
        return self.turn

    def no(self, clause: Clause) -> Turn:
        return self._say("will_not")

    def quieter(self, clause: Clause) -> Turn:
        return replace(self._say("volume_changed"), request="quieter")

    def louder(self, clause: Clause) -> Turn:
        return replace(self._say("volume_changed"), request="louder")

    def be_quiet(self, clause: Clause) -> Turn:
        """Any new sentence ends what the robot was saying."""
        return self.turn

    def usual_room(self, clause: Clause) -> Turn:
        situation, (spot,) = self.situation, clause.values["place"]
        name = clause.values.get("place_name") or name_in(clause)
        if spot.key not in situation.places or spot.key in situation.home.people:
            raise situation.unknown_place(spot.unknown or spot.key, "")
        if name not in situation.home.people and any(situation.lexicon.key(kind, name) for kind in NAMED_KINDS):
            raise Objection(situation.say("name_taken", name=name))
        self._effects.append(LearnUsualRoom(name, spot.key))
        name = situation.place(name) if name in situation.home.people else name
        return self._say("learned_room", name=name, place=situation.place(spot.key))

    def agenda(self, clause: Clause) -> Turn:
        if self.knowledge.store.problem:
            raise Objection(self.knowledge.store.problem)
        items = [self._numbered(item) for item in agenda(self.knowledge.store.taught, self.situation)]
        return replace(self.turn, kind="query", reply=self.situation.joined(*items) or self.situation.say("no_agenda"))

    def unschedule(self, clause: Clause) -> Turn:
        taught, values = self.knowledge.store.taught, clause.values
        items = [item for item in agenda(taught, self.situation) if item.name in taught.schedules]
        chosen = [item for item in items if self._is_meant(item, values)]
        if not chosen or (chosen[1:] and Flag.EVERY not in clause.flags):
            listing = self.situation.joined(*map(self._numbered, chosen or items))
            raise Objection(self.situation.say("which_schedule" if items else "no_agenda", schedules=listing))
        self._effects += [MoveSchedule(item.name, None) for item in chosen]
        return self._say("unscheduled", schedules=self.situation.joined(*map(self._numbered, chosen)))

    def _is_meant(self, item: AgendaItem, values: Mapping[str, Any]) -> bool:
        if "number" in values:
            return item.name == f"{values['number']:g}"
        if "at" in values and not (
            item.intent and item.intent.slots.get("at") in readings(values["at"], self.situation)
        ):
            return False
        return spelling(values.get("words") or values.get("name", "")) in spelling(item.words)

    def _numbered(self, item: AgendaItem) -> str:
        key = "schedule_item" if item.name in self.knowledge.store.taught.schedules else "rule_item"
        return self.situation.say(key, name=item.name, words=item.words)

    def tell_name(self, clause: Clause) -> Turn:
        self.context.name = name_in(clause)
        return self._say("hello_name", name=self.context.name)

    def ask_name(self, clause: Clause) -> Turn:
        name = self.speaker or self.context.name
        return self._say("your_name" if name else "no_name", name=name)

    def clear(self, clause: Clause) -> Turn:
        self.context.become(Context(self.context.language))
        return replace(self._say("cleared"), request="clear")

    def doing(self, clause: Clause) -> Turn:
        situation = self.situation
        steps = situation.world.doing if situation.world else ()
        return self._tell("doing" if steps else "idle", plan=situation.wording.plan(steps, situation.language))

    def holding(self, clause: Clause) -> Turn:
        held = self.situation.world.holding if self.situation.world else None
        if held:
            return self._tell("holding", object=self.situation.object(held.kind, held.color))
        return self._tell("gripper_unknown" if self.situation.objects is None else "gripper_empty")

    def abilities(self, clause: Clause) -> Turn:
        situation = self.situation
        acting = {name: skill for name, skill in situation.catalog.skills.items() if not skill.read_only}
        names = [situation.wording.skill(name, situation.language) for name in acting]
        examples = [text for skill in acting.values() for text in skill.examples.get(situation.language, ())[:1]]
        quoted = [situation.say("quoted", text=text) for text in examples[:MAX_EXAMPLES:2]]
        skills = situation.say("list_comma").join(names)
        return self._tell("abilities", skills=skills, examples=situation.say("list_comma").join(quoted))

    def where_is(self, clause: Clause) -> Turn:
        key = self.context.place = clause.values["place"][0].key
        place, name = self.situation.places[key], self.situation.place(key)
        if room := self.situation.home.people.get(key):
            self.context.person = key
            return self._tell("usually_in", name=name, place=self.situation.place(room))
        if not place.pose:
            return self._tell("where_place", place=name)
        point = self.situation.say("point", x=f"{place.pose.x:g}", y=f"{place.pose.y:g}")
        room = self.situation.place(place.room) if place.room else ""
        return self._tell("place_in_room" if room else "place_at", place=name, room=room, point=point)

    def places(self, clause: Clause) -> Turn:
        situation = self.situation
        names = [situation.wording.place(key, situation.language) for key in situation.home.place_keys(False)]
        return self._tell("places" if names else "nothing_taught", known=self._list(names))

    def taught(self, clause: Clause) -> Turn:
        store, situation = self.knowledge.store, self.situation
        if store.problem:
            raise Objection(store.problem)
        places = [situation.wording.place(key, situation.language) for key in store.taught.places]
        sections = {"taught_places": places, "taught_routines": list(store.taught.routines)}
        parts = [situation.say(key, known=self._list(names)) for key, names in sections.items() if names]
        return replace(
            self.turn, kind="query", reply=situation.say("space").join(parts) or situation.say("nothing_taught")
        )

    def teach_place(self, clause: Clause) -> Turn:
        world = self.situation.world
        if world and not world.pose:
            raise Objection(self.situation.say("no_pose"))
        name = re.sub(packs()[self.situation.language].article, "", clause.values["name"])
        return self.remember_place(name, world.pose if world else None)

    def remember_place(self, name: str, pose: Pose | None) -> Turn:
        if not spelling(name) or len(name) > MAX_NAME_CHARS or not name.isprintable():
            raise Objection(self.situation.say("bad_name", limit=MAX_NAME_CHARS))
        if any(self.situation.lexicon.key(kind, name) for kind in ("object", "color", "routine")):
            raise Objection(self.situation.say("name_taken", name=name))
        key = self.context.place = self.knowledge.key_to_teach(name)
        self._effects += [LearnPlace(name, pose)] if pose else []
        is_known = key in self.situation.places
        return self._say("learned_user" if key == USER else "moved_place" if is_known else "learned_place", name=name)

    def whereabouts(self, clause: Clause) -> Turn:
        """ "I'm in the bedroom"."""
        spot, *others = clause.values["place"]
        if spot.unknown:
            return self._small_talk(clause)
        if others or spot.key in ("", USER) or not self.situation.places[spot.key].pose:
            raise Objection(self.situation.say("where_user"))
        self._effects.append(MoveUser(spot.key))
        self.context.place = spot.key
        return self._say("moved_user", place=self.situation.place(spot.key))

    def remember_routine(self, name: str, intents: Plan) -> Turn:
        self._effects.append(LearnRoutine(name, intents))
        return self._say(
            "learned_routine", name=name, plan=self.situation.wording.plan(intents, self.situation.language)
        )

    def remember_that(self, clause: Clause) -> Turn:
        return self.remember_guess(*(self.context.guess or ("", ())))

    def remember_guess(self, phrase: str, intents: Plan) -> Turn:
        if not phrase or len(tokenize(phrase)) > MAX_NAME_TOKENS:
            return self._say("nothing_to_remember")
        return self.remember_routine(phrase, intents)

    def forget(self, clause: Clause) -> Turn:
        (name,) = clause.values.values()
        taught = self.knowledge.store.taught
        if name not in (*taught.places, *taught.routines, *taught.usual_rooms):
            is_place = name in self.situation.places
            raise Objection(self.situation.say("not_taught", name=self.situation.place(name) if is_place else name))
        self._effects.append(Forget(name))
        return self._say("forgotten", name=name)

    def enrol_voice(self, clause: Clause) -> Turn:
        person = clause.values.get("name") or self.context.name or self.speaker
        if not person:
            raise Objection(self.situation.say("name_for_voice"))
        self.context.name = self.context.enrolled = person
        self._effects.append(AddPerson(person))
        return replace(self.turn, request="enrol_voice", person=person)

    def forget_voice(self, clause: Clause) -> Turn:
        person = clause.values.get("person_name") or self.speaker or self.context.name
        if not person:
            raise Objection(self.situation.say("whose_voice"))
        if not self.knowledge.belongings.get(person):  # what they own was taught apart, and stays
            self._effects.append(RemovePerson(person))
        return replace(self.turn, request="forget_voice", person=person)

    def own(self, clause: Clause) -> Turn:
        """ "The blue box is mine", or "my box is the blue one"."""
        parts = [*clause.values["object"], *clause.values.get("same", ())]
        said = {
            name: next((getattr(part, name) for part in parts if getattr(part, name)), "")
            for name in ("kind", "color", "owner", "mine")
        }
        if ("same" in clause.values and not (said["mine"] or said["owner"])) or len(parts) > 2:
            return self._small_talk(clause)
        known = self.context.thing or Thing()
        kind, color = (
            said["kind"] or known.kind,
            said["color"] or (known.color if said["kind"] in ("", known.kind) else ""),
        )
        alike = matching(self.situation.objects or (), kind, color)
        color = color or (alike[0].color if len(alike) == 1 else "")
        person = clause.values.get("person_name") or said["owner"] or self.speaker or self.context.name
        if not (kind and color and person):
            raise Objection(self.situation.say("own_needs_color" if person else "own_needs_name"))
        self._effects.append(LearnOwner(person, kind, color))
        return self._say("learned_owner", object=self.situation.object(kind, color), person=person)
