"""How the robot speaks of places, objects and steps."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from car1_common.catalog import Catalog
from car1_common.places import Place
from car1_common.skills import Slot, SlotValue
from car1_llm.language.packs import languages_of
from car1_llm.replies import reply, templates
from car1_llm.turns import Condition, Intent

MAX_LISTED = 12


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
    def __init__(self, catalog: Catalog, places: Callable[[], Mapping[str, Place]]) -> None:
        self._catalog, self._places = catalog, places

    def place(self, key: str, language: str) -> str:
        if key == "user":
            return reply(language, "place_user")
        return _name(key, self._places().get(key, Place()).names, language)

    def the_place(self, key: str, language: str) -> str:
        """With its article, unless it is a proper name such as `Station A` or `wp1`."""
        name = self.place(key, language)
        is_common = key != "user" and name.replace(" ", "").isalpha() and name == name.lower()
        return reply(language, "the", name=name) if is_common else name

    def color(self, key: str, language: str) -> str:
        return _name(key, self._catalog.colors.get(key, ()), language)

    def object(self, kind: str, color: str, language: str) -> str:
        name = _name(kind, self._catalog.objects[kind].names if kind in self._catalog.objects else (), language)
        return reply(language, "colored", color=self.color(color, language), name=name) if color else name

    def skill(self, name: str, language: str) -> str:
        return templates(language).get(f"skill_{name}", name.replace("_", " "))

    def value(self, slot: Slot, value: SlotValue, language: str) -> str:
        if not isinstance(value, str):
            number = f"{round(value, 3):g}"
            key = f"unit_{slot.unit}" + ("_one" if number == "1" else "")
            return templates(language).get(key, templates(language).get(f"unit_{slot.unit}", "{n}")).format(n=number)
        if slot.type == "place":
            return self.the_place(value, language)
        if slot.type == "object":
            return self.object(value, "", language)
        if slot.type == "color":
            return self.color(value, language)
        return templates(language).get(f"choice_{value}", value) if slot.type == "choice" else value

    def intent(self, intent: Intent, language: str) -> str:
        """A step in words. `do_<skill>` is its template; `do_<skill>_<slot>` says a slot that may be absent."""
        skill, known, slots = self._catalog.skills[intent.name], templates(language), intent.slots
        words = defaultdict(str, {name: self.value(skill.slots[name], slots[name], language) for name in slots})
        key = f"do_{intent.name}"
        if language in skill.wording:
            return skill.wording[language].format_map(words)
        if key not in known:
            return " ".join([intent.name.replace("_", " "), *words.values()])
        if "object" in slots:
            words["object"] = self.object(str(slots["object"]), str(slots.get("color", "")), language)
        if "angle_deg" in slots:
            angle_deg = float(slots["angle_deg"])
            words["angle_deg"] = self.value(skill.slots["angle_deg"], abs(angle_deg), language)
            words["side"] = known["choice_left" if angle_deg >= 0 else "choice_right"]
        if "x" in slots:
            words["location"] = self._point(slots, language)
        parts = {name: known.get(f"{key}_{name}", "{0}").format(text) for name, text in words.items()}
        return known[key].format_map(defaultdict(str, parts))

    def plan(self, intents: Iterable[Intent], language: str) -> str:
        steps, condition = [], None
        for intent in intents:
            step = self.intent(intent, language)
            if intent.condition and intent.condition != condition:
                step = reply(language, "step_if", test=self._condition(intent.condition, language), step=step)
            steps.append(step)
            condition = intent.condition
        then = reply(language, "step_then")
        return (
            then.join(steps)
            if len(steps) <= MAX_LISTED
            else reply(language, "list_more", items=then.join(steps[:MAX_LISTED]))
        )

    def _condition(self, condition: Condition, language: str) -> str:
        slots = condition.slots
        place = self.the_place(str(slots["location"]), language) if "location" in slots else ""
        thing = self.object(str(slots["object"]), str(slots.get("color", "")), language) if "object" in slots else ""
        return reply(
            language,
            f"test_{condition.test}" + ("_not" if condition.negated else ""),
            place=self._point(slots, language) if "x" in slots else place,
            where=reply(language, "test_where", place=place) if place else "",
            object=reply(language, "the", name=thing) if thing else reply(language, "something"),
            percent=f"{float(slots.get('percent', 0)):g}",
        )

    @staticmethod
    def _point(slots: Mapping[str, SlotValue], language: str) -> str:
        return reply(language, "point", x=f"{float(slots['x']):g}", y=f"{float(slots['y']):g}")
