"""When a sentence is to be done, and when a rule holds, as slots."""

from dataclasses import replace
from typing import Any

from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.language.clauses import Clause, NoCommand
from car1_llm.language.flags import Flag
from car1_llm.language.values import ClockTime
from car1_llm.readings import CONDITION_SLOTS
from car1_llm.times import TOMORROW, WEEKDAYS, next_time

WHEN = ("at", "days", "half", "after_s")
NIGHT = ("22:00", "07:00")


def schedule_in(requests: list[Clause], situation: Situation) -> tuple[list[Clause], dict[str, Any]]:
    """The requests without their words of time, and the slots of their `schedule`; none if they are for now."""
    first, *rest = requests
    if rest and Flag.DELAY in first.flags and first.link != "then":
        return rest, {"after_s": first.values["duration_s"]}
    from_now_on = any(Flag.FROM_NOW_ON in clause.flags for clause in requests)
    for test in (first, requests[-1]):
        if (
            test.act == "if"
            and test.values.keys() & {"percent", "reading"}
            and (from_now_on or Flag.STANDING in test.flags)
        ):
            if not rest or Flag.UNMET in test.flags or any(one.link == "else" for one in rest):
                raise NoCommand
            when = {name: value for name, value in test.values.items() if name in CONDITION_SLOTS}
            return [one for one in requests if one is not test], when or {
                "battery_below": float(test.values["percent"])
            }
    said: dict[str, Any] = {}
    for clause in requests:
        own = {name: value for name, value in clause.values.items() if name in WHEN}
        is_second_time = (own and clause is not first and clause.link == "then") or own.keys() & said.keys()
        if is_second_time or Flag.STANDING in clause.flags:
            raise Objection(situation.say("one_time_at_a_time"))
        said |= own
    requests = [replace(one, values={k: v for k, v in one.values.items() if k not in WHEN}) for one in requests]
    if (from_now_on and "days" not in said) or (Flag.REMINDER in first.flags and not said):
        raise Objection(situation.say("ask_time"))
    if not said or said.keys() == {"after_s"}:
        return requests, said
    if "at" not in said or "after_s" in said:
        raise Objection(situation.say("ask_time"))
    days = said.get("days", ())
    days = [day for day in (TOMORROW, *WEEKDAYS) if day in days or ("daily" in days and day != TOMORROW)]
    options = readings(replace(said["at"], half=said.get("half", "") or said["at"].half), situation)
    if options[1:] and days:
        raise Objection(situation.say("ask_half", hour=said["at"].hour))
    at = min(options, key=lambda option: next_time(option, (), situation.now))
    if said.get("days") and "once" in said["days"]:
        return requests, {"at": at, "on": days[0]}
    return requests, {"at": at, **({"days": ",".join(days)} if days else {})}


def hours_in(rule: Clause, situation: Situation) -> dict[str, str]:
    """The `begins` and `ends` of a rule; none if it always holds."""
    if "begins" not in rule.values:
        return dict(zip(("begins", "ends"), NIGHT, strict=True)) if Flag.AT_NIGHT in rule.flags else {}
    begins = readings(rule.values["begins"], situation)
    ends = readings(rule.values["ends"], situation) if "ends" in rule.values else [NIGHT[1]]
    if begins[1:] and ends[1:]:
        raise Objection(situation.say("ask_half", hour=rule.values["begins"].hour))

    def minutes(span: tuple[str, str]) -> int:
        first, last = (int(one[:2]) * 60 + int(one[3:]) for one in span)
        return (last - first - 1) % (24 * 60)

    shortest = min(((one, other) for one in begins for other in ends), key=minutes)
    return dict(zip(("begins", "ends"), shortest, strict=True))


def readings(time: ClockTime, situation: Situation) -> list[str]:
    """As HH:MM. There are two if nothing says whether it is before noon or after."""
    hour = time.hour
    if hour % 1 or time.minute % 1 or not (0 <= hour <= 24 and -60 < time.minute < 60):
        raise Objection(situation.say("bad_time"))
    if hour > 12 or hour == 0 or time.half == "24":
        hours = [hour]
    elif time.half == "night":  # eleven at night is before midnight, and two at night is after it
        hours = [hour % 12 + 12 * (6 <= hour < 12)]
    elif time.half == "noon":
        hours = [hour + 12 * (hour < 6)]
    else:
        hours = [hour % 12 + offset for half, offset in (("am", 0), ("pm", 12)) if time.half in ("", half)]
    return ["{:02}:{:02}".format(*divmod(round(one * 60 + time.minute) % (24 * 60), 60)) for one in hours]
