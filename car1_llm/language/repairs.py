"""Corrections, restarts, and clauses that lean on the one before."""

from dataclasses import replace
from itertools import pairwise

from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.language.clauses import IN_SEQUENCE, Clause, NoCommand
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import OPPOSITES, fit, has_amount, things_of, with_values
from car1_llm.language.values import Spot, Thing

ORDER_FLAGS = frozenset((Flag.FIRST, Flag.HAPPENS_LATER, Flag.HAPPENS_SOONER))
LOOSE = ("none", "pause")  # the links that do not say how two clauses relate


def alike(one: Clause, other: Clause, skills: Skills) -> bool:
    return one.skill == other.skill or (skills.has(one.skill, *HANDLES) and skills.has(other.skill, *HANDLES))


class Repairs:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills
        self.unsure = False  # there is a second fair reading

    def apply(self, clauses: list[Clause], after_negation: bool) -> list[Clause]:
        """Whole clauses. Only the first can still be a fragment, which the dialogue may complete."""
        whole = clauses[:1]
        later: list[Clause] = []  # what followed the clause that a correction went back to
        for clause in clauses[1:]:
            last = whole[-1]
            corrects = clause.link == "repair" or (Flag.INSTEAD in clause.flags and not after_negation)
            if self._is_fresh_start(last, clause):
                corrects = self.unsure = True
            corrects &= Flag.ALSO not in clause.flags  # "sorry, could you also…"
            if clause.act == "fragment":
                whole = self.with_fragment(whole, replace(clause, link="repair") if corrects else clause)
            elif corrects:
                same = [index for index, other in enumerate(whole) if alike(other, clause, self._skills)]
                index = same[-1] if same else len(whole) - 1
                self.unsure |= len(whole) > 1 and (not same or (len(same) > 1 and _names_thing(clause)))
                self.unsure |= Flag.FIRST in clause.flags - whole[index].flags  # instead of it, or before it?
                whole, later = [*whole[:index], self._corrected(whole[index], clause)], whole[index + 1 :]
            elif later and alike(later[0], clause, self._skills):
                whole, later = [*whole, clause], later[1:]
            elif clause.link in LOOSE and last.act == "fragment" and clause.skill and _leads_in(last, clause):
                whole[-1] = self._completed(replace(clause, link=last.link), last)  # "from the kitchen, bring the cup"
            elif clause.link in LOOSE and clause.act != "if" and _says_again(last, named := _named(clause, last)):
                # "Turn left, turn left" may be emphasis, or two turns.
                is_relative = self._skills.has(clause.skill, Trait.RELATIVE) and clause.values == last.values
                self.unsure |= is_relative and clause.link == "pause"
                flags = last.flags - {Flag.HINT, Flag.WISH} | clause.flags
                whole[-1] = replace(last, values={**last.values, **named.values}, flags=flags)
            else:
                self.unsure |= self._may_be_one_motion(last, clause)
                whole.append(clause)
        self.unsure |= bool(later)
        whole += later
        return whole[:1] + [_retraced(before, clause) for before, clause in pairwise(whole)]

    def _is_fresh_start(self, last: Clause, clause: Clause) -> bool:
        """ "Turn right, uh, turn left 90 degrees" is more likely one turn than two."""
        is_alike = clause.skill == last.skill and self._skills.has(clause.skill, Trait.RELATIVE)
        runs_on = clause.link in LOOSE and Flag.HESITATES in clause.flags
        completes = clause.link == "none" and has_amount(clause) and not has_amount(last)
        return is_alike and (runs_on or completes) and not _says_again(last, clause)

    def _may_be_one_motion(self, last: Clause, clause: Clause) -> bool:
        """Words with no verb that run on from a command are more likely a slip, or part of it, than a second one."""
        is_bare_walk = self._skills.has(last.skill, Trait.WALKS) and not has_amount(last)
        if is_bare_walk and (Flag.HESITATES in clause.flags or (clause.link == "and" and Flag.NO_VERB in clause.flags)):
            return True  # "move forward, uh, turn left"; "forward and left two feet"
        if clause.link != "none":
            return False
        is_open = Flag.TERSE in last.flags or (self._skills.has(last.skill, Trait.RELATIVE) and not has_amount(last))
        return Flag.TERSE in clause.flags - last.flags or (Flag.NO_VERB in clause.flags and is_open)

    def with_fragment(self, whole: list[Clause], fragment: Clause) -> list[Clause]:
        """A fragment corrects the latest clause that it fits, borrows the verb of the last, or completes the last."""
        last = whole[-1]
        if last.act == "fragment" and fragment.values.keys() == last.values.keys():
            return [*whole[:-1], replace(fragment, link=last.link)] if fragment.link == "repair" else [*whole, fragment]
        if fragment.link == "repair":
            for index, clause in reversed(list(enumerate(whole))):
                if clause.skill and (fitted := fit(clause, fragment, self._skills[clause.skill])):
                    return [*whole[:index], fitted, *whole[index + 1 :]]
            raise NoCommand
        if not last.skill:
            raise NoCommand
        # In "the cup to the study, the apple to the bedroom", a pause alone starts a new step.
        if fragment.link in IN_SEQUENCE or (
            {"object", "to"} <= fragment.values.keys() and Flag.ON_PLACE not in fragment.flags
        ):
            # "Next to the book and the pen", and "two feet forward and to the right", may be one step.
            is_diagonal = self._skills.has(last.skill, Trait.WALKS) and fragment.values.keys() == {"direction"}
            is_landmark = "beside" in last.values and fragment.values.keys() == {"object"}
            self.unsure |= fragment.link == "and" and (
                is_landmark or (is_diagonal and Flag.RETRACE not in fragment.flags)
            )
            return [*whole, self._with_verb_of(last, fragment)]
        return [*whole[:-1], self._completed(last, fragment)]

    def _completed(self, clause: Clause, fragment: Clause) -> Clause:
        fitted = fit(clause, fragment, self._skills[clause.skill])
        if not fitted or not _only_adds(clause, fitted):
            raise NoCommand
        return fitted

    def _with_verb_of(self, last: Clause, fragment: Clause) -> Clause:
        """Its destination is borrowed too, but not its amounts: "left 30 degrees, then right"."""
        kept = {name: value for name, value in last.values.items() if name not in ("times", "lasting", "from")}
        skill, skills = last.skill, self._skills
        if Flag.RETRACE in fragment.flags and skills.has(skill, Trait.GOES_TO, Trait.APPROACHES):  # "there and back"
            counts = {name: value for name, value in fragment.values.items() if name != "direction"}
            return replace(
                fragment, skill=skills.named(Trait.GOES_TO), act="", values={"location": (Spot(word="back"),), **counts}
            )
        if "direction" in fragment.values:
            kept = {}
            if not fragment.values.keys().isdisjoint(("angle", "distance")):
                skill = skills.named(Trait.TURNS if "angle" in fragment.values else Trait.WALKS)
        elif things := things_of(last):
            if not things_of(fragment):  # "take the cup to the study, then the kitchen" could mean two things
                raise NoCommand
            kept["object"] = (replace(things[-1], color="", source=None, mine=False, owner=""),)
        copy = replace(
            last,
            skill=skill,
            values=kept,
            link=fragment.link,
            flags=last.flags - ORDER_FLAGS - {Flag.TWICE} | fragment.flags,
            within=(),
        )
        if fitted := fit(copy, fragment, self._skills[skill]):
            return fitted
        raise NoCommand

    def _corrected(self, old: Clause, new: Clause) -> Clause:
        """What the correction leaves unsaid stays: "turn left 30 degrees, no, turn right"."""
        new = replace(new, link=old.link, flags=new.flags - {Flag.FIRST} | old.flags & ORDER_FLAGS)
        said = things_of(new)
        if old.act == "fragment" and any(thing.source for thing in things_of(old)):
            self.unsure |= not any(thing.source for thing in said)
        if (
            self._skills.has(new.skill, Trait.PICKS_UP)
            and self._skills.has(old.skill, Trait.DELIVERS)
            and Flag.MAY_DELIVER in new.flags
        ):
            new = replace(new, skill=old.skill)
        if things_of(old) and alike(old, new, self._skills) and not _names_thing(new):
            fitted = fit(old, Clause(values={"object": said}), self._skills[old.skill]) if said else old
            new = replace(new, values={**new.values, "object": things_of(fitted or old)})
        if new.skill != old.skill or not new.skill:
            return new
        return with_values(replace(new, values=old.values), new.values, self._skills[new.skill])


