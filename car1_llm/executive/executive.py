"""The one executive. It runs validated plans in order, and handles stop, preempt, queue and resume."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from car1_common.errors import Car1Error
from car1_common.skills import Skill
from car1_llm.dialogue import Dialogue
from car1_llm.executive.conditions import is_true, matches
from car1_llm.executive.jobs import Job, Step
from car1_llm.executive.steps import Outcome, rest_of
from car1_llm.replies import reply, templates
from car1_llm.tools import answer
from car1_llm.turns import Intent, World, steps_of

RESUME_WITHIN_S = 60.0
MAX_QUEUED_PLANS = 32
STOPPED = Outcome("canceled", "stopped")
PREEMPTED = Outcome("aborted", "preempted")


class Body(Protocol):
    """The robot, as the executive needs it."""

    def start(
        self, step: Intent, report: Callable[[str, dict[str, Any]], None], end: Callable[[Outcome], None]
    ) -> None:
        """Run a step in place of the running one. `end` is called exactly once, and never from within this call."""

    def stop(self) -> None:
        """Brake at once, and end the running step."""

    def unstoppable(self) -> Intent | None:
        """A step that may still be going on, and that a stop cannot recall."""

    def world(self) -> World: ...

    def time_s(self) -> float: ...


@dataclass
class Stopped:
    """The plans that a stop cut short."""

    jobs: list[Job]
    time_s: float


class Executive:
    def __init__(self, skills: Mapping[str, Skill], dialogue: Dialogue, body: Body) -> None:
        self._skills, self._dialogue, self._body = skills, dialogue, body
        self._jobs: deque[Job] = deque()  # the first one runs
        self._on_body: set[Job] = set()  # jobs whose step has no outcome yet
        self._stopped: Stopped | None = None
        self._active_s = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._on_body)

    def idle_s(self) -> float:
        """Since it last had a turn or a step's outcome."""
        return 0.0 if self.busy else self._body.time_s() - self._active_s

    def time_s(self) -> float:
        return self._body.time_s()

    def world(self) -> World:
        doing = tuple(step.intent for job in self._jobs for step in job.steps)
        return replace(self._body.world(), doing=doing)

    def run(self, job: Job) -> None:
        """Questions leave the running plan alone; a command preempts it, or queues behind it."""
        self._active_s, intents = self._body.time_s(), job.turn.intents
        names = [intent.name for intent in intents if not self._skills[intent.name].read_only]
        job.steps.extend(
            Step(index, step) for index, intent in enumerate(intents) for step in steps_of(intent, self._skills)
        )
        if names[:1] == ["stop"] and not job.turn.queued:
            self._body.stop()
            self.halt()
            if step := self._body.unstoppable():
                job.say(reply(job.turn.language, "cannot_recall", step=self._words(job, step)))
        if not names or (names == ["resume"] and self._jobs):
            job.steps = deque(step for step in job.steps if step.intent.name != "resume")
            for index, intent in enumerate(intents):
                if intent.name == "resume":
                    job.record(index, Outcome("succeeded"))
            self._advance(job)
        elif len(self._jobs) >= MAX_QUEUED_PLANS and job.turn.queued:
            self._fail(job, Outcome("rejected", "queue_full"))
        else:
            if not job.turn.queued:
                self._cut(PREEMPTED)
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._advance(job)
            if not self._jobs and any(job.cut is PREEMPTED for job in self._on_body):
                self._body.stop()  # the new plan sent the body nothing, so nothing replaced the old step

    def halt(self, source: str = "") -> None:
        """The body has been stopped: set the plans aside for `resume`, and say why if the user may not know."""
        if not self._jobs:
            return
        self._jobs[0].say(templates(self._jobs[0].turn.language).get(f"halted_by_{source}", ""))
        self._stopped = Stopped(list(self._jobs), self._body.time_s())
        self._cut(STOPPED)

    def _cut(self, outcome: Outcome) -> None:
        jobs, self._jobs = self._jobs, deque()
        for job in jobs:
            job.cut = outcome
            if job not in self._on_body:
                job.finish(outcome.error)

    def _advance(self, job: Job) -> None:
        """Do the steps that need no body, up to the first that does."""
        while job.steps:
            step = job.steps[0].intent
            wanted = self._condition_holds(job, step)
            if wanted is None:
                return self._fail(job, Outcome("rejected", "cannot_tell"))
            if not wanted:
                self._step_done(job, skipped=True)
            elif self._skills[step.name].read_only:
                try:
                    job.say(answer(step, self.world(), self._dialogue, job.turn.language))
                except Car1Error as error:
                    return self._fail(job, Outcome("aborted", str(error)))
                self._step_done(job)
            elif step.name == "stop":  # within a plan: the step before it has ended at a stand
                self._step_done(job)
            elif step.name == "resume":
                if not self._stopped or self._body.time_s() - self._stopped.time_s > RESUME_WITHIN_S:
                    return self._fail(job, Outcome("rejected", "nothing_to_resume"))
                if self._on_body.intersection(self._stopped.jobs):
                    return None  # how much is left is known once the stopped step has ended
                self._take_up(job, self._stopped)
            else:
                self._on_body.add(job)
                return self._body.start(step, partial(self._progress, job), partial(self._ended, job))
        self._say_done(job)
        job.finish()
        if self._jobs and self._jobs[0] is job:
            self._jobs.popleft()
            if self._jobs:
                self._advance(self._jobs[0])
        return None

    def _condition_holds(self, job: Job, step: Intent) -> bool | None:
        if step.condition is None:
            job.judged = None
            return True
        # Steps under one "if" share its answer, since the first may change what it tests.
        test = replace(step.condition, negated=False)
        if job.judged is None or job.judged[0] != test:
            truth = is_true(test, self._body.world(), self._dialogue.places, self._dialogue.rooms)
            if truth is None:
                return None
            job.judged = (test, truth)
        return job.judged[1] != step.condition.negated

    def _take_up(self, job: Job, stopped: Stopped) -> None:
        self._stopped = None
        rest = [step.intent for old in stopped.jobs for step in old.steps]
        if rest and self._effect_is_there(rest[0]):
            del rest[0]
        if not rest:
            return self._step_done(job)
        index = job.steps.popleft().of_intent
        job.steps.extendleft(Step(index, intent) for intent in reversed(rest))
        job.judged = stopped.jobs[0].judged
        return None

    def _effect_is_there(self, step: Intent) -> bool:
        """Whether a grasp or a release got far enough before the stop."""
        effects, world = self._skills[step.name].effects, self._body.world()
        if world.holding:
            return "holding" in effects and matches(world.holding, step.slots)
        return "empty_gripper" in effects and world.objects is not None

    def _progress(self, job: Job, kind: str, data: dict[str, Any]) -> None:
        index, step = job.steps[0]
        job.report(kind, {"index": index, "intent": step.name, **data})

    def _ended(self, job: Job, outcome: Outcome) -> None:
        if outcome.error == "stopped" and not job.cut:  # the body heard the stop before this node did
            self.halt()
        self._on_body.remove(job)
        self._active_s = self._body.time_s()
        if outcome.status == "succeeded":
            job.remark = templates(job.turn.language).get(f"remark_{outcome.remark}", "").format(**outcome.figures)
            job.say(job.remark)
            self._step_done(job)
        elif job.cut:
            index, step = job.steps.popleft()
            if outcome.error == "server_silent" and step.name in ("walk", "turn"):
                self._stopped = None  # nobody knows how much of it is left
            if rest := rest_of(step, outcome.covered, self._skills[step.name]):
                job.steps.appendleft(Step(index, rest))
            job.record(index, job.cut)
        else:
            return self._fail(job, outcome)
        if not job.cut:
            return self._advance(job)
        job.finish(job.cut.error)
        if self._jobs and self._jobs[0] not in self._on_body:
            self._advance(self._jobs[0])  # a `resume` that waited for this outcome
        return None

    def _step_done(self, job: Job, **more: object) -> None:
        index = job.steps.popleft().of_intent
        if not job.steps or job.steps[0].of_intent != index:
            job.record(index, Outcome("succeeded"), **more)

    def _fail(self, job: Job, outcome: Outcome) -> None:
        """End a plan, and the plans queued behind it, which counted on it."""
        index, step = job.steps[0]
        job.record(index, outcome)
        job.say(reply(job.turn.language, "failed", step=self._words(job, step), why=self._reason(job, outcome.error)))
        job.finish("earlier_step_failed")
        if self._jobs and self._jobs[0] is job:
            self._jobs.popleft()
            self._cut(Outcome("canceled", "earlier_step_failed"))

    def _say_done(self, job: Job) -> None:
        acted = [
            (intent, "skipped" in job.results[index])
            for index, intent in enumerate(job.turn.intents)
            if not self._skills[intent.name].read_only and intent.name != "stop"
        ]
        done = [intent for intent, skipped in acted if not skipped]
        if not acted or (self._jobs and self._jobs[0] is not job):
            return
        if not done:
            key = "not_needed"
        elif self._body.unstoppable():
            key = "requested"
        elif job.remark:  # it has just said that it ended elsewhere
            return
        else:
            key = "arrived" if done[-1].name == "navigate_to" else "done"
        job.say(reply(job.turn.language, key))

    def _words(self, job: Job, step: Intent) -> str:
        return self._dialogue.wording.intent(step, job.turn.language)

    @staticmethod
    def _reason(job: Job, code: str) -> str:
        """A reason code in the user's language. Other robots' servers give free text, which stays as it is."""
        return templates(job.turn.language).get(f"reason_{code}", code)
