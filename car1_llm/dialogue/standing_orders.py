"""What a checked plan stores instead of doing now: schedules, and rules to keep out."""

import re
from datetime import datetime, time, timedelta

from car1_common.skills import Trait
from car1_llm.dialogue.effects import AddSchedule, KeepOut
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.taught import Schedule
from car1_llm.home_map import AROUND_PLACE_M
from car1_llm.plans import SCHEDULE, Plan, leaves
from car1_llm.times import TIME_OF_DAY, TOMORROW, next_time
from car1_llm.turns import Intent


def effects_of(plan: Plan, situation: Situation) -> list[AddSchedule | KeepOut]:
    rules = [intent for intent in leaves(plan) if situation.skills.has(intent.name, Trait.KEEPS_OUT)]
    if any(rule not in plan for rule in rules):
        raise Objection(situation.say("one_thing_at_a_time"))
    schedules = [AddSchedule(_schedule(intent, situation)) for intent in plan if intent.name == SCHEDULE]
    return [*schedules, *(_rule(rule, situation) for rule in rules)]


def as_group(schedule: Schedule, plan: Plan) -> Intent:
    """A stored schedule, to be put into words."""
    slots: dict[str, object] = {**(schedule.condition or {"battery_below": schedule.battery_below})}
    if schedule.due:
        slots = {"at": f"{schedule.due:%H:%M}", **({"days": ",".join(schedule.days)} if schedule.days else {})}
        slots |= {} if schedule.days else {"on": f"{schedule.due:%Y-%m-%d}"}
    return Intent(SCHEDULE, slots, plan)


def _schedule(group: Intent, situation: Situation) -> Schedule:
    slots, now = dict(group.slots), situation.now
    day, days = slots.pop("on", ""), slots.pop("days", "").split(",") if "days" in slots else []
    due, slots = None, {"condition": slots} if "reading" in slots else slots
    if "after_s" in slots:
        due = now + timedelta(seconds=slots["after_s"])
    elif day == TOMORROW:
        due = datetime.combine(now.date() + timedelta(days=1), time.fromisoformat(slots["at"]))
    elif "at" in slots:
        due = next_time(slots["at"], [day] if day else days, now)
    do = [intent.as_json() for intent in group.do]
    return Schedule(do=do, language=situation.language, due=due, days=tuple(days), **slots)


def _rule(intent: Intent, situation: Situation) -> KeepOut:
    home, key = situation.home, intent.slots["location"]
    key = home.people.get(key, key)
    hours = tuple(intent.slots[name] for name in ("begins", "ends") if name in intent.slots)
    if intent.slots.get("rule") == "lift":
        if situation.world and key not in home.rules:
            raise Objection(situation.say("no_such_rule", place=situation.place(key)))
        return KeepOut(key, None)
    if len(hours) == 1 or not all(re.fullmatch(TIME_OF_DAY, one) for one in hours):
        raise Objection(situation.say("bad_time"))
    if not home.area_of(key):
        raise Objection(situation.say("cannot_keep_out", place=situation.place(key)))
    if key not in home.rooms:
        situation.notes.append(situation.say("keeps_out_of_square", side=f"{2 * AROUND_PLACE_M:g}"))
    return KeepOut(key, hours)
