"""A long plan in one sentence: where it goes, what it moves, and how far it walks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from car1_common.skills import Skills, Trait
from car1_llm.replies import reply
from car1_llm.turns import Intent
from car1_llm.wording import Wording, listed

MAX_STEPS_READ_OUT = 4


def summed_up(plan: Sequence[Intent], wording: Wording, skills: Skills, language: str) -> str:
    """A short plan is read out, and so is each group: a condition or a count must not get lost."""
    if len(plan) <= MAX_STEPS_READ_OUT:
        return wording.plan(plan, language)
    by_skill: dict[object, list[Intent]] = defaultdict(list)
    for index, step in enumerate(plan):
        by_skill[index if step.do else step.name].append(step)
    parts = (part for steps in by_skill.values() for part in _parts(steps, wording, skills, language))
    return reply(language, "summary", count=len(plan), parts=listed(dict.fromkeys(parts), language))


def _parts(steps: list[Intent], wording: Wording, skills: Skills, language: str) -> Iterator[str]:
    name, slots = steps[0].name, [step.slots for step in steps]
    if len(steps) == 1:
        yield wording.intent(steps[0], language)
    elif skills.has(name, Trait.GOES_TO) and all("location" in one for one in slots):
        goals = dict.fromkeys(wording.the_place(one["location"], language) for one in slots)
        yield reply(language, "summary_trips", places=listed(goals, language))
    elif skills.has(name, Trait.WALKS) and all("distance_m" in one for one in slots):
        distance = wording.value(skills[name].slots["distance_m"], sum(one["distance_m"] for one in slots), language)
        yield reply(language, "summary_walks", distance=distance)
    elif skills.has(name, Trait.TURNS):
        yield reply(language, "summary_turns", count=len(steps))
    elif skills.has(name, Trait.DELIVERS):
        for place in dict.fromkeys(one["to"] for one in slots):
            things = (
                wording.the_object(one["object"], one.get("color", ""), language) for one in slots if one["to"] == place
            )
            objects, places = listed(things, language), wording.the_place(place, language)
            yield reply(language, "summary_deliveries", objects=objects, places=places)
    else:
        yield from (wording.intent(step, language) for step in steps)
