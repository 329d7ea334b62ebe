"""From requests to intents: pronouns resolved, lists spelled out, and steps that make one errand joined."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from car1_common.skills import Skill, SlotValue
from car1_llm.dialogue.checks import Mention, mentions_in
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.feasibility import candidates
from car1_llm.dialogue.grounding import Grounding
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.validator import MAX_STEPS, TEST_SLOTS
from car1_llm.language.fragments import object_slot, things_of
from car1_llm.language.reader import Clause
from car1_llm.language.values import Spot, Thing
from car1_llm.turns import Condition, Intent

SLOW_MPS = 0.15
DIAGONAL_DEG = 45.0
HANDLING = ("grasp_object", "transport", "place_object")


def as_clause(intent: Intent, skills: Mapping[str, Skill]) -> Clause:
    """An intent as if it had been said, so that an answer or a correction can change it."""
    slots = skills[intent.name].slots if intent.name in skills else {}
    values: dict[str, Any] = {
        name: (Spot(str(value)),) if name in slots and slots[name].type == "place" else value
        for name, value in intent.slots.items()
    }
    if "object" in values:
        values["object"] = (Thing(values["object"], values.pop("color", ""), values.pop("from", (None,))[0]),)
    if isinstance(angle_deg := values.get("angle_deg"), float):
        values |= {"angle_deg": abs(angle_deg), "direction": "left" if angle_deg >= 0 else "right"}
    test = intent.condition
    when = test and Clause(values={"test": test.test, **test.slots}, flags=frozenset(("unmet",) * test.negated))
    return Clause(intent.name, values=values, flags=frozenset(("settled",)), link="then", when=when)


def one_each(clauses: Sequence[Clause]) -> list[Clause]:
    """A clause for each thing or place of a list. A place said of the first or last thing is shared."""
    spelled = []
    for clause in clauses:
        name, many = next(((k, v) for k, v in clause.values.items() if isinstance(v, tuple) and len(v) > 1), ("", ()))
        if many and isinstance(many[0], Thing) and (source := many[0].source or many[-1].source):
            many = tuple(one if one.source else replace(one, source=source, source_is_shared=True) for one in many)
        spelled += [replace(clause, values={**clause.values, name: (one,)}) for one in many] or [clause]
    return spelled


class Planner:
    """Plans one sentence. It moves `context` along as it goes, so it is given a copy."""

    def __init__(
        self,
        situation: Situation,
        context: Context,
        grounding: Grounding,
        skills: Mapping[str, Skill],
        routines: Mapping[str, Sequence[Intent]],
    ) -> None:
        self._situation, self._context, self._grounding = situation, context, grounding
        self._skills, self._routines = skills, routines
        held = situation.world.holding if situation.world else None
        self._held = Thing(held.kind, held.color) if held else None
        context.thing = context.thing or self._held
        self._intents: list[Intent] = []
        self._previous = Clause()
        self._conditions: dict[int, Condition] = {}
        self._for_user = False
        self._errand_place = ""  # where "go to the kitchen and get A and B" takes B from
        self.known: list[Mention] = []  # what the dialogue, a routine or a phrasing's own constant supplied

    def plan(self, clauses: Sequence[Clause]) -> list[Intent]:
        named = next((thing for clause in clauses for thing in things_of(clause) if thing.kind), None)
        self._context.thing = self._context.thing or named  # "before you bring it, find the cup"
        for index, clause in enumerate(clauses):
            self._for_user |= "for_user" in clause.flags
            try:
                self._add(clause)
            except Objection as objection:
                objection.step = index
                raise
            self._previous = clause
        return self._intents

    def _add(self, clause: Clause) -> None:
        situation = self._situation
        condition = self._condition(clause)
        times = clause.values.get("times", 2 if "twice" in clause.flags else 1)
        if times not in range(1, MAX_STEPS + 1) or len(self._intents) > MAX_STEPS:
            raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
        if "no_unit" in clause.flags:
            situation.doubts.append("")
        if clause.act == "unsupported":
            raise Objection(situation.say(clause.values["reason"]))
        if clause.act in ("routine", "again"):
            again = self._intents[-1:] or self._context.plan
            steps = list(self._routines[clause.values["routine_name"]] if clause.act == "routine" else again)
            if not steps:
                raise Objection(situation.say("nothing_to_repeat"))
            if condition and any(step.condition for step in steps):
                raise Objection(situation.say("bad_condition"))
            self._draw_on(*steps)
            self._intents += [replace(step, condition=condition or step.condition) for step in steps] * int(times)
        elif clause.skill:
            for _ in range(int(times)):
                self._add_skill(clause, condition)
        else:
            raise Objection(situation.say("not_understood"))

    def _draw_on(self, *intents: Intent) -> None:
        self.known += [mention for intent in intents for mention in mentions_in(intent, self._situation)]

    def _place(self, spots: Any, slot: str) -> str:
        """`spots` is what was said, or a phrasing's constant."""
        if not isinstance(spots, str) and len(spots) > 1:
            raise Objection(self._situation.say("ask_to"), slot)
        spot = Spot(spots) if isinstance(spots, str) else spots[0]
        key = self._grounding.place(spot, slot)
        self.known += [Mention("place", key)] if spot.word or isinstance(spots, str) else []
        return key

    def _things(self, thing: Thing) -> list[Thing]:
        things = self._grounding.things(thing)
        for one in things:
            self.known += [Mention("object", one.kind)] if one.kind != thing.kind else []
            self.known += [Mention("color", one.color)] if one.color != thing.color else []
            self.known += [Mention("place", one.source.key)] if one.source and not thing.source else []
        return things

    def _condition(self, clause: Clause) -> Condition | None:
        if not clause.when:
            return None
        said = dict(clause.when.values)
        if (known := self._conditions.get(id(clause.when.values))) is None:
            test, slots = said.pop("test"), {}
            if test == "exists" or "object" in said:
                slots = self._tested_thing(said.pop("object", (Thing(),)), clause)
            if "location" in said:
                slots["location"] = self._context.place = self._place(said.pop("location"), "")
            slots |= {
                name: float(value) if TEST_SLOTS[name].type == "number" else value for name, value in said.items()
            }
            if test == "exists" and self._intents and self._intents[-1].name == "navigate_to":
                slots |= {name: key for name, key in self._intents[-1].slots.items() if name == "location"} | slots
            if test == "exists" and "location" in slots and self._context.thing:
                self._context.thing = replace(self._context.thing, source=Spot(str(slots["location"])))
            self.known += [Mention("number", slots["percent"])] if "percent" in slots else []
            known = self._conditions[id(clause.when.values)] = Condition(test, slots)
        return replace(known, negated="unmet" in clause.when.flags)

    def _tested_thing(self, said: Any, clause: Clause) -> dict[str, SlotValue]:
        if isinstance(said, str):
            return {"object": said}
        self._context.thing = next((thing for thing in things_of(clause) if thing.kind), self._context.thing)
        things = self._things(replace(said[0], every=False))
        if len(said) > 1 or not things:
            raise Objection(self._situation.say("bad_condition"))
        thing = self._context.thing = things[0]
        slots = {
            "object": thing.kind,
            "color": thing.color,
            "location": thing.source and self._place((thing.source,), ""),
        }
        return {name: value for name, value in slots.items() if value}

    def _add_skill(self, clause: Clause, condition: Condition | None) -> None:
        skill = self._skills[clause.skill]
        values = {name: value for name, value in clause.values.items() if name not in ("times", "via")}
        if via := clause.values.get("via"):
            self._place(via, "")
        said = values.pop(object_slot(skill), None)
        source = (
            values.pop("from", (None,))[0]
            if said or object_slot(skill) in skill.slots or "from" not in skill.slots
            else None
        )
        slots = self._slots(clause, values, skill, condition)
        if said is None and object_slot(skill) not in skill.slots and clause.skill != "place_object":
            if source:
                self._append(Intent("navigate_to", {"location": self._place((source,), "")}, condition))
            self._append(Intent(clause.skill, slots, condition))
            return
        thing = Thing(said) if isinstance(said, str) else said[0] if said else Thing()
        if source and thing.source and source != thing.source:
            self._append(Intent("navigate_to", {"location": self._place((source,), "")}, condition))
        thing = replace(thing, source=thing.source or source)
        is_bare = replace(thing, mine=False) == Thing()
        if is_bare and self._held and clause.skill in ("transport", "place_object"):
            self._context.thing = self._held
        things = [] if is_bare and clause.skill == "place_object" and not slots else self._things(thing)
        for one in things or [None]:
            self._add_with_thing(clause, dict(slots), one, condition)

    def _slots(
        self, clause: Clause, values: dict[str, Any], skill: Skill, condition: Condition | None
    ) -> dict[str, Any]:
        slots: dict[str, Any] = {}
        for name, slot in skill.slots.items():
            value = values.pop(name, None)
            if slot.type == "place" and value:
                stays_here = (
                    clause.skill == "place_object"
                    and value == (Spot(word="here"),)
                    and (self._held or not any(t.kind for t in things_of(clause)))
                )
                value = None if stays_here else self._place(value, name) or self._unplaced(clause, name, value, slots)
            elif slot.type == "number" and isinstance(value, str):
                value = float(value)
                self.known.append(Mention("number", abs(value)))
            elif slot.type == "choice" and value:
                self.known.append(Mention("direction", value.replace("front", "forward")))
            if slot.unit == "deg":
                value = self._angle(clause, name, value, values.pop("direction", ""), slot.default)
            if slot.unit == "m/s" and value is None and not clause.flags.isdisjoint(("slow", "fast")):
                value = min(SLOW_MPS, slot.max or SLOW_MPS) if "slow" in clause.flags else slot.max
                self.known += [Mention("number", value)] if value else []
            if value is not None:
                slots[name] = value
        if veer := values.pop("veer", ""):
            is_left = (veer == "left") == (slots["direction"] == "forward")
            self._append(Intent("turn", {"angle_deg": DIAGONAL_DEG if is_left else -DIAGONAL_DEG}, condition))
            self._draw_on(self._intents[-1])
        if "slow" in clause.flags and not skill.read_only and all(slot.unit != "m/s" for slot in skill.slots.values()):
            self._situation.notes.append(self._situation.say("usual_speed"))
        return slots | values  # the validator refuses whatever has no slot

    def _unplaced(self, clause: Clause, slot: str, said: Any, slots: dict[str, Any]) -> None:
        """For "there" with no place in mind. The point that a condition names will do."""
        if clause.skill != "navigate_to" or not clause.when or "x" not in clause.when.values or said[0].word != "there":
            raise Objection(self._situation.say("ask_to"), slot)
        slots |= {name: clause.when.values[name] for name in "xy"}

    def _angle(self, clause: Clause, slot: str, angle_deg: float | None, side: str, default: Any) -> float | None:
        situation = self._situation
        if clause.skill != "turn" and not side:
            return angle_deg
        if not side and angle_deg and clause.link == "then":  # "and 30 degrees more"
            last = (self._intents or self._context.plan or [Intent("")])[-1]
            side = (
                {True: "left", False: "right"}[float(last.slots[slot]) > 0]
                if last.name == "turn" and angle_deg % 180
                else ""
            )
        if not side and (angle_deg is None or (angle_deg > 0 and angle_deg % 180)):
            raise Objection(situation.say("ask_turn_side"), "direction")
        if angle_deg is None and ("vague" in clause.flags or default is None):
            raise Objection(situation.say("ask_angle_deg"), slot)
        angle_deg = float(default) if angle_deg is None else angle_deg
        if side and angle_deg < 0:
            situation.doubts.append("")
        angle_deg = -angle_deg if side == "right" else angle_deg
        self.known.append(Mention("direction", "left" if angle_deg > 0 else "right"))
        return angle_deg

    def _add_with_thing(
        self, clause: Clause, slots: dict[str, Any], thing: Thing | None, condition: Condition | None
    ) -> None:
        name, skill = clause.skill, self._skills[clause.skill]
        about: dict[str, Any] = {}
        if thing:
            color_slot = next((key for key, slot in skill.slots.items() if slot.type == "color"), "color")
            source = thing.source and self._place((thing.source,), "from")
            about = {object_slot(skill): thing.kind, color_slot: thing.color, "from": source}
            about = {key: value for key, value in about.items() if value}
            self._context.thing = replace(thing, source=thing.source if name not in HANDLING else None)
        if name in HANDLING and "settled" not in clause.flags:
            self._handle(clause, about, slots, condition)
            return
        if "from" in about and "from" not in skill.slots:
            place = about.pop("from")
            if not skill.read_only:
                self._append(Intent("navigate_to", {"location": place}, condition))
                self._context.thing = replace(thing or Thing(), source=None)
        self._append(Intent(name, ({} if name == "place_object" else about) | slots, condition))

    def _handle(
        self, clause: Clause, about: dict[str, Any], slots: dict[str, Any], condition: Condition | None
    ) -> None:
        """Picking up, carrying and putting down, which people mix freely."""
        name, held = clause.skill, self._held
        destination = slots.get("to") or slots.get("location")
        if name == "grasp_object" and "carry" in clause.flags and self._for_user:
            name, destination = "transport", "user"
        last = self._intents[-1] if self._intents and self._intents[-1].condition == condition else Intent("")
        is_same = (
            bool(about)
            and last.slots.get("object") == about["object"]
            and about.get("color") in (None, last.slots.get("color"))
        )
        is_same |= not about and name == "place_object"
        is_held = bool(held and about.get("object") == held.kind and about.get("color", held.color) == held.color)
        # "Fetch it and put it on the table" never meant to hand it over first.
        by_default = self._previous.values.get("to", "user") == "user" and "to_me" not in self._previous.flags
        if (
            is_same
            and last.name == "transport"
            and last.slots.get("to") == "user"
            and (by_default or clause.link != "then")
        ):
            if not destination and not slots and name == "place_object":
                return
            slots_before = {key: value for key, value in last.slots.items() if key != "to"}
            last = self._intents[-1] = Intent("grasp_object", slots_before, condition)
            is_held = True
        if name == "grasp_object":
            if not (is_same and last.name == name):
                self._append(self._as_errand(Intent(name, about, condition), clause))
        elif destination and is_same and last.name == "grasp_object" and "transport" in self._situation.catalog.skills:
            self._intents.pop()
            self._append(Intent("transport", {**last.slots, "to": destination}, condition))
        elif destination and is_held:
            self._append(Intent("place_object", {"location": destination}, condition))
        elif name == "transport" or (destination and about):
            self._append(
                self._as_errand(
                    Intent("transport", about | ({"to": destination} if destination else {}), condition), clause
                )
            )
        else:
            if about and not is_held and (slots or "from" in about):
                self._append(self._as_errand(Intent("grasp_object", about, condition), clause))
            elif about and not is_held and (held or self._situation.objects is not None):
                name = self._situation.object(about["object"], about.get("color", ""))
                raise Objection(self._situation.say("not_holding", object=name))
            self._append(Intent("place_object", slots, condition))

    def _as_errand(self, intent: Intent, clause: Clause) -> Intent:
        """Going to a place and taking something is taking it from there."""
        last = self._intents[-1] if self._intents else Intent("")
        went = last.name == "navigate_to" and last.condition == intent.condition
        place = (
            last.slots.get("location", "")
            if went
            else self._errand_place
            if clause.values.keys() == self._previous.values.keys()
            and clause.link == self._previous.link
            and last.slots.get("from")
            else ""
        )
        self._errand_place = ""
        if not place or place == "user" or intent.slots.get("from", place) != place or "object" not in intent.slots:
            return intent
        objects, slots = self._situation.objects, intent.slots
        is_elsewhere = objects is not None and not candidates(objects, slots["object"], slots.get("color", ""), place)
        if is_elsewhere and (clause.link == "then" or not went):
            return intent
        if went:
            self._intents.pop()
        self._errand_place = str(place)
        return replace(intent, slots={**slots, "from": place})

    def _append(self, intent: Intent) -> None:
        context, slots = self._context, intent.slots
        if intent.name == "navigate_to" and self._intents[-1:] == [intent]:
            return
        self._intents.append(intent)
        if intent.name in HANDLING:
            self._held = (
                Thing(str(slots["object"]), str(slots.get("color", "")))
                if intent.name == "grasp_object" and "object" in slots
                else None
            )
        if intent.name in ("grasp_object", "transport"):
            found = candidates(self._situation.objects or (), slots.get("object"), slots.get("color", ""))
            context.taken_from = str(slots.get("from", (found[0].surface or found[0].room) if len(found) == 1 else ""))
        place = str(slots.get("to") or slots.get("location") or "")
        if intent.name == "navigate_to":
            context.came_from, context.taken_from = context.place, context.taken_from if self._held else ""
        context.place = place or context.place
