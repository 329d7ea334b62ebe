"""The order in which clauses are meant, and the conditions that govern them."""

from dataclasses import replace

from car1_llm.language.clauses import Clause, NoCommand, Scope, SpokenGroup
from car1_llm.language.flags import Flag
from car1_llm.plans import IF


def in_order(clauses: list[Clause]) -> list[Clause]:
    """Clauses that are joined closely move as one."""
    groups: list[list[Clause]] = []
    for index, clause in enumerate(clauses):
        close = clause.link in ("none", "and") and clause.flags.isdisjoint((Flag.HAPPENS_LATER, Flag.HAPPENS_SOONER))
        if groups and close and Flag.HAPPENS_LATER not in clauses[index - 1].flags and Flag.FIRST not in clause.flags:
            groups[-1].append(clause)
        else:
            groups.append([clause])
    ordered: list[list[Clause]] = []
    waiting: list[list[Clause]] = []
    for group in groups:
        head = group[0]
        leads = group is not groups[-1]
        if Flag.HAPPENS_LATER in head.flags and leads:
            waiting.append(group)
        elif ordered and not waiting and _comes_first(head, ordered[-1][0], leads):
            ordered.insert(-1, group)
        else:
            ordered += [group, *waiting]
            waiting = []
    if len(clauses) == 1 and not clauses[0].flags.isdisjoint((Flag.HAPPENS_LATER, Flag.HAPPENS_SOONER)):
        raise NoCommand  # "after you turn left", and nothing more
    return [clause for group in ordered for clause in group]


def _comes_first(head: Clause, previous: Clause, leads: bool) -> bool:
    """Whether a group goes before the one said before it: "X after Y", "X, but first Y"."""
    if Flag.HAPPENS_SOONER in head.flags:
        return not leads or head.link == "none"
    if previous.act == "if" or not previous.flags.isdisjoint((Flag.FIRST, Flag.HAPPENS_SOONER)):
        return False
    if Flag.FIRST not in head.flags or head.link in ("none", "then"):
        return False
    if head.link == "but" or Flag.TAKES_ING in head.flags or previous.link == "then" or head.skill == previous.skill:
        return True
    if not leads:  # "go to the study, first pick up the cup": before going, or once there?
        raise NoCommand
    return False


def with_conditions(clauses: list[Clause]) -> list[Clause]:
    """A condition governs what follows it, up to the next; or, when it comes last, the clause before."""
    requests: list[Clause] = []
    scopes: tuple[Scope, ...] = ()
    for index, clause in enumerate(clauses):
        if clause.link == "else":
            if not scopes or scopes[-1].is_else:
                raise NoCommand
            scopes = (*scopes[:-1], scopes[-1]._replace(is_else=True))
        is_in_each = bool(scopes) and scopes[0].group.name != IF
        if Flag.AFTER_EACH in clause.flags or (is_in_each and clause.link == "then"):
            scopes = ()
        if clause.act != "if":
            requests.append(replace(clause, within=scopes + clause.within))
            continue
        values = {**clause.values, "negated": (Flag.UNMET in clause.flags) != (Flag.UNLESS in clause.flags)}
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        if following and following.act == "if":
            raise NoCommand
        if scopes and clause.link != "then" and _is_opposite(values, scopes[-1]):  # "if there is…; if there is not…"
            scopes = (*scopes[:-1], scopes[-1]._replace(is_else=True))
            continue
        is_nested = clause.link == "else" or (is_in_each and values["test"] == "answer")
        scopes = (*(scopes if is_nested and scopes else clause.within), Scope(SpokenGroup(IF, values)))
        if not following or following.link == "else":
            requests = _governing_last(requests, scopes[-1], clause.flags)
    return requests


def _is_opposite(values: dict[str, object], scope: Scope) -> bool:
    return not scope.is_else and values == {**scope.group.values, "negated": not scope.group.values["negated"]}


def _governing_last(requests: list[Clause], scope: Scope, flags: frozenset[Flag]) -> list[Clause]:
    """With the last clause under a condition, together with any others that share its count."""
    if not requests or any(outer.group.name == IF for outer in requests[-1].within):
        raise NoCommand
    if Flag.IN_EACH in flags and requests[-1].within:  # "go to every room and say hello if anyone is there"
        each, *inner = requests[-1].within
        return [*requests[:-1], replace(requests[-1], within=(each, scope, *inner))]
    shared = requests[-1].within[:1]
    first = min(
        index for index, one in enumerate(requests) if one is requests[-1] or (shared and one.within[:1] == shared)
    )
    return requests[:first] + [replace(one, within=(scope, *one.within)) for one in requests[first:]]
