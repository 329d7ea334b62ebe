"""A plan as it grows. Going somewhere, picking up, carrying and putting down are joined into errands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from car1_common.objects import fits, matching
from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.home_map import USER
from car1_llm.language.values import Spot, Thing
from car1_llm.plans import FOR_EACH, WITH_LIMITS, Plan, leaves
from car1_llm.turns import Intent

MAX_TAKEN = 50
# While steps are being joined, a group round one step travels among its slots, under the group's name.
OWN_GROUPS = (FOR_EACH, WITH_LIMITS)


class Branch(NamedTuple):
    group: Intent  # with no steps yet; one group is one object
    is_else: bool = False

    def is_same(self, other: "Branch") -> bool:
        return self.group is other.group and self.is_else == other.is_else


Path = tuple[Branch, ...]  # from the plan's root to a step


class Errands:
    def __init__(self, situation: Situation, context: Context, skills: Skills, is_for_later: bool) -> None:
        self._situation, self._context, self._skills = situation, context, skills
        world = None if is_for_later else situation.world
        held = world.holding if world else None
        self.held = Thing(held.kind, held.color) if held else None  # at the end of the plan so far
        self.here = Spot(context.place) if context.place and not world else None  # likewise; None if it is not known
        if world and world.pose:
            point = (round(world.pose.x, 2), round(world.pose.y, 2))
            self.here = Spot(key) if (key := situation.home.place_at(world.pose)) else Spot(point=point)
        self.outset = self.here  # where the plan begins
        self.steps: list[tuple[Path, Intent]] = []
        self.fetching_from = ""  # where "go to the kitchen and get A and B" takes B from
        self._path: Path = ()
        self._before_group: dict[int, tuple[Thing | None, Spot | None]] = {}

    def enter(self, path: Path) -> None:
        """The steps that are added next stand in these groups. An `else` begins where its `if` did."""
        for branch in path:
            before = self._before_group.setdefault(id(branch.group), (self.held, self.here))
            if branch.is_else and not any(map(branch.is_same, self._path)):
                self.held, self.here = before
        self._path = path

    def plan(self) -> Plan:
        return _nested([(path, _in_own_groups(intent)) for path, intent in self.steps])

    def add(self, name: str, slots: Mapping[str, Any]) -> None:
        intent = Intent(name, slots)
        if not (self._skills.has(name, Trait.GOES_TO) and self._last == intent):
            self.steps.append((self._path, intent))
            self._note(intent)

    def add_whole(self, plan: Plan) -> None:
        """A routine, or a plan that is done again. It joins no errand."""
        self.steps += [(self._path, intent) for intent in plan]
        for leaf in leaves(plan):
            self._note(leaf)

    def handle(self, name: str, thing: Mapping[str, Any], slots: Mapping[str, Any], is_next_step: bool) -> None:
        """`thing` has the slots object, color and from. `is_next_step` says that "then" set it apart."""
        skills, situation = self._skills, self._situation
        pick_up, deliver, put_down = map(skills.named, (Trait.PICKS_UP, Trait.DELIVERS, Trait.PUTS_DOWN))
        limits = {key: value for key, value in slots.items() if key == WITH_LIMITS}
        destination = slots.get("to") or slots.get("location")
        is_held = self.held is not None and (not thing or fits(self.held, thing["object"], thing.get("color", "")))
        is_held &= FOR_EACH not in thing or skills.has(self._last.name, Trait.PICKS_UP)
        just_grasped = is_held and skills.has(self._last.name, Trait.PICKS_UP)
        if skills.has(name, Trait.PICKS_UP):
            if not just_grasped:
                self._fetch(name, {**thing, **limits}, is_next_step)
        elif destination and just_grasped and deliver in situation.skills:
            self.add(deliver, {**self.steps.pop()[1].slots, "to": destination, **limits})
        elif destination and is_held:
            self.add(put_down, {"location": destination, **limits})
        elif skills.has(name, Trait.DELIVERS) or (destination and thing):
            self._fetch(deliver, {**thing, **({"to": destination} if destination else {}), **limits}, is_next_step)
        else:
            if thing and not is_held and (slots or "from" in thing):
                self._fetch(pick_up, {**thing, **limits}, is_next_step)
            elif thing and not is_held and (self.held or situation.objects is not None):
                words = situation.object(thing["object"], thing.get("color", ""))
                raise Objection(situation.say("not_holding", object=words))
            if FOR_EACH in self._last.slots and skills.has(self._last.name, Trait.PICKS_UP):  # each is put down in turn
                path, grasp = self.steps.pop()
                each = Intent(FOR_EACH, grasp.slots[FOR_EACH])
                grasp = replace(grasp, slots={key: value for key, value in grasp.slots.items() if key != FOR_EACH})
                self.steps += [((*path, Branch(each)), step) for step in (grasp, Intent(name, slots))]
                self.held = None
            else:
                self.add(name, slots)

    @property
    def _last(self) -> Intent:
        """The step that the next may be joined to."""
        path, intent = self.steps[-1] if self.steps else ((), Intent(""))
        is_beside = len(path) == len(self._path) and all(map(Branch.is_same, path, self._path))
        return intent if is_beside and not intent.do else Intent("")

    def _fetch(self, name: str, slots: Mapping[str, Any], is_next_step: bool) -> None:
        """Going to a place and taking something is taking it from there."""
        went = self._skills.has(self._last.name, Trait.GOES_TO)
        place = str(self._last.slots.get("location", "")) if went else self.fetching_from
        objects = self._situation.objects
        is_there = objects is None or matching(objects, slots.get("object"), slots.get("color", ""), place)
        joins = (
            place in self._situation.places.keys() - {USER, *self._situation.home.people}
            and "object" in slots
            and slots.get("from", place) == place
        )
        if joins and (is_there or (went and not is_next_step)):
            limits = (
                {key: value for key, value in self.steps.pop()[1].slots.items() if key == WITH_LIMITS} if went else {}
            )
            source = {} if slots.get("to") == place and "from" not in slots else {"from": place}  # "and put it there"
            self.fetching_from, slots = source.get("from", ""), {**limits, **slots, **source}
            if went:
                self.here = self._context.came_from
        self.add(name, slots)

    def _note(self, step: Intent) -> None:
        """Keep what "it", "there", "back" and "put it back" mean up to date."""
        context, skills, slots = self._context, self._skills, step.slots
        if skills.has(step.name, *HANDLES):
            holds = skills.has(step.name, Trait.PICKS_UP) and "object" in slots
            self.held = Thing(slots["object"], slots.get("color", "")) if holds else None
        if skills.has(step.name, Trait.PICKS_UP, Trait.DELIVERS) and "object" in slots:
            self._note_origins(slots)
        arrives = slots.get("to") or slots.get("location", "")
        arrives = arrives if arrives in self._situation.places else ""
        travels = skills.moves_base(step.name) and not skills.has(step.name, Trait.TURNS, Trait.FACES)
        if travels and (arrives or not skills.has(step.name, Trait.PUTS_DOWN)):
            context.came_from = self.here or context.came_from
            point = (slots["x"], slots["y"]) if {"x", "y"} <= slots.keys() else None
            self.here = Spot(arrives, point=point) if arrives or point else None
        context.place = arrives or context.place

    def _note_origins(self, slots: Mapping[str, Any]) -> None:
        described = (slots["object"], slots.get("color", ""), slots.get("from", ""))
        world = self._situation.world
        found = [
            item for item in matching(self._situation.objects or (), *described) if world and item != world.holding
        ]
        taken = [Thing(item.kind, item.color, Spot(item.surface or item.room)) for item in found]
        if not found and "from" in slots:
            taken = [Thing(*described[:2], Spot(slots["from"]))]
        self._context.taken = (*self._context.taken, *taken)[-MAX_TAKEN:]


def _in_own_groups(step: Intent) -> Intent:
    if step.do:
        return step
    whole = replace(step, slots={name: value for name, value in step.slots.items() if name not in OWN_GROUPS})
    for name in OWN_GROUPS:
        whole = Intent(name, step.slots[name], (whole,)) if name in step.slots else whole
    return whole


def _nested(steps: Sequence[tuple[Path, Intent]]) -> Plan:
    plan: list[Intent] = []
    for _, run in groupby(steps, key=lambda step: id(step[0][0].group) if step[0] else None):
        members = list(run)
        if not members[0][0]:
            plan += [intent for _, intent in members]
            continue
        group = members[0][0][0].group
        do, otherwise = (
            _nested([(path[1:], intent) for path, intent in members if path[0].is_else == is_else])
            for is_else in (False, True)
        )
        if not do:  # a correction took the plan up within its `else`
            group, do, otherwise = (
                replace(group, slots={**group.slots, "negated": not group.slots["negated"]}),
                otherwise,
                (),
            )
        plan.append(replace(group, do=do, otherwise=otherwise))
    return tuple(plan)
