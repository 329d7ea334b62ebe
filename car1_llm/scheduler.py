"""Which stored plans have fallen due. It has no clock: its caller gives the time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from car1_common.errors import Car1Error
from car1_llm.dialogue.effects import MoveSchedule
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.dialogue.taught import Schedule
from car1_llm.readings import COMPARISONS, CONDITION_FORMS, holds_for, is_clearly_over
from car1_llm.times import next_time
from car1_llm.turns import World

LATEST = timedelta(minutes=90)  # more than the hour that summer time skips
STOP_CANCELS_WITHIN_S = 60.0
REARM_PERCENT = 5  # a battery's reading wavers


class Due(NamedTuple):
    schedule: Schedule
    fate: Literal["runs", "missed", "stopped"] = "runs"  # the last two are only reported


class Scheduler:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._started = False
        self._fired: dict[str, Schedule] = {}  # the rule that last fired under each number
        self._deadlines_s: dict[tuple[str, datetime], float] = {}  # of delays, which no step of the clock may change
        self._handled: set[tuple[str, datetime | None]] = set()  # in case that cannot be stored; and rules that hold

    def start(self) -> None:
        """What falls due from now on was not missed while car1 was off."""
        self._started = True
        self._forget_removed_rules()

    def due(self, world: World, time_s: float, is_free: Callable[[], bool]) -> Iterator[Due]:
        """Each occurrence once. What needs the body waits until that `is_free`."""
        now, just_started = world.now, not self._started
        self.start()
        for name, schedule in list(self._knowledge.store.taught.schedules.items()):
            may_start = is_free() or not self._knowledge.takes_body(schedule)
            if schedule.due is None:
                yield from self._if_rule_came_true(name, schedule, world, may_start)
                continue
            key, late = (name, schedule.due), now - schedule.due
            if schedule.after_s and not just_started:
                late = timedelta(seconds=time_s - self._deadlines_s.setdefault(key, time_s - late.total_seconds()))
            missed = just_started or late > LATEST
            if key in self._handled or late < timedelta(0) or not (may_start or missed):
                continue
            again = schedule.at and schedule.days and next_time(schedule.at, schedule.days, max(now, schedule.due))
            self._move(name, schedule.due, again or None)
            yield Due(schedule, "missed" if missed else "runs")

    def stop(self, time_s: float) -> Iterator[Due]:
        """ "In five seconds, go" and then "stop": a stop also cancels a delayed motion that is about to begin."""
        for (name, due), deadline_s in list(self._deadlines_s.items()):
            schedule = self._knowledge.store.taught.schedules.get(name)
            is_soon = deadline_s - time_s < STOP_CANCELS_WITHIN_S and (name, due) not in self._handled
            if schedule and schedule.due == due and is_soon and self._knowledge.takes_body(schedule):
                self._move(name, due, None)
                yield Due(schedule, "stopped")

    def _forget_removed_rules(self) -> None:
        """A new rule may get the number of one that had fired."""
        stored = self._knowledge.store.taught.schedules
        self._handled -= {(name, None) for name, rule in self._fired.items() if stored.get(name) != rule}

    def _move(self, name: str, due: datetime, next_due: datetime | None) -> None:
        self._handled.add((name, due))
        with suppress(Car1Error):
            self._knowledge.apply(MoveSchedule(name, next_due))
            self._handled.remove((name, due))
            self._deadlines_s.pop((name, due), None)

    def _if_rule_came_true(self, name: str, rule: Schedule, world: World, may_start: bool) -> Iterator[Due]:
        is_true, is_over = _judged(rule, world)
        if is_over:
            self._handled.discard((name, None))
        elif is_true and may_start and (name, None) not in self._handled:
            self._handled.add((name, None))
            self._fired[name] = rule
            yield Due(rule)


def _judged(rule: Schedule, world: World) -> tuple[bool, bool]:
    """Whether its condition holds, and whether that is so clearly over that the rule may fire again."""
    if condition := rule.condition:
        value = world.readings.get(str(condition.get("reading")))
        is_whole = condition.keys() in CONDITION_FORMS and condition.get("compare", "equal") in COMPARISONS
        if not is_whole or isinstance(condition.get("value"), str):  # the file has been edited by hand
            return False, False
        return bool(holds_for(condition, value)), is_clearly_over(condition, value)
    if world.battery is None or rule.battery_below is None:
        return False, False
    return 100 * world.battery < rule.battery_below, 100 * world.battery >= min(rule.battery_below + REARM_PERCENT, 100)
