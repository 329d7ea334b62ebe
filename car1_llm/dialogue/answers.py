"""Taking a sentence as the answer to the open question."""

from collections.abc import Sequence
from dataclasses import replace

from car1_common.skills import Trait
from car1_llm.dialogue.context import Pending
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.small_talk import SmallTalk, name_in
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import fit, things_of
from car1_llm.language.repairs import Repairs
from car1_llm.language.values import Thing
from car1_llm.turns import Turn


class Answer:
    def __init__(self, checker: PlanChecker, pending: Pending, is_doubted: bool) -> None:
        self._checker, self._pending, self._is_doubted = checker, pending, is_doubted

    def take(self, clauses: Sequence[Clause]) -> Turn | None:
        """None if the sentence is no answer, and so stands by itself."""
        checker, pending = self._checker, self._pending
        situation, skills = checker.situation, checker.reader.skills
        acts = {clause.act for clause in clauses} - {"thanks"}
        if not pending.clauses:
            return None
        if acts == {"no"}:
            return replace(checker.blank, reply=situation.say("declined"))
        if "yes" in acts and acts <= {"yes", "remember_that"}:
            checker.phrase = pending.phrase
            if pending.slot or self._is_doubted:
                return checker.ask(pending.question, pending)
            turn = checker.run_clauses(pending.clauses, pending.queued, confirmed=True)
            if "remember_that" in acts and turn.intents:
                lesson = SmallTalk(checker).remember_guess(pending.phrase, turn.intents)
                return replace(turn, reply=situation.joined(turn.reply, lesson.reply))
            return turn
        if acts == {"remember_that"} and pending.offer and not self._is_doubted:
            return SmallTalk(checker).remember_guess(pending.phrase, pending.offer)
        said = [clause for clause in clauses if clause.act not in ("yes", "no") and Flag.NEGATED not in clause.flags]
        answer = self._as_fragment(said[-1]) if len(said) == 1 or (said and said[-1].link == "repair") else None
        answer = answer or (self._chosen(clauses[0]) if len(clauses) == 1 else None)
        if not answer:
            return None
        plan = list(pending.clauses)
        if not pending.slot:
            plan = Repairs(skills).with_fragment(plan, replace(answer, link="repair"))
        elif fitted := self._asked.skill and fit(self._asked, answer, skills[self._asked.skill], pending.slot):
            plan[pending.step] = fitted
        else:
            return None
        situation.doubts += pending.doubts
        checker.phrase = pending.phrase
        return checker.run_clauses(plan, pending.queued)

    @property
    def _asked(self) -> Clause:
        return self._pending.clauses[self._pending.step]

    def _chosen(self, clause: Clause) -> Clause | None:
        """ "The second one", or "not the red one"."""
        options = list(self._pending.options)
        if clause.act == "choice":
            options = options[int(clause.values["n"]) - 1 :][:1]
        elif clause.act == "fragment" and Flag.NEGATED in clause.flags and things_of(clause):
            options = [option for option in options if option.color != things_of(clause)[0].color]
        else:
            return None
        return Clause(values={"object": tuple(options)}) if len(options) == 1 else None

    def _as_fragment(self, clause: Clause) -> Clause | None:
        slot, values, things = self._pending.slot, clause.values, things_of(clause)
        if clause.act in ("fragment", "whereabouts"):
            return clause
        if clause.act == "tell_name" and slot == "object":  # "whose?"
            self._checker.context.name = name_in(clause)
            return Clause(values={"object": (Thing(mine=True),)})
        if clause.act == "mention" and "from" in values:
            return Clause(values={"from": values["from"]})
        # An answer may bring a verb along: 放到书房, 拿蓝色的, "I want the blue one".
        goes = self._checker.reader.skills.has(clause.skill, Trait.GOES_TO, Trait.PUTS_DOWN, Trait.DELIVERS)
        moves_to = goes and not any(t.is_named for t in things)
        destination = values.get("to") or values.get("location")
        if slot in ("to", "location") and moves_to and destination and things_of(self._asked):
            return Clause(values={"to": destination})
        if slot in ("object", "beside") and things and not clause.flags.isdisjoint((Flag.MAY_DELIVER, Flag.WISH)):
            return Clause(values={"object": things})
        if clause.skill and things_of(self._asked):  # "bring the blue one" is a new command about the same thing
            self._checker.context.thing = things_of(self._asked)[0]
        return None
