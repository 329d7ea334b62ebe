"""What the executive says and reports: questions, the alarm, and how a plan ended."""

from car1_common.skills import Skills, Trait
from car1_llm.executive.jobs import Job
from car1_llm.executive.steps import StepOutcome, acts
from car1_llm.plans import leaves_now
from car1_llm.replies import reply, templates
from car1_llm.turns import Intent, SpokenAnswer, World
from car1_llm.wording import Wording


class Announcer:
    def __init__(self, skills: Skills, wording: Wording) -> None:
        self._skills, self._wording = skills, wording

    def ask(self, job: Job, question: Intent, world: World) -> None:
        home, pose = self._wording.home, world.pose
        is_with_them = pose and job.listener in home.people and home.is_near(home.people[job.listener], pose[:2])
        job.answers.append(SpokenAnswer(place=job.listener if is_with_them else home.room_at(pose) if pose else ""))
        job.say(question.slots["text"])
        job.report("question", dict(question.slots))

    def raise_alarm(self, job: Job, can_call: bool, world: World) -> None:
        language = job.turn.language
        job.report("alarm", {"text": reply(language, "alarm", time=f"{world.now:%H:%M}", said=job.turn.text)})
        job.remark = reply(language, "alarm_and_call" if can_call else "alarm_alone")
        job.say(job.remark + reply(language, "space") + self._wording.ring_for_help(language))

    def remark_on(self, job: Job, step: Intent, success: StepOutcome) -> None:
        remark = "called" if self._skills.has(step.name, Trait.CALLS_FOR_HELP) else success.remark
        job.remark = templates(job.turn.language).get(f"remark_{remark}", "").format(**success.figures)
        job.say(job.remark)

    def failure(self, job: Job, outcome: StepOutcome) -> None:
        if job.is_unasked:
            return
        language = job.turn.language
        # Other robots' servers give free text, which stays as it is.
        why = templates(language).get(f"reason_{outcome.error}", outcome.error).rstrip(".。")
        job.say(reply(language, "failed", step=self._wording.intent(job.cursor.left()[0], language), why=why))

    def success(self, job: Job, may_run_on: bool) -> None:
        skills, plan = self._skills, job.turn.intents
        acting = [n for n, intent in enumerate(plan) if any(acts(leaf, skills) for leaf in leaves_now([intent]))]
        done = [plan[index] for index in acting if index in job.begun]
        if not acting or (done and job.remark):
            return  # a remark has just said how it ended
        *_, last = leaves_now(plan)
        if job.turn.request == "help":
            key = "no_alarm"
        elif (
            skills.has(last.name, Trait.REPORTS, Trait.SAYS) or job.turn.language in skills[last.name].answer
        ) and not plan[-1].do:
            return  # its last words are its result
        elif skills.has(last.name, Trait.ASKS) and job.answers:
            key = "answer_heard" if job.answers[-1].text else "no_answer"
        elif not done:
            key = "not_needed"
        elif job.ended_on_a_topic and not may_run_on:
            key = "sent"  # nothing says that it was carried out
        elif may_run_on:
            key = "requested"
        else:
            key = "arrived" if skills.has(done[-1].name, Trait.GOES_TO, Trait.APPROACHES) else "done"
        job.say(reply(job.turn.language, key))
