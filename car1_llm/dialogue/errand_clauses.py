"""Errands as plain steps. To look or to speak somewhere is to go there first, and to tell the user is to come back."""

import re
from dataclasses import replace
from typing import Any

from car1_common.objects import ANY
from car1_common.skills import Skills, Trait
from car1_llm.dialogue.situation import Situation
from car1_llm.home_map import USER
from car1_llm.language.clauses import Clause, NoCommand
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import things_of
from car1_llm.language.packs import packs
from car1_llm.language.values import PLACE_SETS, Spot

SEEN = ("objects", "in_view", "count", "biggest", "smallest", "people")  # the reports that a look refreshes
ANSWERED = ("answers", "tally")
_TO_USER = (USER, (Spot(USER),), (Spot(word="here"),))
_THERE = (Spot(word="there"),)


class ErrandClauses:
    def __init__(self, situation: Situation, skills: Skills) -> None:
        self._situation, self._skills = situation, skills
        self._steps: list[Clause] = []
        self._findings: list[Clause] = []  # reports that "tell me" moves to the end
        self._trip: Clause | None = None  # the latest that led away from the user
        self._looked: Clause | None = None  # the trip after which it has looked round
        self._is_back = self._has_asked = False
        self.unsure = False  # what follows a message may be more of it, or may depend on the answer

    def expand(self, clauses: list[Clause]) -> list[Clause]:
        skills, own_skills = self._skills, self._situation.skills
        for before, clause, after in zip([Clause(), *clauses], clauses, [*clauses[1:], Clause()], strict=False):
            is_return = skills.has(clause.skill, Trait.GOES_TO) and clause.values.get("location") in _TO_USER
            is_loose = skills.has(before.skill, Trait.ASKS) and clause.link != "then" and after.act != "if"
            moves = (skills.moves_base(clause.skill) or clause.act == "guide") and Flag.ASKED_FOR not in clause.flags
            self.unsure |= (Flag.RELAYED in before.flags or is_loose) and moves and not is_return
            if skills.has(clause.skill, Trait.SAYS, Trait.ASKS):
                self._speak(clause)
            elif skills.has(clause.skill, Trait.REPORTS):
                self._report(clause)
            elif Flag.CHECKS in clause.flags and (self._trip or _names_a_place(clause)):
                self._check(clause)
            elif clause.act in ("tell_me", "guide", "if"):
                {"tell_me": self._tell_user, "guide": self._guide, "if": self._test}[clause.act](clause)
            elif clause.act == "go_and_check":
                self._look_into(before)
            elif self._steps and skills.has(clause.skill, Trait.LOOKS_AROUND) and clause.skill not in own_skills:
                continue  # for a robot with no eyes, "go there and look around" is a trip
            elif is_return:
                self._steps.append(clause)
                self._is_back = True
            else:
                self._add(clause)
        return self._steps

    def _add(self, clause: Clause) -> None:
        self._steps.append(clause)
        if self._skills.has(clause.skill, Trait.GOES_TO):
            self._trip, self._is_back = clause, False

    def _step(self, trait: Trait, link: str = "and", **values: Any) -> Clause:
        return Clause(self._skills.named(trait), values=values, link=link)

    def _go(self, place: tuple[Spot, ...], like: Clause) -> None:
        if not self._trip or self._is_back or self._trip.values.get("location") != place:
            self._add(replace(self._step(Trait.GOES_TO, like.link, location=place), flags=like.flags & {Flag.SLOW}))

    def _speak(self, clause: Clause) -> None:
        situation, values = self._situation, dict(clause.values)
        listener = values.pop("listener", None)
        if Flag.ON_ARRIVAL in clause.flags and not self._steps:
            raise NoCommand
        if self._skills.has(clause.skill, Trait.ASKS):
            self._has_asked = True
            for pattern, replacement in packs()[situation.language].questions.items():
                values["text"] = re.sub(pattern, replacement, values["text"], flags=re.IGNORECASE)
            values["text"] = situation.say("question", text=values["text"][:1].upper() + values["text"][1:])
        elif not clause.flags.isdisjoint((Flag.RELAYED, Flag.REMINDER)):
            values["text"] = situation.say("message" if Flag.RELAYED in clause.flags else "reminder", **values)
        spoken = replace(clause, values=values, flags=clause.flags - {Flag.SLOW})
        if listener and listener[0].word == "everyone":
            self._go_round(clause)
            self._test(Clause(act="if", values={"test": "anyone"}, link="and"))
            self._steps.append(replace(spoken, link="none"))
            return
        if not listener or (listener[0].word == "person" and self._steps):
            self._steps.append(spoken)
            return
        for one in listener:
            self._go((one,), clause)
            self._steps.append(replace(spoken, link="and"))

    def _go_round(self, like: Clause) -> None:
        place = self._trip.values.get("location") if self._trip and not self._is_back else None
        if not (isinstance(place, tuple) and place[0].word in PLACE_SETS):
            self._go((Spot(word="rooms"),), like)

    def _guide(self, clause: Clause) -> None:
        self._go(clause.values["listener"], clause)
        self._steps.append(self._step(Trait.SAYS, text=self._situation.say("follow_me")))
        self._go(clause.values["location"], replace(clause, link="then", flags=frozenset((Flag.SLOW,))))

    def _look_into(self, question: Clause) -> None:
        """ "Is the ball in the study? Go and check." """
        if not (self._steps and self._skills.has(question.skill, Trait.REPORTS)):
            raise NoCommand
        self._steps.pop()
        self._findings.clear()
        self._report(replace(question, flags=question.flags | {Flag.LOOKS}))

    def _check(self, clause: Clause) -> None:
        """ "See if there is an apple" looks in one place, where "look for" would search them all."""
        place = clause.values.get("from") or clause.values.get("location")
        values = {"about": "objects", "object": things_of(clause), **({"location": place} if place else {})}
        self._report(replace(self._step(Trait.REPORTS, clause.link, **values), flags=clause.flags | {Flag.LOOKS}))

    def _report(self, clause: Clause) -> None:
        values = {name: value for name, value in clause.values.items() if name != "via"}  # who is expected there
        if isinstance(spot := values.get("location", ("",))[0], Spot) and spot.word in PLACE_SETS:
            self._go(values.pop("location"), clause)
        if (things := things_of(clause)) and things[0].source:
            values["location"] = (things[0].source,)
        if things:
            values["object"] = tuple(replace(one, source=None, plural=False, every=False) for one in things)
        place = None if values.get("location") == _THERE and self._trip else values.get("location")
        went_there = self._trip and place in (None, self._trip.values.get("location"))
        if values["about"] in SEEN and (Flag.LOOKS in clause.flags or went_there):
            if place and not went_there:
                self._go(place, clause)
            values = self._look(values)
            clause = replace(clause, link="then" if self._is_back else "and")
        self._steps.append(replace(clause, values=values))
        if values["about"] in SEEN + ANSWERED and not self._is_back:
            self._findings.append(self._steps[-1])
        if self._trip and not self._is_back and (Flag.TO_ME in clause.flags or values["about"] in ANSWERED):
            self._tell_user(Clause())
        elif self._is_back:
            self._steps[-1] = _of_all_places(self._steps[-1])

    def _look(self, values: dict[str, Any]) -> dict[str, Any]:
        """Adds a look round after the latest trip, and gives the values of the report on it."""
        trip = self._trip
        if not trip or trip is not self._looked:
            index = next((n + 1 for n, one in enumerate(self._steps) if one is trip), len(self._steps))
            self._steps.insert(index, self._step(Trait.LOOKS_AROUND))
            self._looked = trip
        place = trip.values.get("location") if trip else None
        if not isinstance(place, tuple):
            return values | ({"about": "in_view"} if values["about"] == "objects" else {})
        if len(place) > 1:
            raise NoCommand
        about = "objects" if values["about"] == "in_view" else values["about"]
        return values | {"about": about, "location": (Spot(ANY),) if place[0].word in PLACE_SETS else place}

    def _tell_user(self, clause: Clause) -> None:
        findings, self._findings = self._findings, []
        if not findings and self._has_asked:
            findings = [self._step(Trait.REPORTS, about="answers")]
        elif not findings and self._trip:
            findings = [self._step(Trait.REPORTS, **self._look({"about": "objects"}))]
        elif not findings:
            raise NoCommand
        self._steps = [step for step in self._steps if not any(step is one for one in findings)]
        flags = frozenset((Flag.AFTER_EACH,))
        if self._trip and not self._is_back:
            self._steps.append(replace(self._step(Trait.GOES_TO, "then", location=USER), flags=flags))
        self._steps += [replace(_of_all_places(one), link="then", flags=one.flags | flags) for one in findings]
        self._is_back = True

    def _test(self, clause: Clause) -> None:
        values, place = dict(clause.values), self._trip.values.get("location") if self._trip else None
        in_each = isinstance(place, tuple) and place[0].word in PLACE_SETS and not self._is_back
        if self._has_asked and values["test"] == "exists" and "object" not in values:  # "if so"
            values = {"test": "answer", "said": "yes"}
        elif values["test"] == "answer" and not self._has_asked:
            raise NoCommand
        elif in_each and values["test"] == "exists" and not any(one.source for one in things_of(clause)):
            values["location"] = self._look({"about": "objects"})["location"]
        is_of_each = in_each and (values["test"] in ("anyone", "answer") or values.get("location") == (Spot(ANY),))
        self._steps.append(
            replace(clause, values=values, flags=clause.flags | ({Flag.IN_EACH} if is_of_each else set()))
        )


def _names_a_place(clause: Clause) -> bool:
    return any(one.source for one in things_of(clause)) or not clause.values.keys().isdisjoint(("from", "location"))


def _of_all_places(report: Clause) -> Clause:
    """A report on each room in turn is, when told afterwards, one on them all."""
    return replace(report, values={name: value for name, value in report.values.items() if value != (Spot(ANY),)})
