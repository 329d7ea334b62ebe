"""The one entry for every plan, whoever made it: it is validated, played through, and then run, offered or refused."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from car1_common.objects import fits
from car1_common.skills import Trait
from car1_llm.dialogue.checks import check_plan, evidence_in_clauses
from car1_llm.dialogue.context import Context, Pending
from car1_llm.dialogue.effects import AddSchedule, LearnOwner
from car1_llm.dialogue.feasibility import GripperFull, feasible
from car1_llm.dialogue.grounding import Grounding
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.dialogue.planner import Planner, one_each
from car1_llm.dialogue.respoken import as_clauses
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.standing_orders import effects_of
from car1_llm.dialogue.validator import read_intents, validate, within_limits
from car1_llm.language.clauses import Clause
from car1_llm.language.reader import Reader
from car1_llm.plans import IF, SCHEDULE, Plan, leaves
from car1_llm.summaries import summed_up
from car1_llm.turns import RESUME, STOP, Intent, Turn

HELP_ANSWER_S = 12.0


class PlanChecker:
    """It serves one sentence, and moves its own copy of the speaker's context along."""

    def __init__(
        self, text: str, situation: Situation, context: Context, knowledge: Knowledge, reader: Reader, speaker: str
    ) -> None:
        self.situation, self.context, self.knowledge, self.reader = situation, context, knowledge, reader
        self.speaker = speaker
        self.phrase = ""  # the words that a plan is guessed from, if it is
        self.blank = Turn(text, "chat", "", language=situation.language)

    def ask(self, words: str, pending: Pending | None = None) -> Turn:
        self.context.pending = pending and replace(pending, question=words, phrase=self.phrase)
        return replace(self.blank, kind="clarify", reply=words, offer=pending.offer if pending else ())

    def stop(self, words: str = "", cancels: bool = False) -> Turn:
        words = self.situation.joined(self.situation.say("stopping"), words)
        return replace(self.blank, kind="control", reply=words, intents=(STOP,), cancels=cancels)

    def help(self) -> Turn:
        """It stops, asks once, and raises the alarm unless it is told that all is well."""
        situation = self.situation
        asks, calls = (situation.skills.named(trait) for trait in (Trait.ASKS, Trait.CALLS_FOR_HELP))
        if not (asks and calls):
            return replace(self.stop(situation.wording.ring_for_help(situation.language)), request="help")
        question = Intent(asks, {"text": situation.say("need_help"), "duration_s": HELP_ANSWER_S})
        alarm = Intent(IF, {"test": "answer", "said": "fine", "negated": True}, (Intent(calls),))
        return replace(self.stop(), reply="", intents=(STOP, question, alarm), request="help")

    def plan(self, clauses: Sequence[Clause], context: Context) -> tuple[Plan, Grounding]:
        routines = self.knowledge.store.taught.routines
        named = {clause.values["routine_name"] for clause in clauses if clause.act == "routine"}
        steps = {name: validate(read_intents(routines[name], self.situation), self.situation) for name in named}
        grounding = Grounding(self.situation, context, self.speaker, self.knowledge.belongings)
        return Planner(self.situation, context, grounding, self.reader.skills, steps).plan(clauses), grounding

    def run_clauses(self, clauses: Sequence[Clause], queued: bool, confirmed: bool = False) -> Turn:
        clauses, draft = one_each(clauses), replace(self.context)
        try:
            plan, grounding = self.plan(clauses, draft)
        except Objection as objection:
            return self._object(objection, clauses, queued)
        try:
            plan = validate(plan, self.situation)
            if self._acting(plan):
                evidence = evidence_in_clauses(clauses)
                evidence.known += grounding.known
                check_plan(plan, evidence, self.situation)
        except Objection as objection:
            return self._object(objection, self._as_clauses(plan), queued)
        turn = self.run_intents(plan, queued, confirmed)
        if turn.intents and turn.intents[0].name != SCHEDULE:
            self.context.become(replace(draft, plan=self.context.plan, pending=None))
            self.situation.effects += [LearnOwner(person, one.kind, one.color) for person, one in grounding.learned]
        return replace(turn, made_by="routine") if any(clause.act == "routine" for clause in clauses) else turn

    def run_intents(self, intents: Plan, queued: bool = False, confirmed: bool = False) -> Turn:
        """For valid intents: limits, feasibility, and a yes where one is needed."""
        situation = self.situation
        try:
            plan = self._feasible(within_limits(intents, situation), queued)
            stored = effects_of(plan, situation)
        except Objection as objection:
            return self._object(objection, self._as_clauses(intents), queued)
        if not (acting := self._acting(plan)):
            return replace(self.blank, kind="query", intents=plan)
        spoken = [one for one in plan if one in acting or situation.skills.has(one.name, Trait.SAYS, Trait.REPORTS)]
        words = summed_up(spoken, situation.wording, situation.skills, situation.language)
        notes = dict.fromkeys(situation.notes)
        if situation.doubts and not confirmed:
            question = situation.joined(*dict.fromkeys(situation.doubts), *notes, situation.say("confirm", plan=words))
            return self.ask(question, Pending(self._as_clauses(plan), queued=queued, offer=plan))
        queued = queued and bool(situation.world is None or situation.world.doing)
        agreement = situation.say("ok_queued" if queued else "ok", plan=words)
        situation.effects += stored
        self.context.scheduled = next((one.schedule for one in stored if isinstance(one, AddSchedule)), None)
        if len(stored) == len(acting):
            agreement = situation.say("ok", plan=words)
        elif not all(one == RESUME or situation.skills.has(one.name, Trait.SETS_SPEED) for one in acting):
            self.context.plan = plan
        elif situation.world:
            agreement = ""  # only the executive knows what comes of these, and it will say
        return replace(
            self.blank, kind="control", reply=situation.joined(agreement, *notes), intents=plan, queued=queued
        )

    def run_proposal(self, intents: Plan, queued: bool = False) -> Turn:
        """For valid intents from outside the grammar. A stop that ends a plan goes without saying."""
        steps = tuple(intent for intent in intents if intent != STOP)
        if len(steps) < len(intents) and not self._acting(steps):
            return replace(self.stop(), intents=(STOP, *steps))
        turn = self.run_intents(steps, queued)
        if turn.intents:  # so that "it" and "there" can refer to it
            with suppress(Objection):
                self.plan(self._as_clauses(turn.intents), self.context)
        return turn

    def _feasible(self, plan: Plan, queued: bool) -> Plan:
        """If only what the robot holds is in the way, it offers to put that back first."""
        situation = self.situation
        try:
            return feasible(plan, situation, queued)
        except GripperFull as full:
            held = situation.world.holding if situation.world and not queued else None
            sources = [one.source for one in self.context.taken if held and fits(held, one.kind, one.color)]
            if not (sources and sources[-1]):
                raise
            put_back = Intent(situation.skills.named(Trait.PUTS_DOWN), {"location": sources[-1].key})
            try:
                plan = feasible(validate((put_back, *plan), situation), situation, queued)
            except Objection:
                raise full from None
            situation.doubts.append(full.words)
            return plan

    def _acting(self, plan: Plan) -> list[Intent]:
        skills = self.situation.skills
        return [
            intent
            for intent in plan
            if intent.name == SCHEDULE or not all(skills[leaf.name].read_only for leaf in leaves([intent]))
        ]

    def _as_clauses(self, plan: Plan) -> tuple[Clause, ...]:
        return tuple(as_clauses(plan, self.reader.skills))

    def _object(self, objection: Objection, clauses: Sequence[Clause], queued: bool) -> Turn:
        pending = Pending(tuple(clauses), objection.step, objection.slot, queued=queued, options=objection.options)
        pending = replace(pending, doubts=tuple(self.situation.doubts))
        return self.ask(objection.words, pending if objection.slot else None)
