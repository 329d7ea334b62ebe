"""What a large model is told of a task that has ended, and when it is asked what to do next."""

from typing import Any

from car1_common.skills import Skills, Trait
from car1_llm.executive.jobs import Job
from car1_llm.plans import leaves

LOOKS = (Trait.LOOKS_AROUND, Trait.SEARCHES)


def task_report(job: Job) -> dict[str, Any]:
    steps = [intent.as_json() | job.results[index] for index, intent in enumerate(job.turn.intents)]
    return {"asked": job.turn.text, "steps": steps, "robot_said": job.replies}


def invites_next_step(job: Job, skills: Skills) -> bool:
    """A spoken task that failed by itself, or that ended in a look. One that was stopped or replaced does not."""
    if not job.turn.acts or job.turn.made_by == "client" or job.cut:
        return False
    *_, last = leaves(job.turn.intents)
    statuses = {result["status"] for result in job.results.values()}
    return bool(statuses & {"aborted", "rejected"}) or (statuses == {"succeeded"} and skills.has(last.name, *LOOKS))
