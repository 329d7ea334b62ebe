"""From requests to intents: pronouns resolved, lists spelled out, and steps that make one errand joined."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from car1_common.skills import Skill
from car1_llm.dialogue.checks import Mention, direction, mentions_in
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.errands import HANDLING, Errands
from car1_llm.dialogue.grounding import Grounding
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.validator import MAX_STEPS
from car1_llm.language.fragments import object_slot, things_of
from car1_llm.language.reader import Clause
from car1_llm.language.values import Spot, Thing
from car1_llm.turns import Condition, Intent

SLOW_MPS = 0.15
DIAGONAL_DEG = 45.0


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
    when = (
        Clause(values={"test": test.test, **test.slots}, flags=frozenset(("unmet",) * test.negated)) if test else None
    )
    return Clause(intent.name, values=values, flags=frozenset(("settled",)), link="then", when=when)


def one_each(clauses: Sequence[Clause]) -> list[Clause]:
    """A clause for each thing or place of a list. A place said of the first or last thing is shared."""
    spelled = []
    for clause in clauses:
        lists = [(name, value) for name, value in clause.values.items() if isinstance(value, tuple) and value[1:]]
        # One thing cannot go to several places; `Grounding.place` asks which.
        name, many = next((item for item in lists if item[1] == things_of(clause) or not things_of(clause)), ("", ()))
        if many and isinstance(many[0], Thing) and (source := many[0].source or many[-1].source):
            many = tuple(one if one.source else replace(one, source=source, source_is_shared=True) for one in many)
        each = [replace(clause, values={**clause.values, name: (one,)}) for one in many] or [clause]
        spelled += [each[0], *(replace(one, flags=one.flags | {"listed"}) for one in each[1:])]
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
        self._errands = Errands(situation, context)
        self._tests: dict[int, Condition] = {}  # by the identity of a test's values, which both its branches share
        self._known = grounding.known

    def plan(self, clauses: Sequence[Clause]) -> list[Intent]:
        context = self._context
        named = (thing for clause in clauses for thing in things_of(clause) if thing.kind)
        context.thing = context.thing or self._errands.held or next(named, None)  # "before you bring it, find the cup"
        for index, clause in enumerate(_with_deliveries(list(clauses))):
            if "listed" not in clause.flags:
                self._errands.fetching_from = ""
            try:
                self._add(clause)
            except Objection as objection:
                objection.step = index
                raise
        return self._errands.intents

    def _add(self, clause: Clause) -> None:
        situation, errands = self._situation, self._errands
        errands.condition = self._condition(clause.when, clause) if clause.when else None
        times = clause.values.get("times", 2 if "twice" in clause.flags else 1)
        if times not in range(1, MAX_STEPS + 1) or len(errands.intents) > MAX_STEPS:
            raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
        # A number with no unit, a hint ("I could use some water"), or "I want the cup on the table".
        if not clause.flags.isdisjoint(("no_unit", "hint")) or {"wish", "lies"} <= clause.flags:
            situation.doubts.append("")
        if times > 1 and clause.skill in HANDLING:
            raise Objection(situation.say("one_at_a_time"))
        if clause.skill == "turn" and clause.values.get("angle_deg") == "360":  # "spin twice" is one turn
            clause, times = replace(clause, values={**clause.values, "angle_deg": str(360 * times)}), 1
        if clause.skill:
            for _ in range(int(times)):
                self._add_skill(clause)
            return
        if clause.act not in ("routine", "again"):
            raise Objection(situation.say(clause.values.get("reason", "not_understood")))
        again = errands.intents[-1:] or self._context.plan
        steps = list(self._routines[clause.values["routine_name"]] if clause.act == "routine" else again)
        if not steps:
            raise Objection(situation.say("nothing_to_repeat"))
        if errands.condition and any(step.condition for step in steps):
            raise Objection(situation.say("bad_condition"))
        self._known += [mention for step in steps for mention in mentions_in(step, situation)]
        errands.repeat(steps * int(times))

    def _condition(self, test: Clause, governed: Clause) -> Condition:
        if id(test.values) not in self._tests:
            context, slots = self._context, dict(test.values)
            name = slots.pop("test")
            if "location" in slots:
                slots["location"] = context.place = self._grounding.place(slots["location"], "")
            if "percent" in slots:
                slots["percent"] = float(slots["percent"])
                self._known.append(Mention("number", slots["percent"]))
            if not isinstance(slots.get("object"), str) and (name == "exists" or "object" in slots):
                context.thing = next((thing for thing in things_of(governed) if thing.kind), context.thing)
                slots |= self._tested_thing(slots.get("object", (Thing(),)))
            before = self._errands.intents[-1:]
            if name == "exists" and before and before[0].name == "navigate_to" and "location" in before[0].slots:
                slots.setdefault("location", before[0].slots["location"])
            if name == "exists" and "location" in slots and context.thing:
                context.thing = replace(context.thing, source=Spot(slots["location"]))
            self._tests[id(test.values)] = Condition(name, slots)
        return replace(self._tests[id(test.values)], negated="unmet" in test.flags)

    def _tested_thing(self, said: tuple[Thing, ...]) -> dict[str, str]:
        things = self._grounding.things(replace(said[0], every=False))
        if len(said) > 1 or not things:
            raise Objection(self._situation.say("bad_condition"))
        self._context.thing = things[0]
        return self._slots_of(things[0], "object", "color", "location")

    def _slots_of(self, thing: Thing, kind: str, color: str, source: str) -> dict[str, str]:
        place = self._grounding.place((thing.source,), "from") if thing.source else ""
        return {name: value for name, value in ((kind, thing.kind), (color, thing.color), (source, place)) if value}

    def _add_skill(self, clause: Clause) -> None:
        skill, errands, grounding = self._skills[clause.skill], self._errands, self._grounding
        values = {name: value for name, value in clause.values.items() if name != "times"}
        if via := values.pop("via", None):
            grounding.place(via, "")
        takes_thing = object_slot(skill) in skill.slots or clause.skill == "place_object"
        said = values.pop(object_slot(skill), (Thing(),))
        thing = Thing(said) if isinstance(said, str) else said[0]
        source = values.pop("from", (None,))[0] if takes_thing or "from" not in skill.slots else None
        if source and not (takes_thing and thing.source in (None, source)):
            errands.add("navigate_to", {"location": grounding.place((source,), "")})
        slots = self._slots(clause, values, skill)
        if not takes_thing:
            errands.add(clause.skill, slots)
            return
        thing = replace(thing, source=thing.source or source)
        if thing == Thing() and errands.held and clause.skill in ("transport", "place_object"):
            self._context.thing = errands.held
        is_whatever_is_held = thing == Thing() and clause.skill == "place_object" and not slots
        things = [] if is_whatever_is_held else grounding.things(thing)
        for one in things:
            self._add_with_thing(clause, slots, one)
        if not things:
            self._add_with_thing(clause, slots, None)

    def _add_with_thing(self, clause: Clause, slots: dict[str, Any], thing: Thing | None) -> None:
        name, skill, errands = clause.skill, self._skills[clause.skill], self._errands
        color_slot = next((key for key, slot in skill.slots.items() if slot.type == "color"), "color")
        about = self._slots_of(thing, object_slot(skill), color_slot, "from") if thing else {}
        if thing:
            self._context.thing = thing if skill.read_only else replace(thing, source=None)
        if name in HANDLING and "settled" not in clause.flags:
            errands.handle(name, about, slots, is_next_step=clause.link == "then")
            return
        place = about.pop("from", "") if "from" not in skill.slots else ""
        if place and not skill.read_only:
            errands.add("navigate_to", {"location": place})
        errands.add(name, slots if name == "place_object" else about | slots)

    def _slots(self, clause: Clause, values: dict[str, Any], skill: Skill) -> dict[str, Any]:
        """Whatever has no slot is left in, for the validator to refuse."""
        situation, slots = self._situation, dict(values)
        for name, slot in skill.slots.items():
            value = slots.get(name)
            if slot.type == "place" and value:
                slots |= self._place(clause, name, slots.pop(name))
            elif slot.type == "number" and isinstance(value, str):  # a phrasing's constant
                slots[name] = float(value)
                self._known.append(Mention("number", abs(slots[name])))
            elif slot.type == "choice" and value:
                self._known.append(direction(value))
            elif slot.unit == "m/s" and value is None and slot.max and not clause.flags.isdisjoint(("slow", "fast")):
                slots[name] = min(SLOW_MPS, slot.max) if "slow" in clause.flags else slot.max
                self._known.append(Mention("number", slots[name]))
            if slot.unit == "deg" and (clause.skill == "turn" or "direction" in slots.keys() - skill.slots.keys()):
                slots[name] = self._angle(clause, name, slots.get(name), slots.pop("direction", ""), slot.default)
            if slot.unit == "deg" and name in slots:
                self._known.append(direction("left" if slots[name] > 0 else "right"))
        if veer := slots.pop("veer", ""):
            side = "left" if (veer == "left") == (slots["direction"] == "forward") else "right"
            self._errands.add("turn", {"angle_deg": DIAGONAL_DEG if side == "left" else -DIAGONAL_DEG})
            self._known += [Mention("deg", DIAGONAL_DEG), direction(side)]
        if "slow" in clause.flags and not skill.read_only and all(slot.unit != "m/s" for slot in skill.slots.values()):
            situation.notes.append(situation.say("usual_speed"))
        return slots

    def _place(self, clause: Clause, slot: str, said: Any) -> dict[str, Any]:
        is_in_hand = self._errands.held or not any(thing.kind for thing in things_of(clause))
        if clause.skill == "place_object" and said == (Spot(word="here"),) and is_in_hand:
            return {}
        test = clause.when.values if clause.when else {}
        if clause.skill == "navigate_to" and said == (Spot(word="there"),) and "x" in test:
            return {"x": test["x"], "y": test["y"]}
        return {slot: self._grounding.place(said, slot)}

    def _angle(self, clause: Clause, slot: str, angle_deg: float | None, side: str, default: Any) -> float:
        situation = self._situation
        needs_side = angle_deg is None or (angle_deg > 0 and angle_deg % 180 != 0)
        last = (self._errands.intents or self._context.plan or [Intent("")])[-1]
        if not side and needs_side and angle_deg and clause.link == "then" and last.name == clause.skill:
            side = "left" if float(last.slots[slot]) > 0 else "right"  # "and 30 degrees more"
        if not side and needs_side:
            raise Objection(situation.say("ask_turn_side"), "direction")
        if angle_deg is None and ("vague" in clause.flags or default is None):
            raise Objection(situation.say("ask_angle_deg"), slot)
        angle_deg = float(default) if angle_deg is None else angle_deg
        if side and angle_deg < 0:
            situation.doubts.append("")
        return -angle_deg if side == "right" else angle_deg


def _with_deliveries(clauses: list[Clause]) -> Iterator[Clause]:
    """ "Grab it for me" delivers. "Get it" does too, unless the sentence goes on to say where it is to go."""
    for index, clause in enumerate(clauses):
        for_user = any("for_user" in other.flags for other in clauses[: index + 1])
        if clause.skill == "grasp_object" and "carry" in clause.flags and for_user:
            clause = replace(clause, skill="transport", values={**clause.values, "to": "user"})
        following = next((other for other in clauses[index + 1 :] if other.skill in HANDLING), None)
        if clause.skill == "transport" and clause.values.get("to") == "user" and following:
            moves_it_on = following.skill != "grasp_object" and things_of(following) in (
                (),
                (Thing(),),
                things_of(clause),
            )
            is_handed_over = "to_me" in clause.flags and following.link == "then"
            if moves_it_on and not is_handed_over and following.when == clause.when:
                if following is clauses[index + 1] and following.values.keys() <= {"object"}:  # "…and put it down"
                    clauses[index + 1] = replace(following, values={**following.values, "location": "user"})
                clause = replace(clause, flags=clause.flags - {"hint", "wish"})
                values = {name: value for name, value in clause.values.items() if name != "to"}
                clause = replace(clause, skill="grasp_object", values=values)
        yield clause
