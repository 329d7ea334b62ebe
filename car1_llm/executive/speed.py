"""The skill `set_speed`: the speed that the user has asked of the running task."""

from dataclasses import replace

from car1_common.bindings import SLOWEST_TASK_MPS
from car1_common.catalog import Catalog
from car1_common.skills import Skills, Slot
from car1_llm.executive.cursor import PlanStep
from car1_llm.executive.steps import CannotStart
from car1_llm.replies import reply
from car1_llm.turns import Intent
from car1_llm.wording import Wording

FACTORS = {"slower": 0.5, "faster": 2.0}
NEXT_TASK_WITHIN_S = 60.0
_SPEED = Slot(type="number", unit="m/s")


def obeys_speed_limit(name: str, skills: Skills) -> bool:
    """The gate slows car1's own motion, and Nav2 takes a limit for its."""
    return skills.moves_base(name) and all(bound.package in ("car1", "nav2_msgs") for bound in skills.bindings(name))


class TaskSpeed:
    def __init__(self, catalog: Catalog, wording: Wording) -> None:
        self._skills, self._top_mps, self._wording = catalog.skills, catalog.robot.max_speed_mps, wording
        self._asked_mps: float | None = None  # it overrides what the plan says
        self._asked_idle_s: float | None = None  # when it was asked, if nothing was running then

    def begin_task(self, now_s: float) -> None:
        """A speed holds for one task. One that was asked of an idle robot holds for the next."""
        if self._asked_idle_s is None or now_s - self._asked_idle_s > NEXT_TASK_WITHIN_S:
            self._asked_mps = None
        self._asked_idle_s = None

    def change(self, intent: Intent, running: PlanStep | None, language: str, idle_at_s: float | None) -> str:
        """Returns what to say. Raises CannotStart if the running step keeps its own speed."""
        skills = self._skills
        if running and skills.moves_base(running.intent.name) and not obeys_speed_limit(running.intent.name, skills):
            raise CannotStart("fixed_speed")
        if idle_at_s is not None and self._asked_idle_s is None:
            self._asked_mps = None  # that was the last task's
        own_mps = running and (running.speed_mps or running.intent.slots.get("speed_mps"))
        now_mps = self._asked_mps or own_mps or self._top_mps
        factor = FACTORS.get(intent.slots.get("change", ""))
        wanted_mps = intent.slots.get("speed_mps", now_mps * factor if factor else self._top_mps)
        self._asked_mps = round(min(max(wanted_mps, min(SLOWEST_TASK_MPS, now_mps)), self._top_mps), 3)
        self._asked_idle_s = idle_at_s
        speed = self._wording.value(_SPEED, self._asked_mps, language)
        if factor and self._asked_mps == now_mps:
            return reply(language, f"speed_no_{intent.slots['change']}", speed=speed)
        return reply(language, "speed_set" if idle_at_s is None else "speed_next", speed=speed)

    def limit_for(self, step: PlanStep) -> float | None:
        limit_mps = self._asked_mps or step.speed_mps
        return limit_mps if limit_mps and limit_mps < self._top_mps else None

    def applied_to(self, step: Intent) -> Intent:
        """A skill that is given a speed of its own takes the one that was asked."""
        if self._asked_mps and "speed_mps" in step.slots and obeys_speed_limit(step.name, self._skills):
            return replace(step, slots={**step.slots, "speed_mps": self._asked_mps})
        return step

    def exceeds(self, sent: Intent) -> bool:
        return bool(self._asked_mps and self._asked_mps > sent.slots.get("speed_mps", self._top_mps))
