"""The order in which clauses are meant, and the conditions that govern them."""

from dataclasses import replace

from car1_llm.language.reader import Clause, NoCommand


def in_order(clauses: list[Clause]) -> list[Clause]:
    """Clauses that are joined closely move as one."""
    groups: list[list[Clause]] = []
    for index, clause in enumerate(clauses):
        close = clause.link in ("none", "and") and clause.flags.isdisjoint(("later", "sooner"))
        if groups and close and "later" not in clauses[index - 1].flags and "first" not in clause.flags:
            groups[-1].append(clause)
        else:
            groups.append([clause])
    ordered: list[list[Clause]] = []
    waiting: list[list[Clause]] = []
    for group in groups:
        head = group[0]
        leads = group is not groups[-1]
        if "later" in head.flags and leads:
            waiting.append(group)
        elif ordered and not waiting and _comes_first(head, ordered[-1][0], leads):
            ordered.insert(-1, group)
        else:
            ordered += [group, *waiting]
            waiting = []
    if len(clauses) == 1 and not clauses[0].flags.isdisjoint(("later", "sooner")):
        raise NoCommand  # "after you turn left", and nothing more
    return [clause for group in ordered for clause in group]


def _comes_first(head: Clause, previous: Clause, leads: bool) -> bool:
    """Whether a group goes before the one said before it: "X after Y", "X, but first Y"."""
    if "sooner" in head.flags:
        return not leads or head.link == "none"
    if previous.act == "if" or not previous.flags.isdisjoint(("first", "sooner")):
        return False
    if "first" not in head.flags or head.link in ("none", "then"):
        return False
    if head.link == "but" or "takes_ing" in head.flags or previous.link == "then" or head.skill == previous.skill:
        return True
    if not leads:  # "go to the study, first pick up the cup": before going, or once there?
        raise NoCommand
    return False


def with_conditions(clauses: list[Clause]) -> list[Clause]:
    """A condition governs what follows it, or, when it comes last, the clause before."""
    requests: list[Clause] = []
    test: Clause | None = None
    for index, clause in enumerate(clauses):
        if clause.act == "if":
            unmet = ("unmet" in clause.flags) != ("unless" in clause.flags)
            test = replace(clause, flags=frozenset(("unmet",) if unmet else ()))
            if index + 1 == len(clauses) or clauses[index + 1].link == "else":
                if not requests:
                    raise NoCommand
                requests[-1] = replace(requests[-1], when=test)
            elif clauses[index + 1].act == "if":
                raise NoCommand
            continue
        if clause.link == "else" and not test and requests:
            raise NoCommand
        if clause.link == "else" and test:
            test = replace(test, flags=test.flags ^ {"unmet"})
        requests.append(replace(clause, when=test))
    return requests
