"""From requests to a plan's tree: pronouns resolved, lists spelled out, and steps that make one errand joined."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from car1_common.objects import ANY
from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.dialogue.checks import Mention, direction, mentions_in
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.errands import Branch, Errands
from car1_llm.dialogue.grounding import Grounding
from car1_llm.dialogue.group_slots import MAX_STEPS
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.step_slots import StepSlots
from car1_llm.home_map import USER
from car1_llm.language.clauses import Clause, Scope, SpokenGroup
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import NOT_THE_OBJECT, object_slot, things_of
from car1_llm.language.tokens import normalise, tokenize
from car1_llm.language.values import Spot, Thing
from car1_llm.plans import FOR_EACH, IF, SCHEDULE, WITH_LIMITS, Plan, leaves
from car1_llm.turns import Intent


def one_each(clauses: Sequence[Clause]) -> list[Clause]:
    """A clause for each thing or place of a list. A place said of the first or last thing is shared."""
    spelled = []
    for clause in clauses:
        lists = [
            (name, value)
            for name, value in clause.values.items()
            if isinstance(value, tuple) and value[1:] and name not in NOT_THE_OBJECT and Flag.EITHER not in clause.flags
        ]
        # One thing cannot go to several places; `Grounding.place` asks which.
        name, many = next((item for item in lists if item[1] == things_of(clause) or not things_of(clause)), ("", ()))
        if many and isinstance(many[0], Thing) and (source := many[0].source or many[-1].source):
            many = tuple(one if one.source else replace(one, source=source, source_is_shared=True) for one in many)
        flags = clause.flags - {Flag.ALL}  # 都 after a list is "both", and not "every"
        each = [replace(clause, values={**clause.values, name: (one,)}, flags=flags) for one in many] or [clause]
        spelled += [each[0], *(replace(one, flags=one.flags | {Flag.LISTED}) for one in each[1:])]
    return spelled


class Planner:
    """Plans one sentence. It moves `context` along as it goes, so it is given a copy."""

    def __init__(
        self, situation: Situation, context: Context, grounding: Grounding, skills: Skills, routines: Mapping[str, Plan]
    ) -> None:
        self._situation, self._context, self._grounding = situation, context, grounding
        self._skills, self._routines = skills, routines
        self._groups: dict[SpokenGroup, Intent] = {}
        self._known = grounding.known

    def plan(self, clauses: Sequence[Clause]) -> Plan:
        context = self._context
        is_for_later = any(scope.group.name == SCHEDULE for clause in clauses for scope in clause.within)
        self._errands = Errands(self._situation, context, self._skills, is_for_later)
        self._slots = StepSlots(self._situation, context, self._grounding, self._skills, self._errands)
        named = (thing for clause in clauses for thing in things_of(clause) if thing.kind)
        context.thing = context.thing or self._errands.held or next(named, None)  # "before you bring it, find the cup"
        for index, clause in enumerate(_with_deliveries(list(clauses), self._skills)):
            if Flag.LISTED not in clause.flags:
                self._errands.fetching_from = ""
            try:
                self._add(clause)
            except Objection as objection:
                objection.step = index
                raise
        return self._errands.plan()

    def _add(self, clause: Clause) -> None:
        situation, errands = self._situation, self._errands
        if len(errands.steps) > MAX_STEPS:
            raise Objection(situation.say("too_many_steps", limit=MAX_STEPS))
        errands.enter(tuple(Branch(self._group(scope, clause), scope.is_else) for scope in clause.within))
        # A number with no unit, a hint ("I could use some water"), or "I want the cup on the table".
        if not clause.flags.isdisjoint((Flag.NO_UNIT, Flag.HINT)) or {Flag.WISH, Flag.LIES_AT} <= clause.flags:
            situation.doubts.append("")
        if clause.skill:
            self._add_skill(clause)
            return
        if clause.act not in ("routine", "again"):
            raise Objection(situation.say(clause.values.get("reason", "not_understood")))
        again = errands.plan()[-1:] or self._context.plan
        plan = self._routines[clause.values["routine_name"]] if clause.act == "routine" else again
        if not plan:
            raise Objection(situation.say("nothing_to_repeat"))
        self._known += [mention for step in plan for mention in mentions_in(step, situation)]
        limits = self._slots.speed_limit(clause, dict(clause.values), [leaf.name for leaf in leaves(plan)])
        errands.add_whole((Intent(WITH_LIMITS, limits, plan),) if limits else plan)

    def _group(self, scope: Scope, first: Clause) -> Intent:
        """Its slots are settled when its first step is reached."""
        group = scope.group
        if group not in self._groups:
            slots = dict(group.values)
            if group.name == IF and not group.settled:
                slots = self._test(slots, first)
            elif group.name == FOR_EACH and not group.settled:
                slots = self._set(slots["each"], slots["except"])
            elif group.name == WITH_LIMITS and not group.settled:
                slots = {
                    "keep_out": list(dict.fromkeys(self._grounding.place((one,), "") for one in slots["keep_out"]))
                }
            self._groups[group] = Intent(group.name, slots)
            if group.settled or group.name != IF:
                self._known += mentions_in(self._groups[group], self._situation)
        return self._groups[group]

    def _test(self, slots: dict[str, Any], governed: Clause) -> dict[str, Any]:
        context, name = self._context, slots["test"]
        if slots.get("location") in ((Spot(ANY),), (Spot(word="there"),)) and name in ("anyone", "exists"):
            slots = {**slots, "location": ANY} if slots["location"][0].key else _without(slots, "location")
        elif "location" in slots:
            slots["location"] = context.place = self._grounding.place(slots["location"], "")
        if "percent" in slots:
            slots["percent"] = float(slots["percent"])
            self._known.append(Mention("number", slots["percent"]))
        if name == "exists" or "object" in slots:
            if not (slots.get("negated") and context.thing):  # "if you can't find it, get the cup" is not of the cup
                context.thing = next((thing for thing in things_of(governed) if thing.kind), context.thing)
            said = slots.get("object", (Thing(),))
            things = self._grounding.things(replace(said[0], every=False, plural=False))
            if len(said) > 1 or not things:
                raise Objection(self._situation.say("bad_condition"))
            context.thing = things[0]
            slots |= self._slots.of_thing(things[0], "object", "color", "location")
        before = self._errands.steps[-1][1] if self._errands.steps else Intent("")
        if name == "exists" and self._skills.has(before.name, Trait.GOES_TO) and "location" in before.slots:
            slots.setdefault("location", before.slots["location"])
        if slots.get("location") == ANY and context.thing:
            context.thing = replace(context.thing, source=None)
        if name == "exists" and slots.get("location", ANY) != ANY and context.thing:
            context.thing = replace(context.thing, source=Spot(slots["location"]))
        return slots

    def _set(self, each: str, excepted: Sequence[Thing]) -> dict[str, Any]:
        """The slots of a `for_each`."""
        if unknown := next((one.unknown for one in excepted if one.unknown), ""):
            raise self._situation.unknown_object(unknown, "")
        exceptions = [self._slots.of_thing(one, "object", "color", "from") for one in excepted]
        if not all(exceptions) or (each != "object" and any(one.keys() != {"from"} for one in exceptions)):
            raise Objection(self._situation.say("not_understood"))
        return {"each": each, **({"except": exceptions} if exceptions else {})}

    def _add_skill(self, clause: Clause) -> None:
        skill, errands, grounding = self._skills[clause.skill], self._errands, self._grounding
        values, puts_down = dict(clause.values), Trait.PUTS_DOWN in skill.traits
        self._add_lead_in(clause, values)
        if Trait.ASKS in skill.traits:
            self._context.thing = self._named_in(values["text"])  # "ask if she needs the remote, and take it to her"
        is_after_asking = any(self._skills.has(step.name, Trait.ASKS) for _, step in errands.steps[-1:])
        has_no_thing = values.get("object", (Thing(),)) == (Thing(),) and not self._context.thing
        if Flag.ASKED_FOR in clause.flags or (is_after_asking and Trait.DELIVERS in skill.traits and has_no_thing):
            values.pop("object", None)
            slots = {"object": ANY, **self._slots.of_step(clause, values, skill, None)}
            errands.add(clause.skill, {**slots, FOR_EACH: {"each": "answer"}})
            return
        excepted, said = values.pop("except", ()), values.pop(object_slot(skill), None)
        other_group = any(
            name in values and object_slot(skill) not in group for group in skill.one_of for name in group
        )
        is_optional = other_group or Trait.REPORTS in skill.traits
        takes_thing = puts_down or (object_slot(skill) in skill.slots and not (is_optional and not said))
        said = (Thing(said),) if isinstance(said, str) else said or (Thing(),)
        thing = grounding.either_thing(said, errands.here) if Flag.EITHER in clause.flags else said[0]
        source = values.pop("from", (None,))[0] if takes_thing or "from" not in skill.slots else None
        if source and not (takes_thing and thing.source in (None, source)):
            errands.add(self._skills.named(Trait.GOES_TO), {"location": grounding.place((source,), "")})
        is_set = thing.every or thing.plural or (Flag.ALL in clause.flags and takes_thing)
        if excepted and not is_set:
            raise Objection(self._situation.say("not_understood"))
        if not takes_thing:
            errands.add(clause.skill, self._slots.of_step(clause, values, skill, None))
            return
        every = thing.every or (is_set and (Flag.ALL in clause.flags or bool(excepted)))
        thing = replace(thing, source=thing.source or source, every=every, excepted=thing.excepted + excepted)
        if thing == Thing() and errands.held and self._skills.has(clause.skill, Trait.DELIVERS, Trait.PUTS_DOWN):
            self._context.thing = errands.held
        is_whatever_is_held = thing == Thing() and puts_down and not values
        things = [] if is_whatever_is_held else grounding.things(thing, errands.here)
        for one in things:
            self._add_with_thing(clause, self._slots.of_step(clause, values, skill, one), one)
        if not things:
            self._add_with_thing(clause, self._slots.of_step(clause, values, skill, None), None)

    def _named_in(self, question: str) -> Thing | None:
        texts = [token.text for token in tokenize(normalise(question))]
        names = (name for start in range(len(texts)) for name in self._situation.lexicon.beginning(texts[start:]))
        kinds = {entry.key for _, kind, entry in names if kind == "object"}
        return Thing(kinds.pop()) if len(kinds) == 1 else None

    def _add_lead_in(self, clause: Clause, values: dict[str, Any]) -> None:
        """Takes out the values that say where a step sets off from, or toward."""
        situation, skills = self._situation, self._skills
        if via := values.pop("via", None):
            walks = skills.has(clause.skill, Trait.WALKS)
            name = (walks and via[0].unknown) or situation.place(self._grounding.place(via, ""))
            situation.doubts += [situation.say("passed_over", place=name)] if walks else []
        if skills.has(clause.skill, Trait.WALKS) and "toward" in values:
            self._errands.add(skills.named(Trait.FACES), {"location": self._grounding.place(values.pop("toward"), "")})
        if skills.has(clause.skill, Trait.WALKS) and "compass" in values:
            self._known.append(direction(values["compass"]))
            self._errands.add(skills.named(Trait.FACES), {"compass": values.pop("compass")})

    def _add_with_thing(self, clause: Clause, slots: dict[str, Any], thing: Thing | None) -> None:
        name, skill, errands = clause.skill, self._skills[clause.skill], self._errands
        color_slot = next(
            (key for key, slot in skill.slots.items() if slot.type == "color" and "beside" not in key), "color"
        )
        about = self._slots.of_thing(thing, object_slot(skill), color_slot, "from") if thing else {}
        if thing and thing.every:
            about[FOR_EACH] = self._set("object", thing.excepted)
        if thing and Trait.REPORTS in skill.traits and slots.get("location", ANY) != ANY:
            thing = replace(thing, source=Spot(slots["location"]))
        if thing:
            self._context.thing = thing if skill.read_only else replace(thing, source=None, excepted=())
        if self._skills.has(name, *HANDLES) and Flag.SETTLED not in clause.flags:
            errands.handle(name, about, slots, is_next_step=clause.link == "then")
            return
        place = about.pop("from", "") if "from" not in skill.slots else ""
        if place and not skill.read_only:
            errands.add(self._skills.named(Trait.GOES_TO), {"location": place})
        errands.add(name, slots if Trait.PUTS_DOWN in skill.traits else about | slots)


def _without(slots: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in slots.items() if key != name}


def _with_deliveries(clauses: list[Clause], skills: Skills) -> Iterator[Clause]:
    """ "Grab it for me" delivers. "Get it" does too, unless the sentence goes on to say where it is to go."""
    for index, clause in enumerate(clauses):
        for_user = any(Flag.FOR_USER in other.flags for other in clauses[: index + 1])
        if skills.has(clause.skill, Trait.PICKS_UP) and Flag.MAY_DELIVER in clause.flags and for_user:
            clause = replace(clause, skill=skills.named(Trait.DELIVERS), values={**clause.values, "to": USER})
        following = next((other for other in clauses[index + 1 :] if skills.has(other.skill, *HANDLES)), None)
        if skills.has(clause.skill, Trait.DELIVERS) and clause.values.get("to") == USER and following:
            is_same_thing = things_of(following) in ((), (Thing(),), things_of(clause))
            moves_it_on = is_same_thing and not skills.has(following.skill, Trait.PICKS_UP)
            is_handed_over = Flag.TO_ME in clause.flags and following.link == "then"
            goes_back = (Spot(word="origin"),) in following.values.values()
            if moves_it_on and not (is_handed_over or goes_back) and following.within == clause.within:
                if following is clauses[index + 1] and following.values.keys() <= {"object"}:  # "…and put it down"
                    clauses[index + 1] = replace(following, values={**following.values, "location": USER})
                values = _without(clause.values, "to")
                flags = clause.flags - {Flag.HINT, Flag.WISH}
                clause = replace(clause, skill=skills.named(Trait.PICKS_UP), values=values, flags=flags)
        yield clause
