"""Every name that the robot knows: the configured ones, and those it has been taught."""

from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.geometry import Pose
from car1_common.places import Place
from car1_llm.dialogue.effects import (
    AddPerson,
    AddSchedule,
    Effect,
    Forget,
    KeepOut,
    LearnOwner,
    LearnPlace,
    LearnRoutine,
    LearnUsualRoom,
    MoveSchedule,
    MoveUser,
    RemovePerson,
)
from car1_llm.dialogue.taught import MAX_SCHEDULES, Schedule, Store, Taught
from car1_llm.home_map import USER, HomeMap
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.packs import packs, without_possessive
from car1_llm.language.spellings import spelling
from car1_llm.wording import Wording


class Knowledge:
    def __init__(self, catalog: Catalog, path: Path | None) -> None:
        self.catalog = catalog
        self.store = Store(path)
        self.home = HomeMap(catalog)
        self.wording = Wording(catalog, self.home)
        self._user_at = ""
        self._rebuild()

    def reload(self) -> None:
        if self.store.reload():
            self._rebuild()

    def key_to_teach(self, name: str) -> str:
        """A place's own name moves it. Any other makes a new place, even one that a known place answers to."""
        key = self.lexicon.key("place", name)
        own_names = [key, *(self.wording.place(key, language) for language in packs())] if key else []
        return key if key and spelling(name) in map(spelling, own_names) else name

    def apply(self, effect: Effect) -> None:
        """Raises Car1Error, and changes nothing, if it cannot be stored."""
        match effect:
            case LearnPlace(name, pose):
                key, rounded = self.key_to_teach(name), Pose(*(round(float(part), 3) for part in pose))
                self._user_at = "" if key == USER else self._user_at
                self._change(lambda taught: taught.places.update({key: rounded}))
            case LearnRoutine(name, plan):
                key, steps = self.lexicon.key("routine", name) or name, [intent.as_json() for intent in plan]
                self._change(lambda taught: taught.routines.update({key: steps}))
            case LearnOwner(person, kind, color):
                self._change(lambda taught: taught.people.setdefault(person, {}).update({kind: color}))
            case AddPerson(person):
                self._change(lambda taught: taught.people.setdefault(person, {}))
            case RemovePerson(person):
                self._change(lambda taught: taught.people.pop(person, None))
            case Forget(name):
                self.forget(name)
            case LearnUsualRoom(person, place):
                self._change(lambda taught: taught.usual_rooms.update({person: place}))
            case AddSchedule(schedule):
                self._change(lambda taught: _add_schedule(taught.schedules, schedule))
            case MoveSchedule(name, due):
                self._change(lambda taught: _move_schedule(taught.schedules, name, due))
            case KeepOut(place, None):
                self._change(lambda taught: taught.keep_out.pop(place, None))
            case KeepOut(place, hours):
                self._change(lambda taught: taught.keep_out.update({place: (hours[0], hours[1]) if hours else ()}))
            case MoveUser(place):
                self._user_at = place
                self._rebuild()

    def forget(self, name: str) -> bool:
        """Forgets a taught place, routine, person, schedule or rule, and says whether there was one."""
        self.reload()
        spellings = {spelling(name), spelling(self.lexicon.key("place", name) or name)}

        def matches(taught: Taught) -> list[tuple[dict, str]]:
            sections = (taught.places, taught.routines, taught.people, taught.usual_rooms, taught.keep_out)
            if name in taught.schedules:
                return [(taught.schedules, name)]
            return [(section, key) for section in sections for key in section if spelling(key) in spellings]

        if not matches(self.store.taught):
            return False
        self._change(lambda taught: [section.pop(key) for section, key in matches(taught)])
        return True

    def takes_body(self, schedule: Schedule) -> bool:
        skills, names = self.catalog.skills, (str(step.get("intent")) for step in schedule.do)
        return any(name not in skills or skills.takes_body(name) for name in names)

    def _change(self, edit: Callable[[Taught], object]) -> None:
        try:
            self.store.change(edit)
        finally:
            self._rebuild()

    def _rebuild(self) -> None:
        taught, places = self.store.taught, dict(self.catalog.places)
        # "My corner" also answers to "corner". Coming first, that name yields to any other place's.
        short = {
            key: Place(names=(without_possessive(key),)) for key in taught.places if without_possessive(key) != key
        }
        places = short | places
        for key, pose in taught.places.items():
            places[key] = places.get(key, Place()).model_copy(update={"pose": pose})
        usual = places.get(USER, Place())
        if self._user_at in places and not (usual.pose and self._user_at == usual.room):
            there = places[self._user_at]
            places[USER] = usual.model_copy(update={"pose": there.pose, "room": there.room or self._user_at})
        self.belongings = {person: dict(owned) for person, owned in taught.people.items()}
        for kind, declared in self.catalog.objects.items():
            for person, color in declared.owners.items():
                self.belongings.setdefault(person, {}).setdefault(kind, color)
        rooms = {name: person.room for name, person in self.catalog.people.items()} | taught.usual_rooms
        people = {name: room for name, room in rooms.items() if room in places and name not in places}
        names = {name: person.names for name, person in self.catalog.people.items()}
        places = {name: Place(names=names.get(name, ())) for name in people} | places
        self.home.places, self.home.people, self.home.rules = places, people, taught.keep_out
        self.lexicon = Lexicon(self.catalog, places, taught.routines, self.belongings, people)


def _add_schedule(schedules: dict[str, Schedule], schedule: Schedule) -> None:
    """Said twice, it is stored once, so that the medicine is not brought twice."""
    if len(schedules) >= MAX_SCHEDULES:
        raise Car1Error(f"There are {MAX_SCHEDULES} schedules already.")
    if schedule not in schedules.values():
        schedules[next(str(number) for number in count(1) if str(number) not in schedules)] = schedule


def _move_schedule(schedules: dict[str, Schedule], name: str, due: datetime | None) -> None:
    if due and name in schedules:
        schedules[name] = schedules[name].model_copy(update={"due": due})
    else:
        schedules.pop(name, None)
