"""Checking a condition on a reading against the skills file."""

from collections.abc import Mapping
from typing import Any

from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.readings import states_of


def check_reading(condition: Mapping[str, Any], situation: Situation) -> None:
    readings, name = situation.skills.readings(), condition["reading"]
    if name not in readings:
        key = "reading_unknown" if readings else "no_readings"
        raise Objection(situation.say(key, name=name, known=", ".join(readings)))
    states = states_of(readings[name])
    if condition.get("state") not in states and ("state" in condition or readings[name].reading.states):
        said = condition.get("state", condition.get("value"))
        raise Objection(situation.say("bad_choice", name=name, value=said, known=", ".join(states)))
