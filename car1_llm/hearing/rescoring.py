"""One model's reading of one stretch of speech, leaning toward what can be said to the robot.

Whisper guesses freely. A guess that the grammar cannot read is rebuilt from known words that sound alike, and
Whisper scores those readings against the sound. One is taken only if it fits nearly as well as the free guess.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from car1_llm.dialogue import Dialogue
from car1_llm.hearing.doubts import doubt_between, forbidden_forms, invents_number, negations_in
from car1_llm.hearing.sounds import Reach, sound_of, word_count
from car1_llm.hearing.transcripts import Doubt, Transcript
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.whisper import Guess, States, Whisper
from car1_llm.language.tokens import normalise
from car1_llm.turns import Turn

MAX_NO_SPEECH = 0.6
SURE_NO_SPEECH = 0.2
HOMOPHONES, NEAR, FAR = Reach(0, 0), Reach(0.4, 1.0), Reach(1.75, 1.6)
FAR_TRIES = (3, 1)  # on the best guesses

# Scores are Whisper's log probabilities. A known reading's loss is how far it lies below the free guess.
SURE_SCORE, SURE_SCORE_PER_WORD = -2.0, -0.1
SURE_SCORE_IN_NOISE = -1.0  # there Whisper fills in what it cannot hear, and is hardly less sure of it
SURE_LEAD = 1.0  # over a reading that means something else
NO_LOSS = 0.5
SMALL_LOSS = 2.0
TAKE_LOSS = 5.0
HOMOPHONE_LOSS = 8.0  # the sound cannot tell homophones apart, so their loss is mostly Whisper's own taste
ASK_LOSS = 9.0
UNFORBIDDEN_LEAD = 6.0  # over the same command with "don't" before it; one that was said plainly leads by about 14


@dataclass(frozen=True)
class _Reading:
    wake: str  # up to the end of the wake word; empty if there was none
    turn: Turn  # of the rest
    score: float


@dataclass(frozen=True)
class Rescoring:
    whisper: Whisper
    states: States
    vocabulary: Vocabulary
    dialogue: Dialogue
    wake: WakeWords
    proposed: Sequence[str]  # by a quicker model
    noisy: bool

    def transcribe(self, duration_s: float, addressed: bool, search_far: bool) -> Transcript:
        language = self.vocabulary.language
        guesses, no_speech = self.whisper.guess(self.states, language, self.vocabulary.prompt, duration_s)
        most_words = self.vocabulary.book.max_words_per_s * duration_s
        guessed = [self._read(guess) for guess in guesses if 0 < word_count(guess.text) <= most_words]
        if no_speech > MAX_NO_SPEECH or not guessed:
            return Transcript()
        free = guessed[0]
        if not free.turn.text:
            return Transcript(language=language, woken=True, sure=free.score > SURE_SCORE)

        taken, doubt = free, _doubt(free, guessed)
        # A remark that the grammar can read, such as "don't go there", stays what it is.
        is_remark = free.turn.kind == "chat" and not free.turn.for_model and not free.turn.unfinished
        if (addressed or free.wake) and not (is_remark or free.turn.request):
            taken, doubt = self._confirm(guessed) if commands(free.turn) else self._mend(guessed, search_far)
        if not doubt and (addressed or free.wake) and self._may_be_forbidden(taken):
            doubt = "negation"
        least = SURE_SCORE_IN_NOISE if self.noisy else SURE_SCORE
        sure = (
            bool(taken.turn.intents or taken.turn.unfinished or (is_remark and negations_in(taken.turn.text)))
            and taken.score > least + SURE_SCORE_PER_WORD * word_count(taken.wake + taken.turn.text)
            and no_speech < SURE_NO_SPEECH
            and not doubt
        )
        close = [one.turn.text for one in guessed if one is not taken and taken.score - one.score < SURE_LEAD]
        rivals = () if commands(taken.turn) else tuple(close)
        return Transcript(taken.turn.text, taken.turn, language, bool(free.wake), doubt, sure, rivals=rivals)

    def _read(self, guess: Guess) -> _Reading:
        wake, text = self.wake.split(normalise(guess.text.replace("\ufffd", "")))
        return _Reading(wake, self.dialogue.peek(text), guess.log_probability)

    def _confirm(self, guessed: Sequence[_Reading]) -> tuple[_Reading, Doubt]:
        """The free guess is a command, but the grammar may have passed over a homophone, such as half a number."""
        free = guessed[0]
        turns = self._known(free, self.vocabulary.respellings(bare(free.turn.text), HOMOPHONES))
        for other in self._scored(free, [turn for turn in turns if turn.intents != free.turn.intents]):
            if free.score - other.score < SMALL_LOSS:
                return other, ""
            if free.score - other.score < TAKE_LOSS:
                return other, doubt_between(other.turn, free.turn) or "words"
        return free, _doubt(free, guessed)

    def _mend(self, guessed: Sequence[_Reading], search_far: bool) -> tuple[_Reading, Doubt]:
        free, respellings = guessed[0], self.vocabulary.respellings
        texts = list(dict.fromkeys(bare(reading.turn.text) for reading in guessed))
        near = [*texts, *map(bare, self.proposed), *(found for text in texts for found in respellings(text, NEAR))]
        known = self._scored(free, self._known(free, near))
        if search_far and all(free.score - reading.score > SMALL_LOSS for reading in known):
            far = (found for text, n in zip(texts, FAR_TRIES, strict=False) for found in respellings(text, FAR, n))
            known += self._scored(free, self._known(free, (text for text in far if text not in near)))
        best = max(known, key=lambda reading: reading.score, default=None)
        if not best or (loss := free.score - best.score) > ASK_LOSS:
            return free, ""
        if invents_number(free.turn.text, best.turn.text):
            return best, "number"
        most_loss = HOMOPHONE_LOSS if sound_of(best.turn.text) == sound_of(free.turn.text) else TAKE_LOSS
        change = (free.turn.text, best.turn.text)
        if loss > NO_LOSS and (self.vocabulary.invents_object(*change) or self.vocabulary.renames_a_word(*change)):
            most_loss = NO_LOSS
        return best, _doubt(best, known) or ("words" if loss > most_loss else "")

    def _may_be_forbidden(self, reading: _Reading) -> bool:
        turn = reading.turn  # one that gets a question here, such as "do it again", may be a command in its context
        if not (turn.acts or (turn.kind == "clarify" and not (turn.for_model or turn.unfinished))):
            return False
        rivals = forbidden_forms(reading.turn, self.vocabulary.book.forbidding, self.dialogue.peek)
        sentences = [
            reading.wake + bare(text) + self.vocabulary.book.full_stop for text in (reading.turn.text, *rivals)
        ]
        # With no prompt, which would favour the command.
        own, *scores = self.whisper.score(self.states, self.vocabulary.language, "", sentences)
        return own - max(scores) < UNFORBIDDEN_LEAD

    def _known(self, free: _Reading, texts: Iterable[str]) -> list[Turn]:
        """Those that the robot can act on or answer, and that negate no more and no less than the free guess."""
        turns = filter(commands, map(self.dialogue.peek, dict.fromkeys(texts)))
        return [turn for turn in turns if negations_in(turn.text) == negations_in(free.turn.text)]

    def _scored(self, free: _Reading, turns: Sequence[Turn]) -> list[_Reading]:
        """On the scale of the free guess's score, which also counts the end of the text."""
        if not turns:
            return []
        sentences = [free.wake + bare(turn.text) + self.vocabulary.book.full_stop for turn in (free.turn, *turns)]
        own, *scores = self.whisper.score(self.states, self.vocabulary.language, self.vocabulary.prompt, sentences)
        return [replace(free, turn=t, score=free.score + score - own) for t, score in zip(turns, scores, strict=True)]


def commands(turn: Turn) -> bool:
    """A stop is left out: it is never doubted, and nothing is mended into one."""
    return bool(turn.intents) and not turn.stops


def bare(text: str) -> str:
    return re.sub(r"[^\w%°]+$", "", text)


def _doubt(taken: _Reading, readings: Sequence[_Reading]) -> Doubt:
    if taken.turn.kind != "control" or not commands(taken.turn):
        return ""
    doubts = (doubt_between(taken.turn, rival.turn) for rival in readings if taken.score - rival.score < SURE_LEAD)
    return next(filter(None, doubts), "")
