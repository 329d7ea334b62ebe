"""What a user's own skill gave back: a question's reading, and the words for any result."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from car1_common.ros.fields import value_at
from car1_common.skills import Reading, Skills, Trait
from car1_llm.executive.jobs import Job
from car1_llm.executive.steps import StepOutcome
from car1_llm.language.packs import packs
from car1_llm.own_wording import reading_name, reading_value
from car1_llm.readings import Value, number_in
from car1_llm.replies import reply
from car1_llm.turns import Intent
from car1_llm.wording import Wording

MAX_SAID_CHARS = 400
_BLANK = re.compile(r"\{([\w.]+)(?::(\.\df))?\}")


def take_result(job: Job, outcome: StepOutcome, skills: Skills, wording: Wording) -> StepOutcome:
    """Keeps the values of the step that has ended, and says them. A question that has nothing to tell has failed."""
    step = job.cursor.steps[0]
    name, skill = step.intent.name, skills[step.intent.name]
    if outcome.status == "succeeded" and skill.read_only:
        outcome = _with_reading(outcome, skill.reading, is_relied_on=step.is_quiet)
        job.readings.pop(name, None)
        if outcome.status == "succeeded" and isinstance(value := outcome.values.get("value"), float | int | str):
            job.readings[name] = value
    elif job.answers and Trait.ASKS in skill.traits:
        outcome = replace(outcome, values={"text": job.answers[-1].text, "agrees": job.answers[-1].agrees})
    if outcome.status == "succeeded" and not step.is_quiet:
        words = _words_for(step.intent, outcome, skills, wording, job.turn.language)
        outcome = replace(outcome, status="aborted", error="no_value") if words is None and skill.read_only else outcome
        job.say(words or "")
    if skills.acts(name) and Trait.WAITS not in skill.traits:
        job.ended_on_a_topic = bool(skill.binding and skill.binding.kind == "topic")
    job.keep_values(outcome.values)
    return outcome


def _with_reading(success: StepOutcome, reading: Reading, is_relied_on: bool) -> StepOutcome:
    """A question's outcome, with its `value` in its unit. A condition or a function is given no stale one."""
    values = dict(success.values)
    is_stale = isinstance(values.get("age_s"), float) and values["age_s"] > reading.stale_s
    raw = values["value"] if "value" in values else value_at(values, reading.field)
    if isinstance(raw, float | int | str):
        values |= {"value": _converted(raw, reading)} | ({"unit": reading.unit} if reading.unit else {})
    if "age_s" in values:
        values["stale"] = is_stale
    if is_relied_on and (is_stale or values.get("value", "") is None):
        return StepOutcome("aborted", "stale_reading" if is_stale else "no_value", values=values)
    return replace(success, values=values)


def _converted(raw: Value, reading: Reading) -> Value | None:
    if reading.states:
        return next((state for state, value in reading.states.items() if raw in (value, state)), None)
    if isinstance(raw, bool):
        return raw
    if isinstance(raw, str) and not (reading.unit or re.fullmatch(r"\s*[-+]?[0-9]+(\.[0-9]+)?\s*", raw)):
        return raw.strip() or None
    number = number_in(raw)
    return None if number is None else round(number * reading.scale, 9)


def _words_for(step: Intent, success: StepOutcome, skills: Skills, wording: Wording, language: str) -> str | None:
    """What to say of a result, which may be nothing. None if it lacks a value that was to be said."""
    skill, values = skills[step.name], success.values
    value = values.get("value")
    if language in skill.answer:
        words = _filled(skill.answer[language], step, values, skills, wording, language)
    elif not skill.read_only:
        is_empty = any(success.message.strip(" .。!").lower() in _empty_messages(code) for code in packs())
        words = "" if is_empty else _sentence(success.message, language)
    elif isinstance(value, str) and value not in skill.reading.states and not re.match(r"[-+]?\d", value):
        words = _sentence(value, language)
    elif isinstance(value, float | int | str):
        said = reading_value(step.name, value, wording, skills, language).rstrip(".。")
        words = reply(language, "reading_answer", name=reading_name(step.name, skill, language), value=said)
    elif skill.answer:  # in another language, which is better than nothing
        words = _filled(next(iter(skill.answer.values())), step, values, skills, wording, language)
    else:
        words = None
    if words and values.get("stale") is True and isinstance(values.get("age_s"), float):
        age = reply(language, "reading_stale", age=wording.duration(values["age_s"], language))
        return words[:MAX_SAID_CHARS] + reply(language, "space") + age
    return words and words[:MAX_SAID_CHARS]


def _empty_messages(language: str) -> list[str]:
    return ["", *reply(language, "empty_messages").split()]


def _sentence(text: str, language: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith(tuple(".!?。！？")) else reply(language, "reading_sentence", text=text)


def _filled(
    template: str, step: Intent, values: Mapping[str, Any], skills: Skills, wording: Wording, language: str
) -> str | None:
    """The template gives the unit, so a number stands bare. Only plain data is looked into."""
    skill = skills[step.name]

    def word(blank: re.Match[str]) -> str:
        value = value_at(dict(values), blank[1])
        if value is None and blank[1] in step.slots:
            return wording.value(skill.slots[blank[1]], step.slots[blank[1]], language)
        if isinstance(value, bool | str):
            return reading_value(step.name, value, wording, skills, language)
        if not isinstance(value, float | int):
            raise LookupError
        return format(value, blank[2]) if blank[2] else f"{round(value, 3) + 0.0:.10g}"

    try:
        return _BLANK.sub(word, template)
    except LookupError:
        return None
