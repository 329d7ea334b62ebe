"""A second try at a sentence that was not understood word for word. Whatever comes of it is only offered."""

from collections.abc import Sequence
from dataclasses import replace

from car1_llm.dialogue.descriptions import Gap, described_reading, filled
from car1_llm.dialogue.guesses import likely_reading, thing_left_out, words_left_out
from car1_llm.dialogue.sentences import Sentence
from car1_llm.dialogue.situation import Objection
from car1_llm.language.clauses import NoCommand
from car1_llm.language.lattice import Lattice
from car1_llm.language.mood import gist
from car1_llm.language.reader import LooseReading, Reading
from car1_llm.turns import Turn


class GuessedSentence(Sentence):
    def guess(self, strict: Reading) -> Turn | None:
        """An offer of what is left when some words are passed over, if that is likely to be what was meant."""
        loose = likely_reading(self._checker.reader, strict)
        turn = loose and self._offer(strict.lattice, loose, "")
        if turn and strict.unfinished and self._context.pending:
            self._context.pending = replace(self._context.pending, beginning=strict.lattice.text)
        return turn and replace(turn, for_model=True, unfinished=strict.unfinished)

    def fill(self, lattice: Lattice, keys: Sequence[str]) -> Turn | None:
        """An offer, once a model has said which place or object each description means."""
        loose, gaps = described_reading(self._checker.reader, lattice)
        meanings = (self._meaning(gap, key) for gap, key in zip(gaps, keys, strict=True) if gap.words)
        named = loose._replace(clauses=filled(loose.clauses, keys))
        turn = self._offer(lattice, named, self._situation.joined(*meanings))
        return turn and replace(turn, made_by="model")

    def _meaning(self, gap: Gap, key: str) -> str:
        situation = self._situation
        name = (
            situation.place(key) if gap.kind == "place" else situation.wording.the_object(key, "", situation.language)
        )
        return situation.say("taken_to_mean", words=gap.words, name=name)

    def _offer(self, lattice: Lattice, loose: LooseReading, guessed: str) -> Turn | None:
        checker, situation = self._checker, self._situation
        left_out = situation.joined(words_left_out(lattice, loose.passed, situation) if loose.passed else "", guessed)
        situation.doubts.append(left_out)
        checker.phrase, self._pending = gist(lattice), None
        self._context.thing = thing_left_out(lattice, loose) or self._context.thing
        try:
            turn = self._respond(lattice.text, Reading(lattice, loose.clauses))
        except NoCommand:
            return None
        except Objection as objection:
            turn = checker.ask(objection.words)
        pending = self._context.pending
        if turn.kind in ("chat", "control") or (pending and pending.slot and not pending.options):
            return None
        self._situation.effects.clear()  # nothing is learnt from a guess
        return turn if turn.offer else replace(turn, reply=situation.joined(left_out, turn.reply))
