"""From clauses as spoken to requests as meant: negated and withdrawn ones gone, the rest whole and in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from car1_common.skills import Skill
from car1_llm.language.fragments import things_of
from car1_llm.language.order import in_order, with_conditions
from car1_llm.language.reader import IN_SEQUENCE, Clause, NoCommand
from car1_llm.language.repairs import Repairs, alike

REQUESTS = ("routine", "again", "fragment", "unsupported", "if")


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
        self._check_joints(clauses)
        spoken = self._without_talk(clauses, meaning)
        spoken = self._without_negated(spoken, meaning)
        spoken = self._without_stops(spoken, meaning)
        repairs = Repairs(self._skills)
        meaning.requests = with_conditions(in_order(repairs.apply(spoken, after_negation=bool(meaning.forbidden))))
        meaning.unsure |= repairs.unsure or any(map(_is_list_or_slip, meaning.requests))
        return meaning

    def _acts(self, clause: Clause) -> bool:
        if clause.skill:
            return clause.skill != "stop" and not self._skills[clause.skill].read_only
        return clause.act in REQUESTS and clause.act != "if"

    def _check_mood(self, clauses: Sequence[Clause]) -> None:
        """An inflection or a final particle makes a statement or a question, unless some phrase calls for it."""
        flags = frozenset().union(*(clause.flags for clause in clauses))
        for clause in clauses:
            has, is_last = clause.flags, clause is clauses[-1]
            is_inflected = ("ing" in has and "takes_ing" not in flags) or ("past" in has and "takes_past" not in has)
            is_over = is_last and not has.isdisjoint(("done", "changed")) and flags.isdisjoint(("not", "due"))
            is_question = ("asks" in has and "modal" not in flags) or (
                "able" in has and flags.isdisjoint(("asks", "tag"))
            )
            is_for_others = not has.isdisjoint(("future", "meanwhile")) or ("he" in has and "ba" not in has)
            if (self._acts(clause) or clause.skill == "stop") and is_inflected:
                raise NoCommand
            if (self._acts(clause) or (clause.skill == "stop" and len(clauses) > 1)) and (
                is_over or is_question or is_for_others
            ):
                raise NoCommand

    def _check_joints(self, clauses: Sequence[Clause]) -> None:
        """Some clauses are such only beside a pause. Without one, they are part of something not understood."""
        for index, (before, clause) in enumerate(pairwise(clauses)):
            # "Back up" is a command, but not at the end of "pick it back up".
            is_weak = "apart" in clause.flags and len(clause.values) < 2 and clause.link in ("none", "but")
            is_talk = not clause.skill and clause.act not in (*REQUESTS, "remark")
            # "I'm late, go" is a command; "I'm about to go" and "go, it's forbidden" are none.
            needs_pause = "closed" in before.flags or "aside" in before.values or "aside" in clause.values or is_talk
            follows_request = "open" in clause.flags and any(map(self._acts, clauses[: index + 1]))
            if is_weak or follows_request or ("open" in before.flags and clause.link != "pause"):
                raise NoCommand
            if needs_pause and clause.link == "none":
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
                stays_nowhere = "stay" in clause.flags and (not spoken or "apart" in spoken[-1].flags)
                if "not" in clause.flags or clause.link == "or" or stays_nowhere:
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
            elif negated and negated.skill and clause.act == "fragment" and clause.link == "repair":
                pass  # "don't go to the kitchen, I mean the study" still forbids
            elif negated and (
                clause.link in ("pause", "but", "repair")
                or "instead" in clause.flags
                or not negated.flags.isdisjoint(("aside", "changed"))
                or (clause.link == "none" and _replaces(clause, negated))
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
                    or (clause.link == "none" and not following and _has_an_end(acted[-1]))
                    or (len(acted) > 1 and not following and "hold" not in clause.flags)
                )
            )
            if (
                "hold" in clause.flags
                and (is_step or goes_on)
                and ("duration_s" in clause.values or goes_on or (acted and following))
            ):
                kept.append(replace(clause, skill="wait"))
            elif kept and kept[-1].act == "if" and not acted:
                meaning.stops = True  # too urgent to wait for its condition; the rest depended on that
                return []
            elif is_step:
                continue
            elif acted and following and (following.act == "fragment" or "hold" in clause.flags):
                corrects = "first" not in following.flags
            else:
                meaning.stops, kept = True, [other for other in kept if not self._acts(other) and other.skill]
        return kept


def _is_list_or_slip(clause: Clause) -> bool:
    """ "Go to the kitchen, er, the study" may be two errands, or one put right."""
    is_pair = any(isinstance(value, tuple) and len(value) == 2 for value in clause.values.values())
    return is_pair and "loose" in clause.flags and "each" not in clause.flags


def _replaces(clause: Clause, negated: Clause) -> bool:
    """别去厨房去书房, as recognisers write it, with no pause."""
    is_whole = bool(negated.values) and negated.flags.isdisjoint(("done", "later"))
    names_another = isinstance(clause.values.get("location"), tuple) and clause.values != negated.values
    return clause.skill == negated.skill and is_whole and names_another


def _has_an_end(clause: Clause) -> bool:
    """Whether a stop right after it can mean "and stop there"."""
    return clause.skill in ("navigate_to", "circle", "turn") or not clause.values.keys().isdisjoint(
        ("distance_m", "duration_s")
    )


def _contradicts(negated: Clause, other: Clause) -> bool:
    if negated.act == "fragment":
        return bool(negated.values) and all(value in other.values.values() for value in negated.values.values())
    return alike(negated, other) and all(
        other.values.get(name) == value for name, value in negated.values.items() if name != "to" or value != "user"
    )
