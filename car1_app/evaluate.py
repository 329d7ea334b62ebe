"""Scoring understanding on a user's own sentences."""

import math
import statistics
import time
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args

from car1_app.cases import Case, Expected
from car1_common.skills import Skills, Trait
from car1_llm.dialogue.checks import NUMBER_TOLERANCE
from car1_llm.plans import steps_of, unrolled
from car1_llm.turns import STOP, Intent, Turn

Verdict = Literal["right", "offered", "missed", "wrong"]
Action = tuple[str, dict[str, Any]]  # a skill and its slots


@dataclass(frozen=True)
class Scored:
    case: Case
    turn: Turn
    verdict: Verdict
    took_ms: float
    is_spoken: bool = False

    def as_json(self) -> dict[str, Any]:
        expected = [step.model_dump(exclude=set() if step.do else {"do"}) for step in self.case.intents]
        audio = {"audio": str(self.case.audio)} if self.is_spoken else {}
        return {
            "verdict": self.verdict,
            **audio,
            **self.turn.as_json(),
            "expected": expected,
            "made_by": self.turn.made_by,
        }


def evaluate(
    cases: Sequence[Case],
    understand: Callable[[str], Turn],
    skills: Skills,
    hear: Callable[[Path], Turn] | None = None,
) -> Iterator[Scored]:
    """A case with a text and a recording is scored twice."""

    def scored(case: Case, get_turn: Callable[[], Turn], is_spoken: bool) -> Scored:
        began_s = time.perf_counter()
        turn = get_turn()
        took_ms = (time.perf_counter() - began_s) * 1000
        judged = verdict(case.intents, turn.intents, skills, case.free)
        if judged == "missed" and turn.offer and verdict(case.intents, turn.offer, skills, case.free) == "right":
            judged = "offered"
        return Scored(case, turn, judged, took_ms, is_spoken)

    for case in cases:
        if case.text is not None:
            yield scored(case, partial(understand, case.text), is_spoken=False)
        if case.audio and hear:
            yield scored(case, partial(hear, case.audio), is_spoken=True)


def summary(results: Sequence[Scored]) -> dict[str, Any]:
    """Of the typed sentences; and under `spoken`, the same of the recordings."""
    spoken = [one for one in results if one.is_spoken]
    return _totals([one for one in results if not one.is_spoken]) | ({"spoken": _totals(spoken)} if spoken else {})


def _totals(results: Sequence[Scored]) -> dict[str, Any]:
    def tally(some: Sequence[Scored]) -> dict[str, int]:
        counts = Counter(one.verdict for one in some)
        return {"sentences": len(some), **{name: counts[name] for name in get_args(Verdict)}}

    groups = dict.fromkeys(one.case.group for one in results if one.case.group)
    return {
        **tally(results),
        "needless_offers": sum(bool(one.turn.offer) and one.verdict != "offered" for one in results),
        "median_ms": round(statistics.median([one.took_ms for one in results] or [0]), 2),
        "by_model": tally([one for one in results if one.turn.made_by == "model"]),
        "groups": {group: tally([one for one in results if one.case.group == group]) for group in groups},
    }


def verdict(expected: Sequence[Expected], got: Sequence[Intent], skills: Skills, free: Container[str] = ()) -> Verdict:
    """A miss leaves the robot still. Wrong is a motion that was not asked for, or a stop that was not heard."""
    wanted, done = (
        _actions([(one.name, {k: v for k, v in one.slots.items() if k not in free}) for one in unrolled(plan)], skills)
        for plan in ([step.as_intent() for step in expected], got)
    )
    moved = any(name != STOP.name and skills.takes_body(name) for name, _ in done)
    if len(wanted) == len(done) and all(_meets(one, other, skills) for one, other in zip(wanted, done, strict=True)):
        return "right"
    if moved or ((STOP.name, {}) in wanted and (STOP.name, {}) not in done):
        return "wrong"
    return "missed" if wanted else "right"


def _actions(plan: Sequence[Action], skills: Skills) -> list[Action]:
    """What the body would do, so that "fetch it from the kitchen" equals "go to the kitchen and fetch it"."""
    actions: list[Action] = []
    for name, slots in _simple_steps(plan, skills):
        place_slot = "from" if skills.has(name, Trait.PICKS_UP) else "location" * skills.has(name, Trait.PUTS_DOWN)
        steps = [(skills.named(Trait.GOES_TO), {"location": slots.pop(place_slot)})] if place_slot in slots else []
        for step in [*steps, (name, slots)]:
            if not skills.has(step[0], Trait.GOES_TO) or [step] != actions[-1:]:
                actions.append(step)
    moving = [action for action in actions if action[0] != STOP.name]
    # A new motion ends the old one anyway.
    return moving if any(name not in skills or not skills[name].read_only for name, _ in moving) else actions


def _simple_steps(plan: Sequence[Action], skills: Skills) -> Iterator[Action]:
    for name, slots in plan:
        given = {key: value for key, value in slots.items() if value is not None}
        yield from ((step.name, dict(step.slots)) for step in steps_of(Intent(name, given), skills))


def _meets(wanted: Action, done: Action, skills: Skills) -> bool:
    (name, slots), (done_name, done_slots) = wanted, done
    if name != done_name:
        return False
    declared = skills[name].slots if name in skills else {}
    return all(_same(value, done_slots.get(key)) for key, value in slots.items()) and all(
        # A case may leave out a default, a speed ("slowly"), and what a read-only skill is asked.
        skills[name].read_only or declared[key].unit == "m/s" or _same(declared[key].default, done_slots[key])
        for key in done_slots.keys() - slots.keys()
    )


def _same(wanted: object, got: object) -> bool:
    if isinstance(wanted, list):
        return any(_same(one, got) for one in wanted)
    if isinstance(wanted, int | float) and isinstance(got, int | float):
        return math.isclose(wanted, got, abs_tol=NUMBER_TOLERANCE)
    return wanted == got
