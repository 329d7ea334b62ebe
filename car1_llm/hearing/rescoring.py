"""One engine's reading of one stretch of speech, leaning toward what can be said to the robot.

The engine first guesses with no prompt. Unless that is a clear command, it guesses again with the known names as its
prompt. A guess that the grammar cannot read is rebuilt from known words that sound alike, and the engine scores those
against the sound. One is taken only if it fits nearly as well as the guess, and the first guess bears it out.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from car1_llm.dialogue import Dialogue
from car1_llm.hearing.doubts import doubt_between, forbidden_forms, invents_number, negations_in
from car1_llm.hearing.engines import Decoding, Guess
from car1_llm.hearing.sounds import Reach, blurred_words, sound_of, word_count
from car1_llm.hearing.transcripts import Doubt, Transcript
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.witness import Witness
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
WAKE_LOSS, LONE_WAKE_LOSS = 6.0, 3.0  # with a command after the wake word, and with nothing
CRY_LOSS = 4.0
MAX_ANSWER_WORDS = 3  # too few to tell a language by
# Over a word that differs from an object's name only in tone. A quick engine tells tones badly, so it needs more.
TONE_LEAD, QUICK_TONE_LEAD = 0.9, 3.5
WITNESS_LEAD = 1.0  # an unprompted guess this near the best one counts too
UNFORBIDDEN_LEAD = 6.0  # over the same command with "don't" before it; one that was said plainly leads by about 14


@dataclass(frozen=True)
class _Reading:
    wake: str  # up to the end of the wake word; empty if there was none
    turn: Turn  # of the rest
    score: float


@dataclass(frozen=True)
class Circumstances:
    duration_s: float
    addressed: bool
    noisy: bool = False
    is_last: bool = False  # no better engine follows, so this one searches further
    proposed: Sequence[str] = ()  # by a quicker engine


@dataclass(frozen=True)
class Rescoring:
    decoding: Decoding
    vocabulary: Vocabulary
    dialogue: Dialogue
    wake: WakeWords
    given: Circumstances
    knows_language: bool
    prompt: str = ""

    def transcribe(self) -> Transcript:
        plain, no_speech = self._guessed()
        if not plain:
            return Transcript()
        plain = self._as_call(plain)
        free = plain[0]
        if not free.turn.text:
            return Transcript(language=self.vocabulary.language, woken=True, sure=free.score > SURE_SCORE)
        if free.turn.request == "help" or not (self.given.addressed or free.wake):
            return self._transcript(free, "", plain, no_speech)
        close = [one.turn for one in plain if free.score - one.score < WITNESS_LEAD]
        # A word or two say little of their language, but a command that fits so well with no prompt was in this one.
        witness = Witness(close, self.vocabulary, self.knows_language or (commands(free.turn) and self._fits(free)))
        if self._is_readable(free) and self._fits(free):
            transcript = self._judged(plain, witness, no_speech)
            if transcript.sure or transcript.doubt in ("negation", "tone"):
                return transcript

        prompted = replace(self, prompt=self.vocabulary.prompt)
        guessed = [one for one in prompted._guessed(free.wake)[0] if one.turn.text] or plain
        transcript = prompted._judged(guessed, witness, no_speech)
        assert transcript.turn
        if not transcript.stops and (free.turn.stops or witness.contradicts(transcript.turn)):
            return self._transcript(free, "words" if free.turn.acts else self._if_translated(free), plain, no_speech)
        is_heard_twice = sound_of(transcript.text) == sound_of(free.turn.text) and self._fits(free)
        return replace(
            transcript, sure=transcript.sure or (is_heard_twice and transcript.acts and not transcript.doubt)
        )

    def _guessed(self, wake: str = "") -> tuple[list[_Reading], float]:
        """`wake`: the wake word as it is known to have been said, though this guess may spell it otherwise."""
        guesses, no_speech = self.decoding.guesses(self.vocabulary.language, self.prompt)
        most_words = self.vocabulary.book.max_words_per_s * self.given.duration_s
        readings = [self._read(guess) for guess in guesses if 0 < word_count(guess.text) <= most_words]
        if wake:
            readings = [one if one.wake else next(iter(self._woken(one)), one) for one in readings]
        return [] if no_speech > MAX_NO_SPEECH else readings, no_speech

    def _woken(self, reading: _Reading) -> list[_Reading]:
        return [self._read(Guess(text, reading.score)) for text in self.wake.respellings(reading.turn.text)]

    def _as_call(self, plain: list[_Reading]) -> list[_Reading]:
        """A misheard wake word or cry for help is put right, since nothing else would make the robot listen."""
        free = plain[0]
        if free.wake or free.turn.intents:
            return plain
        if not self.given.addressed and (cry := self.vocabulary.book.lone_cries.get(bare(free.turn.text).lower())):
            return [self._read(Guess(cry, free.score))]
        limits = [(one, limit) for one in self._woken(free) if (limit := self._wake_limit(free, one))]
        if not self._is_readable(free):
            cries = self.vocabulary.cries_like(free.turn.text)
            limits += [(self._read(Guess(cry, free.score)), CRY_LOSS) for cry in cries]
        if not limits:
            return plain
        own, *scores = self._scores([free, *(call for call, _ in limits)], "")
        spares = [score - own + limit for score, (_, limit) in zip(scores, limits, strict=True)]
        return [limits[spares.index(max(spares))][0]] if max(spares) > 0 else plain

    def _wake_limit(self, free: _Reading, woken: _Reading) -> float:
        """The most loss at which it is taken. Talk that merely begins like the wake word is never taken."""
        heard, meant = (blurred_words(one.wake + one.turn.text, self.vocabulary.language) for one in (free, woken))
        if woken.turn.intents:
            return math.inf if heard == meant else WAKE_LOSS
        if not woken.turn.text:
            return WAKE_LOSS if heard == meant else LONE_WAKE_LOSS
        return WAKE_LOSS * bool(self._known(woken, self.vocabulary.respellings(bare(woken.turn.text), NEAR)))

    def _is_readable(self, reading: _Reading) -> bool:
        return bool(reading.turn.intents) or _is_remark(reading.turn)

    def _fits(self, reading: _Reading) -> bool:
        least = SURE_SCORE_IN_NOISE if self.given.noisy and not self.given.is_last else SURE_SCORE
        return reading.score > least + SURE_SCORE_PER_WORD * word_count(reading.wake + reading.turn.text)

    def _judged(self, guessed: Sequence[_Reading], witness: Witness, no_speech: float) -> Transcript:
        free = guessed[0]
        taken, doubt = free, _doubt(free, guessed)
        if not (_is_remark(free.turn) or free.turn.request):
            taken, doubt = self._confirm(guessed) if commands(free.turn) else self._mend(guessed)
        if taken.turn.acts and taken.turn.request != "help":
            doubt = witness.doubt(taken.turn) or doubt
        doubt = doubt or self._if_translated(taken)
        if not doubt and self._may_be_forbidden(taken):
            doubt = "negation"
        least = TONE_LEAD if self.given.is_last else QUICK_TONE_LEAD
        if not doubt and taken.turn.acts and self._lead(taken, self.vocabulary.tone_twins(taken.turn.text)) < least:
            doubt = "tone"
        return self._transcript(taken, doubt, guessed, no_speech)

    def _if_translated(self, reading: _Reading) -> Doubt:
        """Told the wrong language, Whisper translates, and a language model could make a command of that."""
        is_sentence = reading.turn.for_model and word_count(reading.turn.text) > MAX_ANSWER_WORDS
        return "words" if is_sentence and not self.knows_language else ""

    def _transcript(self, taken: _Reading, doubt: Doubt, guessed: Sequence[_Reading], no_speech: float) -> Transcript:
        turn = taken.turn
        is_whole = bool(turn.intents or turn.unfinished or (_is_remark(turn) and negations_in(turn.text)))
        sure = is_whole and self._fits(taken) and no_speech < SURE_NO_SPEECH and not doubt
        close = [one.turn.text for one in guessed if one is not taken and taken.score - one.score < SURE_LEAD]
        rivals = () if commands(turn) else tuple(close)
        return Transcript(turn.text, turn, self.vocabulary.language, bool(taken.wake), doubt, sure, rivals=rivals)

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

    def _mend(self, guessed: Sequence[_Reading]) -> tuple[_Reading, Doubt]:
        free, respellings = guessed[0], self.vocabulary.respellings
        texts = list(dict.fromkeys(bare(reading.turn.text) for reading in guessed))
        near = [*map(bare, self.given.proposed), *(found for text in texts for found in respellings(text, NEAR))]
        known = [one for one in guessed if _is_known(one.turn, free.turn)]  # these have their scores already
        known += self._scored(free, self._known(free, (text for text in near if text not in texts)))
        if self.given.is_last and all(free.score - reading.score > SMALL_LOSS for reading in known):
            far = (found for text, n in zip(texts, FAR_TRIES, strict=False) for found in respellings(text, FAR, n))
            tried = {*texts, *near}
            known += self._scored(free, self._known(free, (text for text in far if text not in tried)))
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
        return self._lead(reading, rivals) < UNFORBIDDEN_LEAD

    def _lead(self, reading: _Reading, rivals: Sequence[str]) -> float:
        """Over the best rival. With no prompt, which would favour the command."""
        if not rivals:
            return math.inf
        others = (replace(reading, turn=replace(reading.turn, text=text)) for text in rivals)
        own, *scores = self._scores([reading, *others], "")
        return own - max(scores)

    def _known(self, free: _Reading, texts: Iterable[str]) -> list[Turn]:
        return [turn for turn in map(self.dialogue.peek, dict.fromkeys(texts)) if _is_known(turn, free.turn)]

    def _scored(self, free: _Reading, turns: Sequence[Turn]) -> list[_Reading]:
        """On the scale of the free guess's score, which also counts the end of the text."""
        if not turns:
            return []
        own, *scores = self._scores([free, *(replace(free, turn=turn) for turn in turns)], self.prompt)
        return [replace(free, turn=t, score=free.score + score - own) for t, score in zip(turns, scores, strict=True)]

    def _scores(self, readings: Sequence[_Reading], prompt: str) -> list[float]:
        sentences = [bare(one.wake + one.turn.text) + self.vocabulary.book.full_stop for one in readings]
        return self.decoding.scores(self.vocabulary.language, prompt, sentences)


def _is_known(turn: Turn, free: Turn) -> bool:
    """Whether the robot can act on it or answer it, and it negates no more and no less than the free guess."""
    return commands(turn) and negations_in(turn.text) == negations_in(free.text)


def _is_remark(turn: Turn) -> bool:
    """One that the grammar can read, such as "don't go there". It stays what it is."""
    return turn.kind == "chat" and not turn.for_model and not turn.unfinished


def commands(turn: Turn) -> bool:
    """Not a stop, which is never doubted and which nothing is mended into; nor what the robot would only offer."""
    return bool(turn.intents) and not turn.stops


def bare(text: str) -> str:
    return re.sub(r"[^\w%°]+$", "", text)


def _doubt(taken: _Reading, readings: Sequence[_Reading]) -> Doubt:
    if taken.turn.kind != "control" or not commands(taken.turn):
        return ""
    doubts = (doubt_between(taken.turn, rival.turn) for rival in readings if taken.score - rival.score < SURE_LEAD)
    return next(filter(None, doubts), "")
