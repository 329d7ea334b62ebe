"""A position in a plan's tree, kept as what is left of it. A group is opened only when it is reached."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from car1_common.skills import Skills, Trait
from car1_llm.executive import aiming
from car1_llm.executive.conditions import holds
from car1_llm.executive.function_process import FunctionProcess
from car1_llm.executive.steps import CannotStart
from car1_llm.home_map import HomeMap
from car1_llm.plans import ENDLESS_LIMIT_S, FOR_EACH, IF, REPEAT, SCHEDULE, Plan, rounds_of, steps_of
from car1_llm.turns import Intent, World


@dataclass(eq=False)
class Loop:
    """A repeat with no count, under way."""

    group: Intent
    ends_s: float
    has_moved: bool = True  # in this round; a round that takes no time would spin for ever


class PlanStep(NamedTuple):
    of_intent: int  # the position in the turn of the intent that it serves
    intent: Intent
    speed_mps: float | None = None
    keep_out: tuple[str, ...] = ()
    loops: tuple[Loop, ...] = ()  # those that it stands in, outermost first
    function: FunctionProcess | None = None  # of a skill in Python that has begun
    callers: tuple[FunctionProcess, ...] = ()  # the functions that asked for it, outermost first
    is_quiet: bool = False  # its result is for a condition or a function, and is not said
    has_reading: bool = False  # of an `if`: its reading has just been taken


class Cursor:
    def __init__(self, plan: Iterable[Intent] = ()) -> None:
        self.steps = deque(PlanStep(index, intent) for index, intent in enumerate(plan))  # the first is next, or runs

    def left(self) -> Plan:
        """What is left, as a plan. A loop stands for the rest of its present round too."""
        own = (step for step in self.steps if not step.is_quiet)
        outermost = {step.loops[0] if step.loops else n: step for n, step in enumerate(own)}
        return tuple(step.loops[0].group if step.loops else step.intent for step in outermost.values())

    def open(self, world: World, home: HomeMap, skills: Skills, now_s: float) -> bool:
        """If the next step is a group, or is made of others, put those in its place. Raises CannotStart."""
        step = self.steps[0]
        intent, slots = step.intent, step.intent.slots
        if not intent.do:
            inner = _parts(intent, world, home, skills)
            if inner == (intent,):
                return False
        elif intent.name == IF and "reading" in slots and not step.has_reading:
            question = Intent(slots["reading"], skills[slots["reading"]].defaults_for({}))
            self.steps[0] = step._replace(has_reading=True)
            self.steps.appendleft(step._replace(intent=question, is_quiet=True))
            return True
        elif intent.name == IF:
            step = step._replace(has_reading=False)
            if (truth := holds(slots, world, home)) is None:
                raise CannotStart("cannot_tell")
            inner = intent.do if truth else intent.otherwise
        elif intent.name == FOR_EACH:
            if (rounds := rounds_of(intent, world, home, skills)) is None:
                raise CannotStart("cannot_see")
            if not rounds and slots["each"] == "answer":
                raise CannotStart("nothing_chosen")
            inner = tuple(one for each in rounds for one in each)
        elif intent.name == SCHEDULE:  # the dialogue has stored it
            inner = ()
        elif intent.name == REPEAT and "times" in slots:
            rest = replace(intent, slots={"times": slots["times"] - 1})
            inner = intent.do + ((rest,) if slots["times"] > 1 else ())
        elif intent.name == REPEAT:
            step, inner = _next_round(step, now_s)
        else:
            speed_mps = min(step.speed_mps or math.inf, slots["speed_mps"]) if "speed_mps" in slots else step.speed_mps
            step = step._replace(speed_mps=speed_mps, keep_out=(*step.keep_out, *slots.get("keep_out", ())))
            inner = intent.do
        self.steps.popleft()
        self.steps.extendleft(step._replace(intent=one) for one in reversed(inner))
        return True

    def expired(self, now_s: float) -> Loop | None:
        """The outermost loop round the next step whose time is up."""
        return next((loop for loop in self.steps[0].loops if now_s >= loop.ends_s), None)

    def leave(self, loop: Loop) -> None:
        self.steps = deque(step for step in self.steps if loop not in step.loops)


def _parts(intent: Intent, world: World, home: HomeMap, skills: Skills) -> Plan:
    is_to_person = intent.slots.get("location") in home.people
    if is_to_person and skills.has(intent.name, Trait.GOES_TO, Trait.PUTS_DOWN):
        # A robot that cannot see people goes to where they usually are.
        name = skills.named(Trait.FINDS_PERSON) or skills.named(Trait.GOES_TO)
        going = Intent(name, {"location": home.people[intent.slots["location"]]})
        return (going, Intent(intent.name)) if skills.has(intent.name, Trait.PUTS_DOWN) else (going,)
    if not (skills[intent.name].steps or skills[intent.name].read_only):
        intent = home.with_rooms_for_people(intent, skills)
    if skills.has(intent.name, Trait.FACES):
        return aiming.face(intent, world, home, skills)
    if skills.has(intent.name, Trait.APPROACHES):
        return aiming.approach(intent, world, home, skills)
    return tuple(steps_of(intent, skills))


def _next_round(step: PlanStep, now_s: float) -> tuple[PlanStep, Plan]:
    group = step.intent
    if not (step.loops and step.loops[-1].group is group):
        step = step._replace(loops=(*step.loops, Loop(group, now_s + group.slots.get("duration_s", ENDLESS_LIMIT_S))))
    loop = step.loops[-1]
    goes_on, loop.has_moved = loop.has_moved, False
    return step, (*group.do, group) if goes_on else ()
