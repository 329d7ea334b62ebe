"""The skill `report`: what the robot has seen, what it was answered, and what it has done."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from car1_common.objects import ANY, matching
from car1_llm.home_map import USER
from car1_llm.replies import reply, templates
from car1_llm.tools.query import Query
from car1_llm.turns import KnownObject
from car1_llm.wording import listed

IN_VIEW_S = 12.0  # a look all round takes about this long


def report(query: Query) -> str:
    if (about := query.slot("about")) not in _REPORTS:
        raise query.error("unknown", name=about)
    return _REPORTS[about](query)


def _where(query: Query) -> str:
    key = query.slot("location")
    return query.say("in" if key in query.wording.home.rooms else "at", place=query.place(key)) if key else ""


def _wanted(query: Query) -> str:
    kind = query.slot("object") or ANY
    return query.wording.object(kind, query.slot("color"), query.language)


def _found(query: Query) -> list[KnownObject]:
    if query.world.objects is None:
        raise query.error("no_objects")
    known = matching(query.world.objects, query.slot("object"), query.slot("color"), query.slot("location"))
    return [item for item in known if not item.missing]


def things_reported(query: Query) -> list[KnownObject]:
    found, about = _found(query), query.slot("about")
    if about == "in_view":
        return [item for item in found if item.age_s is not None and item.age_s < IN_VIEW_S]
    if about not in ("biggest", "smallest"):
        return found
    size_m3 = (max if about == "biggest" else min)((item.volume_m3 for item in found), default=0)
    return [item for item in found if math.isclose(item.volume_m3, size_m3, rel_tol=0.01)]


def _names(query: Query, items: Sequence[KnownObject]) -> str:
    return listed((query.thing(item.kind, item.color) for item in items), query.language)


def _with_age(query: Query, sentence: str, items: Sequence[KnownObject]) -> str:
    ages_s = [item.age_s for item in items if item.age_s is not None and item != query.world.holding]
    if any(item.age_s is None for item in items):
        age = query.say("never_looked")
    else:
        age = query.say("looked", time=query.wording.duration(max(ages_s, default=0), query.language))
    return query.say("between_sentences").join([sentence, age] if items else [sentence])


def _objects(query: Query) -> str:
    if not (found := _found(query)):
        return query.say("none" if query.slot("object") else "nothing", thing=_wanted(query), where=_where(query))
    placed = listed((_placed(query, item) for item in found), query.language)
    things = _names(query, found) if query.slot("location") else placed
    return _with_age(query, query.say("there_is", things=things, where=_where(query)), found)


def _placed(query: Query, item: KnownObject) -> str:
    name, key = query.thing(item.kind, item.color), item.surface or item.room
    return reply(query.language, "object_at", object=name, place=query.place(key)) if key else name


def _in_view(query: Query) -> str:
    seen = things_reported(query)
    return query.say("in_view", things=_names(query, seen)) if seen else query.say("nothing_in_view")


def _count(query: Query) -> str:
    found = _found(query)
    key = "count_one" if len(found) == 1 else "count" if found else "none"
    words = {"thing": _wanted(query), "where": _where(query), "things": _names(query, found)}
    return _with_age(query, query.say(key, count=len(found), **words), found)


def _by_size(query: Query) -> str:
    if not (found := _found(query)):
        return _objects(query)
    chosen = things_reported(query)
    key = query.slot("about") if len(chosen) == 1 else "same_size"
    return _with_age(query, query.say(key, things=_names(query, chosen), where=_where(query)), found)


def people_reported(query: Query) -> list[KnownObject]:
    world, home, key = query.world, query.wording.home, query.slot("location")
    if world.people is None:
        raise query.error("no_people")
    return [one for one in world.people if not key or home.is_near(home.people.get(key, key), one.position[:2])]


def _people(query: Query) -> str:
    people, home = people_reported(query), query.wording.home
    if not people:
        return query.say("nobody", where=_where(query))
    sentences = []
    for room, count in Counter(one.room for one in people).items():
        usual = [query.place(name) for name, own in home.people.items() if own == room]
        guess = query.say("probably", names=listed(usual, query.language)) if len(usual) == count else ""
        sentences.append(query.say("person" if count == 1 else "people", count=count, place=query.place(room)) + guess)
    return _with_age(query, query.say("between_sentences").join(sentences), people)


def distances(query: Query) -> dict[str, tuple[str, float]]:
    """By each thing's or place's key: what it is called, and how far it is."""
    pose, home, key = query.world.pose, query.wording.home, query.slot("location")
    if not pose:
        raise query.error("no_pose")
    if query.slot("object"):
        points = {item.name: (query.thing(item.kind, item.color), item.position[:2]) for item in _found(query)}
    else:
        place = home.pose_of(home.people.get(key, key))
        points = {key: (query.place(key), place[:2])} if place else {}
    return {key: (name, math.dist(pose[:2], point)) for key, (name, point) in points.items()}


def _distance(query: Query) -> str:
    sentences = [query.say("distance", name=name, metres=f"{far_m:.1f}") for name, far_m in distances(query).values()]
    return query.say("between_sentences").join(sentences) or query.say("distance_unknown")


def _answers(query: Query) -> str:
    sentences = [
        query.say("answered" if one.text else "unanswered", who=_who(query, one.place), text=one.text)
        for one in query.world.answers
    ]
    return query.say("between_sentences").join(sentences) or query.say("nobody_asked")


def _who(query: Query, key: str) -> str:
    if key in query.wording.home.people:
        return query.place(key)
    return query.say("someone_at", place=query.place(key)) if key not in ("", USER) else query.say("someone")


def _tally(query: Query) -> str:
    answers = query.world.answers
    chosen = Counter(query.thing(*thing) for one in answers for thing in one.things)
    counts = [query.say("tally_thing", count=count, thing=name) for name, count in chosen.items()]
    for key, said in (("yes", True), ("no", False)):
        count = sum(one.agrees is said and not one.things for one in answers)
        counts += [query.say(f"tally_{key}", count=count)] if count or not chosen else []
    return query.say("tally", count=len(answers), counts=listed(counts, query.language))


def _last_task(query: Query) -> str:
    past = query.world.past
    if not past.plan:
        return query.say("no_task")
    plan = query.wording.plan(past.plan, query.language)
    return query.say("task_unfinished" if past.ended_by else "task_done", plan=plan)


def _last_stop(query: Query) -> str:
    past, known = query.world.past, templates(query.language)
    if query.world.doing or not past.plan:
        return query.say("not_stopped" if query.world.doing else "no_task")
    if past.ended_by != "stopped":
        why = known.get(f"reason_{past.ended_by}", past.ended_by)
        return query.say("stopped_by_failure", why=why) if why else query.say("stopped_at_end")
    if past.stop_source in ("", "stop", "reflex", "typed", "page"):
        return query.say("stopped_as_told")
    return known.get(f"halted_by_{past.stop_source}") or query.say("stopped_by", source=past.stop_source)


_REPORTS: dict[str, Callable[[Query], str]] = {
    "objects": _objects,
    "in_view": _in_view,
    "count": _count,
    "biggest": _by_size,
    "smallest": _by_size,
    "people": _people,
    "distance": _distance,
    "answers": _answers,
    "tally": _tally,
    "last_task": _last_task,
    "last_stop": _last_stop,
    "last_words": lambda query: query.world.past.words or query.say("nothing_said"),
}
