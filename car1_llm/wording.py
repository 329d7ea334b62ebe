"""How the robot speaks of places, objects and steps."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from car1_common.catalog import Catalog
from car1_common.objects import ANY
from car1_common.places import Place
from car1_common.skills import Slot, SlotValue, Trait
from car1_llm.home_map import USER, HomeMap
from car1_llm.language.packs import languages_of, without_possessive
from car1_llm.own_wording import condition_words, own_amount, own_skill, own_step, own_word
from car1_llm.plans import ENDLESS_LIMIT_S, FOR_EACH, IF, OVER_OBJECTS, REPEAT, SCHEDULE
from car1_llm.replies import reply, templates
from car1_llm.times import WEEKDAYS
from car1_llm.turns import Intent

MAX_LISTED = 12
_SECONDS, _SPEED = Slot(type="number", unit="s"), Slot(type="number", unit="m/s")


def _name(key: str, names: Iterable[str], language: str) -> str:
    """The key if it is in the language, else the first name that is."""
    names = (key, *names)
    return next((name for name in names if languages_of(name)[:1] == (language,)), key).replace("_", " ")


def listed(items: Iterable[str], language: str, joint: str = "list_and") -> str:
    items = list(items)
    if len(items) > MAX_LISTED:
        return reply(language, "list_more", items=reply(language, "list_comma").join(items[:MAX_LISTED]))
    if len(items) < 2:
        return "".join(items)
    return reply(language, joint, items=reply(language, "list_comma").join(items[:-1]), last=items[-1])


class Wording:
    def __init__(self, catalog: Catalog, home: HomeMap) -> None:
        self._catalog, self.home = catalog, home

    def place(self, key: str, language: str) -> str:
        if key == USER:
            return reply(language, "place_user")
        names = self.home.places.get(key, Place()).names
        return _name(names[0] if names and key in self.home.people else key, (*names, key), language)

    def the_place(self, key: str, language: str) -> str:
        """With its article, unless it is a proper name such as `Station A` or `wp1`."""
        name = self.place(key, language)
        if without_possessive(name) != name:  # "my desk" is the user's, and not the robot's
            return reply(language, "quoted", text=name)
        is_common = (
            key != USER and key not in self.home.people and name.replace(" ", "").isalpha() and name == name.lower()
        )
        return reply(language, "the", name=name) if is_common else name

    def color(self, key: str, language: str) -> str:
        return _name(key, self._catalog.colors.get(key, ()), language)

    def object(self, kind: str, color: str, language: str) -> str:
        name = _name(kind, self._catalog.objects[kind].names if kind in self._catalog.objects else (), language)
        name = reply(language, "each_object") if kind == ANY else name
        return reply(language, "colored", color=self.color(color, language), name=name) if color else name

    def skill(self, name: str, language: str) -> str:
        return templates(language).get(f"skill_{name}") or own_skill(name, self._catalog.skills, language)

    def value(self, slot: Slot, value: SlotValue, language: str) -> str:
        if not isinstance(value, str):
            number = f"{round(value, 3):g}"
            key = f"unit_{slot.unit}" + ("_one" if number == "1" else "")
            usual = templates(language).get(key) or templates(language).get(f"unit_{slot.unit}")
            return usual.format(n=number) if usual else own_amount(slot, number, language)
        if slot.type == "place":
            name = self.the_place(value, language)
            return reply(language, "with_person", name=name) if value in self.home.people else name
        if slot.type == "object":
            return self.object(value, "", language)
        if slot.type == "color":
            return self.color(value, language)
        return own_word(value, slot.words, language) if slot.type == "choice" else value

    def duration(self, duration_s: float, language: str) -> str:
        """Rounded, in the largest unit that it has two of."""
        for unit, size_s in (("h", 3600), ("min", 60)):
            if duration_s >= 2 * size_s:
                return reply(language, f"unit_{unit}", n=f"{round(duration_s / size_s, 1):g}")
        return self.value(_SECONDS, max(round(duration_s), 1), language)

    def ring_for_help(self, language: str) -> str:
        number = self._catalog.parameters.emergency_number or reply(language, "emergency_number")
        return reply(language, "ring_for_help", number=number)

    def the_object(self, kind: SlotValue, color: SlotValue, language: str) -> str:
        return reply(language, "the", name=self.object(str(kind), str(color), language))

    def intent(self, intent: Intent, language: str, every: Intent | None = None, has_no_end: bool = False) -> str:
        """A step in words. `do_<skill>` or `do_<skill>_<choice>` is its template;
        `do_<skill>_<slot>` says a slot that may be absent.

        `every` is the `for_each` that it stands in. With `has_no_end`, its distance or angle is left unsaid.
        """
        if intent.do:
            return self._group(intent, language, every)
        skill, known, slots = self._catalog.skills[intent.name], templates(language), intent.slots
        words = defaultdict(str, {name: self.value(skill.slots[name], slots[name], language) for name in slots})
        key = f"do_{intent.name}"
        choices = (f"{key}_{slots[name]}" for name in slots if skill.slots[name].type == "choice")
        key = next((own for own in choices if own in known), key)
        if language in skill.wording:
            return skill.wording[language].format_map(words)
        if key not in known:
            return own_step(intent, self._catalog.skills, words, language)
        for name, color in (("object", "color"), ("beside", "beside_color")):
            if name in slots:
                words[name] = self.the_object(slots[name], slots.get(color, ""), language)
        if every and (name := "object" if every.slots["each"] in OVER_OBJECTS else "location") in slots:
            words[name] = (
                words[name] if name == "location" and slots[name] != ANY else self._set(every, slots, language)
            )
        if "angle_deg" in slots:
            angle_deg = float(slots["angle_deg"])
            words["angle_deg"] = self.value(skill.slots["angle_deg"], abs(angle_deg), language)
            words["side"] = known["choice_left" if angle_deg >= 0 else "choice_right"]
        if slots.get("location") == ANY and skill.read_only:
            del words["location"]
        if "x" in slots:
            words["location"] = self._point(slots, language)
        unsaid = ("distance_m", "angle_deg") if has_no_end else ()
        parts = {name: known.get(f"{key}_{name}", "{0}").format(words[name]) for name in words if name not in unsaid}
        return known[key].format_map(defaultdict(str, parts))

    def plan(self, intents: Iterable[Intent], language: str, every: Intent | None = None) -> str:
        intents, then = list(intents), reply(language, "step_then")
        steps = then.join(self.intent(intent, language, every) for intent in intents[:MAX_LISTED])
        return steps if len(intents) <= MAX_LISTED else reply(language, "list_more", items=steps)

    def _group(self, group: Intent, language: str, every: Intent | None) -> str:
        slots = group.slots
        steps = self.plan(group.do, language, group if group.name == FOR_EACH else every)
        if group.name == REPEAT:
            return self._repeat(group, steps, language)
        if group.name == SCHEDULE:
            return reply(language, "step_later", step=steps, when=self._when(slots, language))
        if group.name == IF:
            otherwise, test = self.plan(group.otherwise, language, every), self._test(slots, language)
            return reply(
                language, "step_if_else" if otherwise else "step_if", test=test, step=steps, otherwise=otherwise
            )
        if "speed_mps" in slots:
            steps = reply(language, "step_at_speed", step=steps, speed=self.value(_SPEED, slots["speed_mps"], language))
        if "keep_out" in slots:
            places = listed((self.the_place(key, language) for key in slots["keep_out"]), language)
            steps = reply(language, "step_keep_out", step=steps, places=places)
        return steps

    def _repeat(self, group: Intent, steps: str, language: str) -> str:
        slots, (first, *others) = group.slots, group.do
        if "times" in slots:
            is_one_step = not (others or first.do)
            return reply(
                language, "step_times" if is_one_step else "steps_times", step=steps, times=f"{slots['times']:g}"
            )
        if not others and self._catalog.skills.has(first.name, Trait.RELATIVE):
            steps = self.intent(first, language, has_no_end=True)
        if "until" in slots:
            return reply(language, f"step_until_{slots['until']}", step=steps, minutes=f"{ENDLESS_LIMIT_S / 60:g}")
        return reply(language, "step_lasting", step=steps, duration=self.value(_SECONDS, slots["duration_s"], language))

    def _when(self, slots: Mapping[str, Any], language: str) -> str:
        if "after_s" in slots:
            return reply(language, "when_after", time=self.duration(slots["after_s"], language))
        if "reading" in slots:
            return reply(language, "when_reading", test=self._test(slots, language))
        if "battery_below" in slots:
            return reply(language, "when_battery", percent=f"{slots['battery_below']:g}")
        days = slots.get("days", slots.get("on", "")).split(",")
        names = listed((templates(language).get(f"day_{day}", day) for day in days), language)
        key = "when_daily" if len(days) == len(WEEKDAYS) else "when_weekly" if "days" in slots else "when_once"
        return reply(language, key, at=slots["at"], days=names).strip()

    def _set(self, group: Intent, described: Mapping[str, SlotValue], language: str) -> str:
        if group.slots["each"] == "answer":
            return reply(language, "each_answer")
        each, kind = group.slots["each"], str(described.get("object", ANY))
        name = self.object(kind, str(described.get("color", "")), language) if each == "object" else ""
        words = reply(language, "every", name=name or reply(language, f"each_{each}"))
        words = reply(language, "everything") if name == reply(language, "each_object") else words
        excepted = [
            self.the_object(one.get("object", ANY), one.get("color", ""), language)
            if one.keys() - {"from"}
            else self.the_place(one["from"], language)
            for one in group.slots.get("except", ())
        ]
        return reply(language, "set_except", set=words, others=listed(excepted, language)) if excepted else words

    def _test(self, slots: Mapping[str, SlotValue], language: str) -> str:
        if "reading" in slots:
            return condition_words(slots, self, self._catalog.skills, language)
        place = self.the_place(str(slots["location"]), language) if slots.get("location", ANY) != ANY else ""
        thing = self.the_object(slots["object"], slots.get("color", ""), language) if "object" in slots else ""
        return reply(
            language,
            f"test_{slots['test']}" + ("_not" if slots.get("negated") else ""),
            place=self._point(slots, language) if "x" in slots else place,
            where=reply(language, "test_where", place=place) if place else "",
            object=thing or reply(language, f"said_{slots['said']}" if "said" in slots else "something"),
            percent=f"{float(slots.get('percent', 0)):g}",
        )

    @staticmethod
    def _point(slots: Mapping[str, SlotValue], language: str) -> str:
        return reply(language, "point", x=f"{float(slots['x']):g}", y=f"{float(slots['y']):g}")
