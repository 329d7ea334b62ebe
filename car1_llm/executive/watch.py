"""The readings that stored rules wait on. Each is asked again and again, by a job that says nothing."""

from collections.abc import Collection, Iterator

from car1_common.skills import Skill, Skills
from car1_llm.executive.cursor import Cursor
from car1_llm.executive.jobs import Job
from car1_llm.readings import Value
from car1_llm.turns import Intent, Turn

SERVICE_EVERY_S, FUNCTION_EVERY_S = 2.0, 5.0


class Watch:
    def __init__(self, skills: Skills) -> None:
        self._questions = skills.readings()
        self._latest: dict[str, tuple[Job, float]] = {}  # and when it began
        self._values: dict[str, Value | None] = {}  # None if it could not be read

    @property
    def values(self) -> dict[str, Value]:
        return {name: value for name, value in self._values.items() if value is not None}

    @property
    def unread(self) -> list[str]:
        return [name for name, value in self._values.items() if value is None]

    def due(self, names: Collection[str], now_s: float) -> Iterator[Job]:
        """The jobs to start now, for the readings that are wanted now."""
        self._latest = {name: latest for name, latest in self._latest.items() if name in names}
        self._values = {name: value for name, value in self._values.items() if name in names}
        self._values |= dict.fromkeys(set(names) - self._questions.keys())  # the skills file no longer has these
        for name in self._questions.keys() & names:
            job, began_s = self._latest.get(name, (None, now_s))
            if job and job.is_over:
                self._values[name] = job.readings.get(name)
            if not job or (job.is_over and abs(now_s - began_s) >= _every_s(self._questions[name])):
                plan = (Intent(name, self._questions[name].defaults_for({})),)
                job = Job(
                    "", Turn("", "query", "", plan), lambda *_: None, Cursor(plan), is_aside=True, is_unasked=True
                )
                job.cursor.steps[0] = job.cursor.steps[0]._replace(is_quiet=True)
                self._latest[name] = job, now_s
                yield job


def _every_s(skill: Skill) -> float:
    if not skill.binding:
        return FUNCTION_EVERY_S
    return 0.0 if skill.binding.kind == "topic" else SERVICE_EVERY_S
