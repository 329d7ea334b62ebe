"""The one executive. It moves a cursor through each validated plan, and handles stop, preempt, queue and resume."""

import math
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.geometry import Area
from car1_common.objects import fits
from car1_common.skills import Trait
from car1_llm.executive.announcer import Announcer
from car1_llm.executive.answers import take_result
from car1_llm.executive.cursor import Cursor, Loop, PlanStep
from car1_llm.executive.functions import Check, Functions
from car1_llm.executive.jobs import Job
from car1_llm.executive.runner import StepRunner
from car1_llm.executive.speed import TaskSpeed
from car1_llm.executive.steps import CannotStart, StepOutcome, acts, outputs_of, rest_of
from car1_llm.executive.watch import Watch
from car1_llm.plans import ENDLESS_LIMIT_S, SCHEDULE, leaves_now
from car1_llm.replies import reply, templates
from car1_llm.tools import answer, values
from car1_llm.turns import RESUME, STOP, Intent, Past, SpokenAnswer, World
from car1_llm.wording import Wording

RESUME_WITHIN_S = 60.0
SAME_STOP_S = 2.0  # the body may end a step before the gate has said who stopped it
MAX_QUEUED_PLANS = 32
STOPPED = StepOutcome("canceled", "stopped")
PREEMPTED = StepOutcome("aborted", "preempted")


@dataclass
class Stopped:
    """The plans that a stop cut short."""

    jobs: list[Job]
    time_s: float


