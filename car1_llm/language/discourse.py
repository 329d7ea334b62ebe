"""From clauses as spoken to requests as meant: negated and withdrawn ones gone, the rest whole and in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from car1_common.skills import Skills, Trait
from car1_llm.home_map import USER
from car1_llm.language.clauses import IN_SEQUENCE, Clause, NoCommand
from car1_llm.language.counts import Counts
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import things_of
from car1_llm.language.order import in_order, with_conditions
from car1_llm.language.repairs import Repairs, alike
from car1_llm.language.restrictions import with_restrictions
from car1_llm.turns import STOP

REQUESTS = ("routine", "again", "fragment", "unsupported", "if", "shape", "shuttle", "tell_me", "guide", "go_and_check")


@dataclass
class Meaning:
    requests: list[Clause] = field(default_factory=list)
    forbidden: list[Clause] = field(default_factory=list)
    talk: list[Clause] = field(default_factory=list)
    stops: bool = False  # the running plan must end, whatever becomes of the requests
    cancels: bool = False  # and is given up, so that it cannot be resumed
    unsure: bool = False  # there is a second fair reading, so the plan is to be confirmed


class Discourse:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills

    def interpret(self, clauses: Sequence[Clause]) -> Meaning:
        meaning = Meaning()
        self._check_mood(clauses, meaning)
        self._check_joints(clauses)
        spoken = self._without_talk(clauses, meaning)
        spoken = self._without_negated(spoken, meaning)
        spoken = self._without_stops(spoken, meaning)
        repairs = Repairs(self._skills)
        meaning.requests = in_order(repairs.apply(spoken, after_negation=bool(meaning.forbidden)))
        meaning.unsure |= repairs.unsure or any(map(_is_list_or_slip, meaning.requests))
        return meaning

    def grouped(self, meaning: Meaning) -> list[Clause]:
        """The requests, once they are whole, each within its counts, conditions and restrictions."""
        counts, sets_speed = Counts(self._skills), self._skills.named(Trait.SETS_SPEED)
        requests = meaning.requests
        if requests[-1].skill == sets_speed and requests[-1].link != "then":  # "go to the study, and slow down"
            requests = [requests[-1], *requests[:-1]]
        requests, limits = with_restrictions(requests, meaning.forbidden, self._skills)
        requests = with_conditions(counts.apply(requests))
        meaning.unsure |= counts.unsure
        return [replace(clause, within=limits + clause.within) for clause in requests]

    def _acts(self, clause: Clause) -> bool:
        if clause.skill:
            return clause.skill != STOP.name and not self._skills[clause.skill].read_only
        return clause.act in REQUESTS and clause.act != "if"

    def _check_mood(self, clauses: Sequence[Clause], meaning: Meaning) -> None:
        """An inflection or a final particle makes a statement or a question, unless some phrase calls for it."""
        flags = frozenset().union(*(clause.flags for clause in clauses))
        for clause in clauses:
            has, is_last = clause.flags, clause is clauses[-1]
            is_inflected = (Flag.ING_FORM in has and Flag.TAKES_ING not in flags) or (
                Flag.PAST_FORM in has and Flag.TAKES_PAST not in has
            )
            is_over = (
                is_last
                and not has.isdisjoint((Flag.COMPLETED, Flag.CHANGE_OF_STATE))
                and flags.isdisjoint((Flag.NEGATED, Flag.IS_DUE))
            )
            is_question = (Flag.QUESTION_ENDING in has and Flag.POLITE_MODAL not in flags) or (
                Flag.SAYS_ABLE in has and flags.isdisjoint((Flag.QUESTION_ENDING, Flag.TAG_QUESTION))
            )
            is_for_others = not has.isdisjoint((Flag.NOT_NOW, Flag.MEANWHILE)) or (
                Flag.MAY_BE_PERSON in has and Flag.OBJECT_MARKED not in has
            )
            if (self._acts(clause) or clause.skill == STOP.name) and is_inflected:
                # With no subject and every detail, it may be a command after all: "putting the cup on the desk".
                is_told = Flag.PAST_FORM in has and not self._skills.has(clause.skill, Trait.RELATIVE)
                if is_told or clauses[1:] or len(clause.values) < 2 or USER in clause.values.values():
                    raise NoCommand
                meaning.unsure = True
            if (self._acts(clause) or (clause.skill == STOP.name and len(clauses) > 1)) and (
                is_over or is_question or is_for_others
            ):
                raise NoCommand

    def _check_joints(self, clauses: Sequence[Clause]) -> None:
        """Some clauses are such only beside a pause. Without one, they are part of something not understood."""
        for index, (before, clause) in enumerate(pairwise(clauses)):
            # "Back up" is a command, but not at the end of "pick it back up".
            is_weak = Flag.STANDS_APART in clause.flags and len(clause.values) < 2 and clause.link in ("none", "but")
            is_talk = not clause.skill and clause.act not in (*REQUESTS, "remark")
            # "I'm late, go" is a command; "I'm about to go" and "go, it's forbidden" are none.
            needs_pause = (
                Flag.ENDS_PHRASE in before.flags or "aside" in before.values or "aside" in clause.values or is_talk
            )
            follows_request = Flag.OPEN_ENDED in clause.flags and any(map(self._acts, clauses[: index + 1]))
            if is_weak or follows_request or (Flag.OPEN_ENDED in before.flags and clause.link != "pause"):
                raise NoCommand
            if needs_pause and clause.link == "none":
                raise NoCommand

    @staticmethod
    def _without_talk(clauses: Sequence[Clause], meaning: Meaning) -> list[Clause]:
        spoken: list[Clause] = []
        link = ""
        for clause in clauses:
            if (clause.act == "no" and spoken) or (
                Flag.STAY_THERE in clause.flags and not spoken and clause is clauses[-1]
            ):
                spoken.append(Clause(STOP.name, flags=frozenset((Flag.CANCELS,))))
            elif clause.skill or clause.act in REQUESTS:
                spoken.append(replace(clause, link=link or clause.link))
                link = ""
            else:
                stays_nowhere = Flag.STAY_THERE in clause.flags and (
                    not spoken or Flag.STANDS_APART in spoken[-1].flags
                )
                if Flag.NEGATED in clause.flags or clause.link == "or" or stays_nowhere:
                    raise NoCommand
                meaning.talk.append(clause)
                link = "repair" if clause.link == "repair" or clause.act == "no" else link
        return spoken

    def _without_negated(self, clauses: list[Clause], meaning: Meaning) -> list[Clause]:
        """A negation runs on to a pause, a contrast, or a second clause of the same kind."""
        kept: list[Clause] = []
        negated: Clause | None = None
        for clause in clauses:
            if Flag.NEGATED in clause.flags:
                negated = clause
            elif negated and negated.skill and clause.act == "fragment" and clause.link == "repair":
                pass  # "don't go to the kitchen, I mean the study" still forbids
            elif negated and (
                clause.link in ("pause", "but", "repair")
                or Flag.INSTEAD in clause.flags
                or not negated.flags.isdisjoint((Flag.SHORT_NEGATION, Flag.CHANGE_OF_STATE))
                or (clause.link == "none" and _replaces(clause, negated))
            ):
                negated = None
            elif clause.link == "or" and not negated:
                raise NoCommand
            if not negated or (clause.skill == STOP.name and clause is not negated):
                # "Left, or right?" and "left; no, rather right" differ in Chinese only by what went before.
                if Flag.RATHER in clause.flags and kept and clause.link != "repair" and kept[-1].skill != STOP.name:
                    raise NoCommand
                kept.append(clause)
                continue
            # Keeping out of a place holds for every branch. Any other negation within one is not understood.
            if clause.act == "if" or (Flag.KEEP_OUT not in clause.flags and any(other.act == "if" for other in kept)):
                raise NoCommand
            meaning.forbidden.append(clause)
            withdrawn = [other for other in kept if _contradicts(clause, other, self._skills)]
            if withdrawn and clause.act == "fragment" and clause is not clauses[-1]:
                continue  # "not the kitchen, the study": the correction follows
            kept = [other for other in kept if other not in withdrawn]
            meaning.stops, meaning.cancels = meaning.stops or bool(withdrawn), meaning.cancels or bool(withdrawn)
        if meaning.forbidden and meaning.forbidden[-1].act == "fragment":
            kept = [replace(clause, link="repair") if clause.act == "fragment" else clause for clause in kept]
        return kept

    def _without_stops(self, clauses: list[Clause], meaning: Meaning) -> list[Clause]:
        """A stop that is the next step of a plan goes without saying. Any other withdraws what came before it."""
        kept: list[Clause] = []
        corrects = False
        for index, clause in enumerate(clauses):
            following = clauses[index + 1] if index + 1 < len(clauses) else None
            if clause.skill != STOP.name:
                kept.append(replace(clause, link="repair") if corrects else clause)
                corrects = False
                continue
            goes_on = bool(following and following.link in IN_SEQUENCE and following.skill != STOP.name)
            acted = [other for other in kept if self._acts(other)]
            is_step = (
                bool(acted)
                and Flag.CANCELS not in clause.flags
                and not (following and following.skill == STOP.name)
                and clause.link != "repair"
                and (
                    clause.link in IN_SEQUENCE
                    or goes_on
                    or (clause.link == "none" and not following and self._ends_with(acted[-1], clause))
                    or (len(acted) > 1 and not following and Flag.HOLD_ON not in clause.flags)
                )
            )
            if (
                Flag.HOLD_ON in clause.flags
                and (is_step or goes_on)
                and ("duration_s" in clause.values or goes_on or (acted and following))
            ):
                kept.append(replace(clause, skill=self._skills.named(Trait.WAITS)))
            elif kept and kept[-1].act == "if" and not acted:
                meaning.stops = True  # too urgent to wait for its condition; the rest depended on that
                return []
            elif is_step:
                continue
            elif acted and following and (following.act == "fragment" or Flag.HOLD_ON in clause.flags):
                corrects = Flag.FIRST not in following.flags
                meaning.unsure |= not corrects and following.link == "none"
            else:
                meaning.stops, kept = True, [other for other in kept if not self._acts(other) and other.skill]
                meaning.cancels |= Flag.CANCELS in clause.flags
        return kept

    def _ends_with(self, clause: Clause, stop: Clause) -> bool:
        """Whether a stop right after it can mean "and stop there"."""
        if Flag.HOLD_ON in stop.flags and self._skills.has(clause.skill, Trait.RELATIVE):  # "forward a metre, wait!"
            return False
        is_measured = not clause.values.keys().isdisjoint(("distance_m", "duration_s", "times", "lasting", "corners"))
        return is_measured or Flag.UNTIL_OBSTACLE in clause.flags or self._skills.has(clause.skill, Trait.HAS_AN_END)


def _is_list_or_slip(clause: Clause) -> bool:
    """ "Go to the kitchen, er, the study" may be two errands, or one put right."""
    is_pair = any(isinstance(value, tuple) and len(set(value)) == 2 for value in clause.values.values())
    return is_pair and Flag.PAUSE_IN_LIST in clause.flags and Flag.ONE_BY_ONE not in clause.flags


def _replaces(clause: Clause, negated: Clause) -> bool:
    """别去厨房去书房, as recognisers write it, with no pause."""
    is_whole = bool(negated.values) and negated.flags.isdisjoint((Flag.COMPLETED, Flag.HAPPENS_LATER))
    names_another = isinstance(clause.values.get("location"), tuple) and clause.values != negated.values
    return clause.skill == negated.skill and is_whole and names_another


def _contradicts(negated: Clause, other: Clause, skills: Skills) -> bool:
    if negated.act == "fragment":
        return bool(negated.values) and all(value in other.values.values() for value in negated.values.values())
    if any(thing.every or thing.plural for thing in things_of(other)) and things_of(negated) not in (
        (),
        things_of(other),
    ):
        return False  # it is an exception to the set
    return alike(negated, other, skills) and all(
        other.values.get(name) == value for name, value in negated.values.items() if name != "to" or value != "user"
    )
