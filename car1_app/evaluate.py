"""Scoring understanding on a user's own sentences."""

import math
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationError

from car1_common.errors import Car1Error
from car1_common.skills import Skills, SlotValue, Trait
from car1_common.yaml_files import Section
from car1_llm.dialogue.checks import NUMBER_TOLERANCE
from car1_llm.plans import steps_of, unrolled
from car1_llm.turns import STOP, Intent, Turn

MAX_FILE_MB = 20
EXAMPLE = '{"text": "go to the sofa", "intents": [{"intent": "navigate_to", "slots": {"location": "sofa"}}]}'

Verdict = Literal["right", "missed", "wrong"]
Action = tuple[str, dict[str, Any]]  # a skill and its slots


class Expected(Section):
    intent: str
    slots: dict[str, SlotValue | list[SlotValue] | None] = Field(default_factory=dict)  # a list: any of its values


class Case(Section):
    model_config = ConfigDict(extra="ignore")

    text: str
    intents: tuple[Expected, ...] = ()  # none: the sentence must move nothing
    group: str = ""


@dataclass(frozen=True)
class Scored:
    case: Case
    turn: Turn
    verdict: Verdict
    took_ms: float

    def as_json(self) -> dict[str, Any]:
        expected = [step.model_dump() for step in self.case.intents]
        return {"verdict": self.verdict, **self.turn.as_json(), "expected": expected, "made_by": self.turn.made_by}


def read_cases(path: Path, skills: Skills) -> list[Case]:
    try:
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise Car1Error(f"{path}: larger than the limit of {MAX_FILE_MB} MB.")
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise Car1Error(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise Car1Error(f"{path}: not UTF-8 text. Save the file as UTF-8.") from None
    cases = [_case(line, f"{path}:{number}", skills) for number, line in enumerate(lines, start=1) if line.strip()]
    if not cases:
        raise Car1Error(f"{path}: no sentences. Write one a line, as {EXAMPLE}")
    return cases


def _case(line: str, where: str, skills: Skills) -> Case:
    try:
        case = Case.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        key = "".join(f"{part}: " for part in fault["loc"][:4])
        raise Car1Error(f"{where}: {key}{fault['msg']}. Write each line as {EXAMPLE}") from None
    for step in case.intents:
        if step.intent not in skills:
            raise Car1Error(f"{where}: unknown skill '{step.intent}'. Skills: {', '.join(skills)}.")
        if unknown := step.slots.keys() - (slots := skills[step.intent].slots).keys():
            raise Car1Error(
                f"{where}: {step.intent} has no slot '{min(unknown)}'. Slots: {', '.join(slots) or 'none'}."
            )
    return case


def evaluate(cases: Sequence[Case], understand: Callable[[str], Turn], skills: Skills) -> Iterator[Scored]:
    for case in cases:
        began_s = time.perf_counter()
        turn = understand(case.text)
        took_ms = (time.perf_counter() - began_s) * 1000
        yield Scored(case, turn, verdict(case.intents, turn.intents, skills), took_ms)


def summary(results: Sequence[Scored]) -> dict[str, Any]:
    def tally(some: Sequence[Scored]) -> dict[str, int]:
        counts = Counter(one.verdict for one in some)
        return {"sentences": len(some), "right": counts["right"], "missed": counts["missed"], "wrong": counts["wrong"]}

    groups = dict.fromkeys(one.case.group for one in results if one.case.group)
    return {
        **tally(results),
        "median_ms": round(statistics.median(one.took_ms for one in results), 2),
        "by_model": tally([one for one in results if one.turn.made_by == "model"]),
        "groups": {group: tally([one for one in results if one.case.group == group]) for group in groups},
    }


def verdict(expected: Sequence[Expected], got: Sequence[Intent], skills: Skills) -> Verdict:
    """A miss leaves the robot still. Wrong is a motion that was not asked for, or a stop that was not heard."""
    wanted = _actions([(step.intent, dict(step.slots)) for step in expected], skills)
    done = _actions([(intent.name, dict(intent.slots)) for intent in unrolled(got)], skills)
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