class Executive:
    def __init__(self, catalog: Catalog, wording: Wording, body: StepRunner, check: Check | None = None) -> None:
        """`check` judges what skills in Python ask for."""
        self._skills, self._wording, self._body = catalog.skills, wording, body
        self._speed, self._announcer = TaskSpeed(catalog, wording), Announcer(catalog.skills, wording)
        self._jobs: deque[Job] = deque()  # the first one runs
        self._in_flight: set[Job] = set()  # jobs whose step has no outcome yet
        self._functions, self.watch = Functions(catalog.skills, check), Watch(catalog.skills)
        self._stopped: Stopped | None = None
        self.stops, self._stopped_s = 0, -math.inf
        self._outside: tuple[Area, ...] = ()  # what a rule forbade at the last tick, less where the robot was
        self.past = Past()
        self._answers: list[SpokenAnswer] = []  # of the latest plan that asked

    @property
    def busy(self) -> bool:
        return bool(self._jobs) or any(not job.is_unasked for job in self._in_flight)

    @property
    def has_body(self) -> bool:
        return bool(self._jobs) or any(not job.is_aside for job in self._in_flight)

    @property
    def is_free(self) -> bool:
        """For a plan that nobody has just asked for. After a stop, that waits a while, or for a new command."""
        return not self.has_body and self.time_s() - self._stopped_s > RESUME_WITHIN_S

    @property
    def awaits_answer(self) -> bool:
        job = self._running()
        return bool(job and not job.interrupted and self._skills.has(job.cursor.steps[0].intent.name, Trait.ASKS))

    @property
    def asks_after_a_cry(self) -> bool:
        return self.awaits_answer and self._jobs[0].turn.request == "help"

    def take_answer(self, answer: SpokenAnswer) -> None:
        job = self._jobs[0]
        job.answers[-1] = replace(answer, place=job.answers[-1].place)
        self._interrupt(job)

    def interject(self, words: dict[str, str]) -> bool:
        """Has the running plan say this, in its own language. False if none runs."""
        if self._jobs:
            self._jobs[0].say(words[self._jobs[0].turn.language])
        return bool(self._jobs)

    def time_s(self) -> float:
        return self._body.time_s()

    def world(self, job: Job | None = None) -> World:
        doing = tuple(intent for one in self._jobs for intent in one.cursor.left())
        answers = tuple(job.answers if job and job in self._jobs else self._answers)  # a plan acts only on its own
        readings = job.readings if job else self.watch.values
        return replace(self._body.world(), doing=doing, past=self.past, answers=answers, readings=readings)

    def run(self, job: Job) -> None:
        """What needs no body leaves the running plan alone. Any other command preempts it, or queues behind it."""
        job.cursor = Cursor(job.turn.intents)
        acting = [leaf for leaf in leaves_now(job.turn.intents) if self._takes_body(leaf) or leaf == STOP]
        does_something = any(map(self._acts, leaves_now(job.turn.intents)))
        job.is_aside = not (acting or (does_something and job.turn.queued and self._jobs))
        if acting or any("after_s" in intent.slots for intent in job.turn.intents):
            self._stopped_s = -math.inf  # the user has moved on from the last stop
        if acting[:1] == [STOP] and not job.turn.queued:
            self._body.stop()
            self.halt()
            self._stopped = None if job.turn.cancels else self._stopped
            if step := self._body.unstoppable():
                job.say(reply(job.turn.language, "cannot_recall", step=self._wording.intent(step, job.turn.language)))
        self._replace_asides(job)
        if job.is_aside and does_something and len(self._asides()) >= MAX_QUEUED_PLANS:
            self._fail(job, StepOutcome("rejected", "queue_full"))
        elif job.is_aside or (acting == [RESUME] and self._jobs):
            self._advance(job)
        elif len(self._jobs) >= MAX_QUEUED_PLANS and job.turn.queued:
            self._fail(job, StepOutcome("rejected", "queue_full"))
        else:
            if RESUME not in acting and any(map(self._takes_body, acting)):
                self._stopped = None  # the rest of a stopped plan means nothing after another
                if not (job.turn.queued and self._jobs):
                    self._speed.begin_task(self.time_s())
            if not job.turn.queued:
                self._cut(PREEMPTED)
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._advance(job)
            has_sent_nothing = not self._jobs or self._jobs[0].recall
            if has_sent_nothing and any(old.cut is PREEMPTED and not old.recall for old in self._in_flight):
                self._body.cancel()  # the new plan sent the body nothing, so nothing replaced the old step

    def halt(self, source: str = "") -> None:
        """The body has been stopped: set the plans aside for `resume`, and say why if the user may not know."""
        if self._jobs or (source and self.time_s() - self._stopped_s < SAME_STOP_S):
            self.past = replace(self.past, stop_source=source)
        self.stops, self._stopped_s = self.stops + 1, self.time_s()
        self._cut_jobs(self._asides(), STOPPED)
        if not self._jobs or self.asks_after_a_cry:
            return
        self._note_end(self._jobs[0], STOPPED.error)
        self._jobs[0].say(templates(self._jobs[0].turn.language).get(f"halted_by_{source}", ""))
        self._stopped = Stopped(list(self._jobs), self.time_s())
        self._cut(STOPPED)

    def tick(self, watched: Collection[str] = ()) -> None:
        """Call often. It serves functions, takes the readings that rules wait on, and ends a step that must end."""
        for job in self.watch.due(watched, self.time_s()):
            self._advance(job)
        for job in list(self._in_flight):
            if job.cut or job not in self._in_flight:
                continue
            if job.cursor.expired(self.time_s()):
                self._interrupt(job)
            elif job.cursor.steps[0].function:
                self._serve_function(job)
        self._functions.tidy()
        if self._running() and self._wording.home.rules and (pose := self._body.world().pose):
            has_strayed = any(area.contains(*pose[:2]) for area in self._outside)
            self._outside = self._forbidden_areas(())
            if has_strayed:
                self._body.stop()
                self.halt("rule")
                self._stopped = None

    def _forbidden_areas(self, also: tuple[str, ...]) -> tuple[Area, ...]:
        home, world = self._wording.home, self._body.world()
        return home.areas_to_avoid((*also, *home.kept_out(world.now)), world.pose)

    def _note_end(self, job: Job, reason: str) -> None:
        if any(map(self._takes_body, leaves_now(job.turn.intents))):
            self.past = replace(self.past, plan=job.turn.intents, ended_by=reason)

    def _acts(self, step: Intent) -> bool:
        return acts(step, self._skills)

    def _takes_body(self, step: Intent) -> bool:
        return self._acts(step) and self._skills.takes_body(step.name)

    def _asides(self) -> list[Job]:
        return [job for job in self._in_flight if job.is_aside and not (job.cut or job.is_unasked)]

    def _replace_asides(self, job: Job) -> None:
        """ "Turn the light off" ends its blinking."""
        if not job.turn.queued and (taken := outputs_of(job.turn.intents, self._skills)):
            going_on = (old for old in self._asides() if len(old.cursor.steps) > 1 or old.cursor.steps[0].function)
            rivals = [old for old in going_on if taken & outputs_of(old.turn.intents, self._skills)]
            self._cut_jobs(rivals, PREEMPTED)

    def _running(self) -> Job | None:
        return self._jobs[0] if self._jobs and self._jobs[0] in self._in_flight else None

    def _interrupt(self, job: Job) -> None:
        if not job.interrupted:
            job.interrupted = True
            (job.recall or self._body.cancel)()

    def _cut(self, outcome: StepOutcome) -> None:
        jobs, self._jobs = self._jobs, deque()
        self._cut_jobs(jobs, outcome)

    def _cut_jobs(self, jobs: Iterable[Job], outcome: StepOutcome) -> None:
        for job in jobs:
            job.cut = outcome
            if job not in self._in_flight:
                job.finish(outcome.error)
            elif job.recall:
                job.recall()
        self._functions.tidy()

    def _advance(self, job: Job) -> None:
        """Do the steps that need no body, up to the first that does."""
        try:
            while job.cursor.steps:
                if not self._take_step(job):
                    return
                job.record_finished_intents()
        except CannotStart as refusal:
            self._fail(job, StepOutcome("rejected", refusal.reason))
            return
        except Car1Error as error:
            self._fail(job, StepOutcome("aborted", str(error)))
            return
        if job.is_aside or not self._jobs or self._jobs[0] is job:
            has_moved = any(map(self._takes_body, leaves_now(job.turn.intents)))
            self._announcer.success(job, may_run_on=has_moved and bool(self._body.unstoppable()))
        self._note_end(job, "")
        job.finish()
        if self._jobs and self._jobs[0] is job:
            self._jobs.popleft()
            if self._jobs:
                self._advance(self._jobs[0])

    def _take_step(self, job: Job) -> bool:
        """False if the job must now wait for the body."""
        cursor, step, language = job.cursor, job.cursor.steps[0], job.turn.language
        if loop := cursor.expired(self.time_s()):
            job.say(
                reply(language, "endless_limit", minutes=f"{ENDLESS_LIMIT_S / 60:g}") * ("until" in loop.group.slots)
            )
            cursor.leave(loop)
            return True
        if step.function:
            self._start(job, step)
            return False
        job.begun |= {step.of_intent} if step.intent.name == SCHEDULE else set()
        if step.intent.slots.get("location") in self._wording.home.people and not step.intent.do:
            job.listener = step.intent.slots["location"]
        if cursor.open(self.world(job), self._wording.home, self._skills, self.time_s()):
            return True
        job.begun |= set() if step.is_quiet else {step.of_intent}
        if step.intent == RESUME and job in self._jobs:
            return self._resume(job)
        if step.intent == RESUME:
            job.say(reply(language, "doing", plan=self._wording.plan(self.world().doing, language)))
        elif self._skills.answers_at_once(step.intent.name):
            asked = (step.intent, self.world(job), self._wording, language)
            words = answer(*asked)
            job.say(words if not step.is_quiet or self._skills.has(step.intent.name, Trait.SAYS) else "")
            job.keep_values(values(*asked))
        elif self._skills.has(step.intent.name, Trait.SETS_SPEED):
            self._change_speed(job, step.intent)
        elif self._skills.has(step.intent.name, Trait.CALLS_FOR_HELP):
            can_call = any(self._skills.bindings(step.intent.name)) or bool(self._skills[step.intent.name].python)
            self._announcer.raise_alarm(job, can_call, self._body.world())
            if can_call:
                self._start(job, step)
                return False
        elif step.intent != STOP and not self._skills.has(step.intent.name, Trait.KEEPS_OUT):
            self._start(job, step)
            return False
        cursor.steps.popleft()  # also a stop within a plan, since the step before it has ended at a stand
        return True

    def _start(self, job: Job, step: PlanStep) -> None:
        home, slots = self._wording.home, self._skills[step.intent.name].slots
        places = [value for name, value in step.intent.slots.items() if slots[name].type == "place"]
        if any(key not in home.places for key in (*places, *step.keep_out)):  # it has been forgotten since
            raise CannotStart("unknown_place")
        for loop in step.loops:
            loop.has_moved = True
        if self._skills.has(step.intent.name, Trait.ASKS):
            self._announcer.ask(job, step.intent, self._body.world())
            self._answers = job.answers
        self._outside = self._outside if job.is_aside else self._forbidden_areas(())
        ended = partial(self._ended, job)
        if self._skills[step.intent.name].python:
            self._functions.run_on(job)
            job.recall = partial(ended, StepOutcome("canceled", "canceled"))
        elif job.is_aside or not self._skills.takes_body(step.intent.name):
            job.recall = self._body.start_aside(step.intent, job.report_step, ended)
        else:
            self._body.limit_speed(self._speed.limit_for(step))
            areas = self._forbidden_areas(step.keep_out)
            self._body.start(self._speed.applied_to(step.intent), areas, job.report_step, ended)
        self._in_flight.add(job)

    def _serve_function(self, job: Job) -> None:
        served = self._functions.serve(job, partial(self.world, job))
        if isinstance(served, StepOutcome):
            self._ended(job, served)
        elif served:
            self._in_flight.remove(job)
            job.recall = None
            self._advance(job)

    def _change_speed(self, job: Job, change: Intent) -> None:
        running = self._running()
        step = running.cursor.steps[0] if running else None
        sent = step and self._speed.applied_to(step.intent)
        job.say(self._speed.change(change, step, job.turn.language, None if self._jobs else self.time_s()))
        if running and step and sent and not running.recall:
            self._body.limit_speed(self._speed.limit_for(step))
            if self._speed.exceeds(sent):  # a limit cannot raise the speed that a goal itself carries
                self._interrupt(running)

    def _resume(self, job: Job) -> bool:
        stopped = self._stopped
        if not stopped or self.time_s() - stopped.time_s > RESUME_WITHIN_S:
            raise CannotStart("nothing_to_resume")
        if self._in_flight.intersection(stopped.jobs):
            return False  # how much is left is known once the stopped step has ended
        self._stopped, job.answers = None, stopped.jobs[0].answers
        rest = [step for old in stopped.jobs for step in old.cursor.steps]
        if any(step.function for step in rest):  # to run it from its start would repeat its motions
            raise CannotStart("not_resumable")
        if rest and self._effect_is_there(rest[0].intent):
            del rest[0]
        for loop in {loop for step in rest for loop in step.loops}:
            loop.ends_s += self.time_s() - stopped.time_s
        index = job.cursor.steps.popleft().of_intent
        if rest and rest[0].has_reading:  # that reading is old now
            rest[0] = rest[0]._replace(has_reading=False)
        job.cursor.steps.extendleft(step._replace(of_intent=index) for step in reversed(rest))
        if rest:
            job.say(reply(job.turn.language, "resuming", plan=self._wording.plan(job.cursor.left(), job.turn.language)))
        return True

    def _effect_is_there(self, step: Intent) -> bool:
        """Whether a grasp or a release got far enough before the stop."""
        effects, world = () if step.do else self._skills[step.name].effects, self._body.world()
        if world.holding:
            return "holding" in effects and fits(
                world.holding, step.slots.get("object", ""), step.slots.get("color", "")
            )
        return "empty_gripper" in effects and world.objects is not None

    def _ended(self, job: Job, outcome: StepOutcome) -> None:
        if outcome.error == "stopped" and not (job.cut or job.recall):  # the body heard the stop before this node did
            self.halt()
        self._in_flight.remove(job)
        job.recall, outcome = None, take_result(job, outcome, self._skills, self._wording)
        step, was_interrupted, job.interrupted = job.cursor.steps[0], job.interrupted, False
        # An answer ends a question. Nothing that goes wrong with the question after a cry may keep the alarm back.
        is_over = (was_interrupted or job.turn.request == "help") and not job.cut
        if outcome.status == "succeeded" or (is_over and self._skills.has(step.intent.name, Trait.ASKS)):
            self._announcer.remark_on(job, step.intent, outcome)
            job.cursor.steps.popleft()
        elif job.cut or (was_interrupted and outcome.status == "canceled"):
            self._keep_rest(job, outcome)
            if job.cut:
                job.record(step.of_intent, job.cut)
        elif loop := _loop_ended_by(outcome, step):
            job.cursor.leave(loop)
        else:
            self._fail(job, outcome)
            return
        job.record_finished_intents()
        if not job.cut:
            self._advance(job)
            return
        job.finish(job.cut.error)
        if self._jobs and self._jobs[0] not in self._in_flight:
            self._advance(self._jobs[0])  # a `resume` that waited for this outcome

    def _keep_rest(self, job: Job, outcome: StepOutcome) -> None:
        step = job.cursor.steps.popleft()
        if outcome.error == "server_silent" and self._skills.has(step.intent.name, Trait.RELATIVE):
            self._stopped = None  # nobody knows how much of it is left
        if rest := rest_of(step.intent, outcome.covered, self._skills[step.intent.name]):
            job.cursor.steps.appendleft(step._replace(intent=rest))

    def _fail(self, job: Job, outcome: StepOutcome) -> None:
        """End a plan, and the plans queued behind it, which counted on it."""
        if self._functions.hand_back(job, outcome):
            self._advance(job)
            return
        job.record(job.cursor.steps[0].of_intent, outcome)
        self._note_end(job, outcome.error)
        self._announcer.failure(job, outcome)
        job.finish("earlier_step_failed")
        if self._jobs and self._jobs[0] is job:
            self._jobs.popleft()
            self._cut(StepOutcome("canceled", "earlier_step_failed"))


def _loop_ended_by(outcome: StepOutcome, step: PlanStep) -> Loop | None:
    """The loop that was waiting for just this failure, as "until you reach the wall" does."""
    return next(
        (loop for loop in reversed(step.loops) if loop.group.slots.get("until") == outcome.error == "obstacle"), None
    )