def _leads_in(fragment: Clause, clause: Clause) -> bool:
    """A thing with no pause after it would be the subject."""
    return fragment.link == "none" and (clause.link == "pause" or not things_of(fragment))


def _retraced(before: Clause, clause: Clause) -> Clause:
    """ "Two metres forward and back again" goes as far back as it went."""
    if (
        Flag.RETRACE not in clause.flags
        or before.skill != clause.skill
        or clause.values.keys() - {"times", "lasting"} != {"direction"}
    ):
        return clause
    return replace(
        clause,
        values={**before.values, **clause.values, "direction": OPPOSITES[before.values.get("direction", "forward")]},
    )


def _names_thing(clause: Clause) -> bool:
    return any(thing.is_named for thing in things_of(clause))


def _named(clause: Clause, before: Clause) -> Clause:
    """With "it" as what the clause before named."""
    is_it = things_of(clause) == (Thing(),) and "object" in before.values
    return replace(clause, values={**clause.values, "object": before.values["object"]}) if is_it else clause


def _says_again(first: Clause, second: Clause) -> bool:
    """Whether one only restates the other, perhaps more fully: "go forward, go forward two metres"."""
    one, other = first.values.items(), second.values.items()
    is_same = (first.skill, first.act) == (second.skill, second.act) and Flag.AGAIN not in second.flags
    return is_same and (one <= other or other <= one)


def _only_adds(old: Clause, new: Clause) -> bool:
    pairs = zip(things_of(old), things_of(new), strict=False)
    if not all(a.kind in ("", b.kind) and a.color in ("", b.color) and a.source in (None, b.source) for a, b in pairs):
        return False
    if any(thing.unknown or thing.tag for thing in things_of(old)):
        return False
    said = {name: value for name, value in old.values.items() if value not in (things_of(old), "user")}
    return all(new.values.get(name) == value for name, value in said.items())
