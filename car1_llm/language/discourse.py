"""From clauses as spoken to requests as meant: negated and withdrawn ones gone, the rest whole and in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from car1_common.skills import Skill
from car1_llm.language.fragments import fit, things_of, with_values
from car1_llm.language.reader import Clause

IN_SEQUENCE = ("then", "and")
REQUESTS = ("routine", "again", "fragment", "unsupported", "if")


class NoCommand(Exception):
    """The words are those of a command, but the sentence is a question or a report, or does not hang together."""


@dataclass
class Meaning:
    requests: list[Clause] = field(default_factory=list)
    forbidden: list[Clause] = field(default_factory=list)
    talk: list[Clause] = field(default_factory=list)
    stops: bool = False  # the running plan must end, whatever becomes of the requests
    unsure: bool = False  # there is a second fair reading, so the plan is to be confirmed


class Discourse:
    def __init__(self, skills: Mapping[str, Skill]) -> None:
        self._skills = skills

    def interpret(self, clauses: Sequence[Clause]) -> Meaning:
        meaning = Meaning()
        self._check_mood(clauses)
        spoken = self._without_talk(clauses, meaning)
        spoken = self._without_negated(spoken, meaning)
        spoken = self._without_stops(spoken, meaning)
        whole = self._with_repairs(spoken, meaning)
        meaning.requests = _with_conditions(_in_order(whole))
        return meaning

    def _acts(self, clause: Clause) -> bool:
        if clause.skill:
            return clause.skill != "stop" and not self._skills[clause.skill].read_only
        return clause.act in REQUESTS and clause.act != "if"

    def _check_mood(self, clauses: Sequence[Clause]) -> None:
        """An inflection or a final particle makes a statement or a question, unless some phrase calls for it."""
        flags = frozenset().union(*(clause.flags for clause in clauses))
        for clause in filter(self._acts, clauses):
            has, is_last = clause.flags, clause is clauses[-1]
            if (
                ("ing" in has and "takes_ing" not in flags)
                or ("past" in has and "takes_past" not in has)
                or ("done" in has and is_last)
                or ("asks" in has and "modal" not in flags)
                or ("changed" in has and is_last and flags.isdisjoint(("not", "due")))
                or not has.isdisjoint(("future", "meanwhile"))
            ):
                raise NoCommand

    @staticmethod
    def _without_talk(clauses: Sequence[Clause], meaning: Meaning) -> list[Clause]:
        spoken: list[Clause] = []
        link = ""
        for clause in clauses:
            if (clause.act == "no" and spoken) or ("stay" in clause.flags and not spoken and clause is clauses[-1]):
                spoken.append(Clause("stop", flags=frozenset(("cancel",))))
            elif clause.skill or clause.act in REQUESTS:
                spoken.append(replace(clause, link=link or clause.link))
                link = ""
            else:
                if "not" in clause.flags or clause.link == "or":
                    raise NoCommand
                meaning.talk.append(clause)
                link = "repair" if clause.link == "repair" or clause.act == "no" else link
        return spoken

    @staticmethod
    def _without_negated(clauses: list[Clause], meaning: Meaning) -> list[Clause]:
        """A negation runs on to a pause, a contrast, or a second clause of the same kind."""
        kept: list[Clause] = []
        negated: Clause | None = None
        for clause in clauses:
            if "not" in clause.flags:
                negated = clause
            elif negated and (
                clause.link in ("pause", "but", "repair")
                or "instead" in clause.flags
                or not negated.flags.isdisjoint(("aside", "changed"))
                or (clause.link == "none" and clause.skill == negated.skill)
            ):
                negated = None
            elif clause.link == "or" and not negated:
                raise NoCommand
            if not negated or (clause.skill == "stop" and clause is not negated):
                # "Left, or right?" and "left; no, rather right" differ in Chinese only by what went before.
                if "rather" in clause.flags and kept and clause.link != "repair" and kept[-1].skill != "stop":
                    raise NoCommand
                kept.append(clause)
                continue
            if clause.act == "if" or any(other.act == "if" for other in kept):
                raise NoCommand
            meaning.forbidden.append(clause)
            withdrawn = [other for other in kept if _contradicts(clause, other)]
            if withdrawn and clause.act == "fragment" and clause is not clauses[-1]:
                continue  # "not the kitchen, the study": the correction follows
            kept = [other for other in kept if other not in withdrawn]
            meaning.stops |= bool(withdrawn)
            # "A box, but not the red one" rules something out that the plan would not.
            meaning.unsure |= any(thing.color for thing in things_of(clause)) and any(
                not thing.color for other in kept for thing in things_of(other)
            )
        if meaning.forbidden and meaning.forbidden[-1].act == "fragment":
            kept = [replace(clause, link="repair") if clause.act == "fragment" else clause for clause in kept]
        return kept

    def _without_stops(self, clauses: list[Clause], meaning: Meaning) -> list[Clause]:
        """A stop that is the next step of a plan goes without saying. Any other withdraws what came before it."""
        kept: list[Clause] = []
        corrects = False
        for index, clause in enumerate(clauses):
            following = clauses[index + 1] if index + 1 < len(clauses) else None
            if clause.skill != "stop":
                kept.append(replace(clause, link="repair") if corrects else clause)
                corrects = False
                continue
            goes_on = bool(following and following.link in IN_SEQUENCE and following.skill != "stop")
            acted = [other for other in kept if self._acts(other)]
            is_step = (
                bool(acted)
                and "cancel" not in clause.flags
                and not (following and following.skill == "stop")
                and clause.link != "repair"
                and (
                    clause.link in IN_SEQUENCE
                    or goes_on
                    or (clause.link == "none" and not following and acted[-1].values.keys() != {"direction"})
                    or (len(acted) > 1 and not following and "hold" not in clause.flags)
                )
            )
            if (
                "hold" in clause.flags
                and (is_step or goes_on)
                and ("duration_s" in clause.values or (acted and following))
            ):
                kept.append(replace(clause, skill="wait"))
            elif kept and kept[-1].act == "if" and not acted:
                meaning.stops, kept = True, []  # too urgent to wait for its condition
            elif is_step:
                continue
            elif acted and following and (following.act == "fragment" or "hold" in clause.flags):
                corrects = "first" not in following.flags
            else:
                meaning.stops, kept = True, [other for other in kept if not self._acts(other) and other.skill]
        return kept

    def _with_repairs(self, clauses: list[Clause], meaning: Meaning) -> list[Clause]:
        whole: list[Clause] = []
        replaced: list[Clause] = []  # what followed the clause that a correction went back to
        for clause in clauses:
            corrects = clause.link == "repair" or ("instead" in clause.flags and not meaning.forbidden)
            if not whole:
                whole.append(clause)
            elif clause.act == "fragment":
                whole = self.with_fragment(whole, replace(clause, link="repair") if corrects else clause)
            elif corrects:
                alike = [index for index, other in enumerate(whole) if _alike(other, clause)]
                index = alike[-1] if alike else len(whole) - 1
                meaning.unsure |= not alike and len(whole) > 1
                whole, replaced = [*whole[:index], self._corrected(whole[index], clause)], whole[index + 1 :]
            elif replaced and _alike(replaced[0], clause):
                whole.append(clause)
                replaced = replaced[1:]
            elif (clause.skill, clause.values) == (whole[-1].skill, whole[-1].values) and clause.link in (
                "none",
                "pause",
            ):
                # Said twice over: for emphasis, or to be done twice?
                meaning.unsure |= clause.link == "pause" and clause.skill in ("walk", "turn") and not clause.flags
                whole += [clause] if "again" in clause.flags else []
            else:
                whole.append(clause)
        meaning.unsure |= bool(replaced)
        return whole + replaced

    def _corrected(self, old: Clause, new: Clause) -> Clause:
        """What the correction leaves unsaid stays: "turn left 30 degrees, no, turn right"."""
        new = replace(new, link=old.link, flags=new.flags - {"first"} | old.flags & {"first", "later", "sooner"})
        said, before = things_of(new), things_of(old)
        if new.skill == "grasp_object" and old.skill == "transport" and "carry" in new.flags:
            new = replace(new, skill=old.skill)
        if before and len(said) <= 1 and not any(thing.is_named for thing in said) and _alike(old, new):
            fitted = fit(old, Clause(values={"object": said}), self._skills[old.skill]) if said else old
            new = replace(new, values={**new.values, "object": things_of(fitted or old)})
        if new.skill != old.skill or not new.skill:
            return new
        return with_values(replace(new, values=old.values), new.values, self._skills[new.skill])

    def with_fragment(self, whole: list[Clause], fragment: Clause) -> list[Clause]:
        """A fragment corrects the latest clause that it fits, borrows the verb of the last, or completes the last."""
        last = whole[-1]
        if fragment.link == "repair":
            for index in reversed(range(len(whole))):
                if whole[index].skill and (fitted := fit(whole[index], fragment, self._skills[whole[index].skill])):
                    return [*whole[:index], fitted, *whole[index + 1 :]]
            raise NoCommand
        if not last.skill:
            raise NoCommand
        skill = self._skills[last.skill]
        if fragment.link in IN_SEQUENCE or _restates(last, fragment):
            kept = {name: value for name, value in last.values.items() if name not in ("times", "from")}
            if "direction" in fragment.values:
                kept = {}
            elif things := things_of(last):
                if not things_of(fragment):  # "take the cup to the study, then the kitchen" could mean two things
                    raise NoCommand
                kept["object"] = (replace(things[-1], color="", source=None, mine=False, owner=""),)
            copy = replace(last, values=kept, link=fragment.link, flags=last.flags - {"first", "later", "sooner"})
            if fitted := fit(copy, fragment, skill):
                return [*whole, fitted]
            if "direction" in fragment.values and "angle" in fragment.values:
                return [*whole, fit(Clause("turn", link=fragment.link), fragment, self._skills["turn"]) or fragment]
        elif (fitted := fit(last, fragment, skill)) and _only_adds(last, fitted):
            return [*whole[:-1], fitted]
        raise NoCommand


def _restates(last: Clause, fragment: Clause) -> bool:
    """In "the cup to the study, the apple to the bedroom", a pause alone starts a new step."""
    return fragment.link == "pause" and {"object", "to"} <= fragment.values.keys() and bool(things_of(last))


def _only_adds(old: Clause, new: Clause) -> bool:
    pairs = zip(things_of(old), things_of(new), strict=False)
    same_things = all(
        a.kind in ("", b.kind) and a.color in ("", b.color) and a.source in (None, b.source) for a, b in pairs
    )
    said = {name: value for name, value in old.values.items() if value != things_of(old) and value != "user"}
    return same_things and all(new.values.get(name) == value for name, value in said.items())


def _alike(one: Clause, other: Clause) -> bool:
    handles = ("grasp_object", "transport")
    return one.skill == other.skill or (one.skill in handles and other.skill in handles)


def _contradicts(negated: Clause, other: Clause) -> bool:
    if negated.act == "fragment":
        return bool(negated.values) and all(value in other.values.values() for value in negated.values.values())
    return _alike(negated, other) and all(
        other.values.get(name) == value for name, value in negated.values.items() if name != "to" or value != "user"
    )


def _in_order(clauses: list[Clause]) -> list[Clause]:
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
    if clauses and not clauses[-1].flags.isdisjoint(("later", "sooner")) and len(groups) == 1 and len(clauses) == 1:
        raise NoCommand
    return [clause for group in ordered for clause in group]


def _comes_first(head: Clause, previous: Clause, leads: bool) -> bool:
    """Whether a group goes before the one said before it: "X after Y", "X, but first Y"."""
    if "sooner" in head.flags:
        return not leads or head.link == "none"
    if previous.act == "if" or not previous.flags.isdisjoint(("first", "sooner")):
        return False
    return "first" in head.flags and (head.link in ("but", "pause") or "takes_ing" in head.flags)


def _with_conditions(clauses: list[Clause]) -> list[Clause]:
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
