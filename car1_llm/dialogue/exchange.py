"""One exchange: a sentence or a list of intents in, a turn out, and the context moved along."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from car1_llm.dialogue.checks import check_plan, evidence_in_clauses
from car1_llm.dialogue.context import Context, Pending
from car1_llm.dialogue.feasibility import feasible
from car1_llm.dialogue.grounding import Grounding
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.dialogue.planner import Planner, as_clause, one_each
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.dialogue.talk import Talk
from car1_llm.dialogue.validator import read_intents, validate, within_limits
from car1_llm.language.reader import Clause, Reader
from car1_llm.turns import STOP, Intent, Turn


class Exchange:
    """The road that every plan takes, whoever made it."""

    def __init__(
        self,
        text: str,
        situation: Situation,
        context: Context,
        knowledge: Knowledge,
        reader: Reader,
        speaker: str = "",
        keeps: bool = True,
    ) -> None:
        self.situation, self.context, self.reader = situation, context, reader
        self.blank = Turn(text, "chat", "", language=situation.language)
        self.talk = Talk(self.blank, situation, context, knowledge, speaker, keeps)
        self._knowledge, self._speaker = knowledge, speaker

    def ask(self, words: str, pending: Pending | None = None) -> Turn:
        self.context.pending = pending and replace(pending, question=words)
        return replace(self.blank, kind="clarify", reply=words)

    def stop(self, words: str = "") -> Turn:
        return replace(
            self.blank, kind="control", reply=self._joined(self.situation.say("stopping"), words), intents=(STOP,)
        )

    def plan(self, clauses: Sequence[Clause], context: Context) -> tuple[list[Intent], Grounding]:
        routines = self._knowledge.store.taught.routines
        named = {clause.values["routine_name"] for clause in clauses if clause.act == "routine"}
        steps = {name: validate(read_intents(routines[name], self.situation), self.situation) for name in named}
        grounding = Grounding(self.situation, context, self._speaker, self._knowledge.belongings)
        planner = Planner(self.situation, context, grounding, self.reader.skills, steps)
        return planner.plan(clauses), grounding

    def run_clauses(self, clauses: Sequence[Clause], queued: bool, confirmed: bool = False) -> Turn:
        clauses, draft = one_each(clauses), replace(self.context)
        try:
            intents, grounding = self.plan(clauses, draft)
        except Objection as objection:
            return self._object(objection, clauses, queued)
        try:
            intents = validate(intents, self.situation)
            if any(not self.situation.catalog.skills[intent.name].read_only for intent in intents):
                evidence = evidence_in_clauses(clauses)
                evidence.known += grounding.known
                check_plan(intents, evidence, self.situation)
        except Objection as objection:
            return self._object(objection, self._as_clauses(intents), queued)
        turn = self.run_intents(intents, queued, confirmed)
        if turn.intents:
            vars(self.context).update(vars(replace(draft, plan=self.context.plan, pending=None)))
            for person, thing in grounding.learned:
                with suppress(Objection):  # the errand matters more than the note
                    self.talk.remember_owner(person, thing.kind, thing.color)
        return replace(turn, made_by="routine") if any(clause.act == "routine" for clause in clauses) else turn

    def run_intents(self, intents: Sequence[Intent], queued: bool = False, confirmed: bool = False) -> Turn:
        """For valid intents: limits, feasibility, and a yes where one is needed."""
        situation, skills = self.situation, self.situation.catalog.skills
        try:
            plan = feasible([within_limits(intent, situation) for intent in intents], situation, queued)
        except Objection as objection:
            return self._object(objection, self._as_clauses(intents), queued)
        acting = [intent for intent in plan if not skills[intent.name].read_only]
        if not acting:
            return replace(self.blank, kind="query", intents=tuple(plan))
        words = situation.wording.plan(acting, situation.language)
        notes = dict.fromkeys(situation.notes)
        if situation.doubts and not confirmed:
            question = self._joined(*dict.fromkeys(situation.doubts), *notes, situation.say("confirm", plan=words))
            return self.ask(question, Pending(self._as_clauses(plan), queued=queued))
        if acting != [Intent("resume")]:
            self.context.plan = tuple(plan)
        queued = queued and bool(situation.world is None or situation.world.doing)
        reply = self._joined(situation.say("ok_queued" if queued else "ok", plan=words), *notes)
        return replace(self.blank, kind="control", reply=reply, intents=tuple(plan), queued=queued)

    def run_proposal(self, intents: Sequence[Intent]) -> Turn:
        """For valid intents from outside the grammar. A stop that ends a plan goes without saying."""
        steps = [intent for intent in intents if intent.name != "stop"]
        if len(steps) < len(intents) and all(self.situation.catalog.skills[step.name].read_only for step in steps):
            return replace(self.stop(), intents=(STOP, *steps))
        turn = self.run_intents(steps)
        if turn.intents:  # so that "it" and "there" can refer to it
            with suppress(Objection):
                self.plan(self._as_clauses(turn.intents), self.context)
        return turn

    def _as_clauses(self, intents: Sequence[Intent]) -> tuple[Clause, ...]:
        return tuple(as_clause(intent, self.reader.skills) for intent in intents)

    def _object(self, objection: Objection, clauses: Sequence[Clause], queued: bool) -> Turn:
        pending = Pending(tuple(clauses), objection.step, objection.slot, queued=queued, options=objection.options)
        return self.ask(objection.words, pending if objection.slot else None)

    def _joined(self, *sentences: str) -> str:
        return self.situation.say("space").join(filter(None, sentences))
