"""The stored schedules and rules, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from car1_common.skills import Trait
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.standing_orders import as_group
from car1_llm.dialogue.taught import Taught
from car1_llm.dialogue.validator import read_intents, validate
from car1_llm.turns import Intent


class AgendaItem(NamedTuple):
    name: str  # a schedule's number, or a rule's place
    words: str
    intent: Intent | None  # None if it can no longer be done


def agenda(taught: Taught, situation: Situation) -> Iterator[AgendaItem]:
    wording, language = situation.wording, situation.language
    for name, schedule in taught.schedules.items():
        try:
            group = as_group(schedule, validate(read_intents(schedule.do, situation), situation))
            yield AgendaItem(name, wording.intent(group, language), group)
        except Objection as objection:
            yield AgendaItem(name, situation.say("schedule_broken", why=objection.words), None)
    skill = situation.skills.named(Trait.KEEPS_OUT)
    for key, hours in taught.keep_out.items() if skill else ():
        rule = Intent(skill, {"location": key, **dict(zip(("begins", "ends"), hours, strict=False))})
        yield AgendaItem(key, wording.intent(rule, language), rule)
