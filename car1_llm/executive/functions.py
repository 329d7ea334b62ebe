"""Skills in Python, within a plan. A function's step stays in the cursor, and what it asks for goes in front of it."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from car1_common.errors import Car1Error
from car1_common.skill_checks import MAX_NESTED_SKILLS
from car1_common.skills import Skills, Trait
from car1_llm.executive.function_process import FunctionProcess
from car1_llm.executive.jobs import Job
from car1_llm.executive.steps import StepOutcome
from car1_llm.plans import Plan, leaves
from car1_llm.replies import reply, templates
from car1_llm.turns import World

# Takes JSON intents, the world and the language. Raises Car1Error with the cause of a refusal.
Check = Callable[[object, World, str], Plan]
# Someone else has the robot, or nobody knows what it does. A function must not catch these and drive on.
ENDS_THE_PLAN = ("canceled", "preempted", "stopped", "taken_over", "server_silent", "base_busy")
MAX_SAID_CHARS = 400


class Functions:
    def __init__(self, skills: Skills, check: Check | None) -> None:
        self._skills, self._check = skills, check
        self._jobs: dict[FunctionProcess, Job] = {}

    def run_on(self, job: Job) -> None:
        """Starts the function that is the job's next step, or lets it go on."""
        step = job.cursor.steps[0]
        if not (function := step.function):
            if len(step.callers) >= MAX_NESTED_SKILLS:
                raise Car1Error(reply(job.turn.language, "function_too_deep", limit=MAX_NESTED_SKILLS))
            try:
                function = FunctionProcess(self._skills[step.intent.name], step.intent.slots, job.turn.language)
            except OSError as error:
                raise Car1Error(str(error)) from None
            self._jobs[function], job.cursor.steps[0] = job, step._replace(function=function)
            job.report_step("goal", {"accepted_ms": 0.0})
        function.resume()
        function.next_answer = {"ok": True, "values": {}}

    def serve(self, job: Job, world: Callable[[], World]) -> StepOutcome | bool:
        """For a job whose function runs: how that has ended, or else whether the job now has steps to take for it."""
        step = job.cursor.steps[0]
        assert step.function
        if (request := step.function.request()) is None:
            return False
        if "progress" in request:
            job.report_step("feedback", {"progress": request["progress"], "state": request["state"][:MAX_SAID_CHARS]})
            self.run_on(job)
            return False
        if "do" not in request:
            step.function.end()
            return _outcome(request)
        try:
            plan = self._checked(request["do"], job, replace(world(), doing=()))
        except Car1Error as refusal:
            step.function.next_answer = {"ok": False, "error": "refused", "message": str(refusal), "values": {}}
            return True
        inner = step._replace(function=None, callers=(*step.callers, step.function), is_quiet=True)
        job.cursor.steps.extendleft(inner._replace(intent=intent) for intent in reversed(plan))
        return True

    def hand_back(self, job: Job, failure: StepOutcome) -> bool:
        """Tells a function that a step of its own has failed. False if it is for the whole plan to fail."""
        callers = job.cursor.steps[0].callers
        if not callers or failure.error in ENDS_THE_PLAN:
            return False
        job.cursor.steps = deque(step for step in job.cursor.steps if callers[-1] not in step.callers)
        message = templates(job.turn.language).get(f"reason_{failure.error}", failure.error)
        callers[-1].next_answer = {"ok": False, "error": failure.error, "message": message, "values": failure.values}
        return True

    def tidy(self) -> None:
        """Ends each function whose plan has ended or has moved on."""
        for function, job in list(self._jobs.items()):
            if job.cut or job.is_over or all(step.function is not function for step in job.cursor.steps):
                function.end()
                if function.is_gone():
                    del self._jobs[function]

    def _checked(self, proposed: object, job: Job, world: World) -> Plan:
        assert self._check
        skills, caller, language = self._skills, job.cursor.steps[0].intent.name, job.turn.language
        plan = self._check(proposed, world, language)
        moving = [
            one.name for one in leaves(plan) if skills.takes_body(one.name) and not skills.has(one.name, Trait.WAITS)
        ]
        if moving and not skills.takes_body(caller):
            raise Car1Error(reply(language, "function_moves", name=moving[0], caller=caller))
        return plan


def _outcome(request: dict[str, Any]) -> StepOutcome:
    if "raised" in request:
        return StepOutcome("aborted", request["raised"][:MAX_SAID_CHARS] or "failed", values=request.get("values", {}))
    returned = request.get("returned")
    values = returned if isinstance(returned, dict) else {} if returned is None else {"value": returned}
    return StepOutcome("succeeded", values=values, message=returned if isinstance(returned, str) else "")
