"""Speech to text that knows what can be said to the robot.

Whisper guesses freely. A guess that the grammar cannot read is rebuilt from known words that sound alike, and
Whisper scores those readings against the sound. One is taken only if it fits nearly as well as the free guess.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from car1_common.catalog import Catalog
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import RATE_HZ, Samples
from car1_llm.hearing.doubts import doubt_between, negations_in
from car1_llm.hearing.phrasebook import phrasebooks
from car1_llm.hearing.sounds import Reach, words_of
from car1_llm.hearing.transcripts import Doubt, Transcript
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.whisper import Guess, States, Whisper
from car1_llm.language.tokens import PAUSE, normalise
from car1_llm.turns import Turn

MAX_NO_SPEECH = 0.5
SECOND_LANGUAGE_ODDS = 0.2  # it is tried too when the first gives no command
HOMOPHONES, NEAR, FAR = Reach(0, 0), Reach(0.4, 1.0), Reach(1.75, 1.6)
# In nats of Whisper's log probability.
SURE_LEAD = 1.0  # over a reading that means something else
GOOD_LOSS = 3.0
TAKE_LOSS = 5.5  # what a known reading may lose to the free guess, and be taken
ASK_LOSS = 9.0  # and still be asked about


@dataclass(frozen=True)
class _Reading:
    wake: str  # up to the end of the wake word; empty if there was none
    turn: Turn  # of the rest
    score: float


class Recogniser:
    def __init__(self, whisper: Whisper, dialogue: Dialogue, catalog: Catalog, wake: WakeWords) -> None:
        self._whisper, self._dialogue, self._catalog, self._wake = whisper, dialogue, catalog, wake
        dialogue.warm()
        self._learn_words()

    def recognise(self, speech: Samples, addressed: bool) -> Transcript:
        """Unless `addressed`, only a sentence with the wake word is worked on beyond the first guess."""
        self._dialogue.reload()
        if self._dialogue.names != self._names:
            self._learn_words()
        states, duration_s = self._whisper.encode(speech), len(speech) / RATE_HZ
        (first, likeliest), *others = self._whisper.languages(states, self._vocabularies).items()
        transcript = self._transcribe(states, duration_s, first, addressed)
        for language, probability in others:
            if not (transcript.turn and transcript.turn.intents) and probability > SECOND_LANGUAGE_ODDS * likeliest:
                other = self._transcribe(states, duration_s, language, addressed)
                transcript = other if (other.turn and other.turn.intents) or other.woken else transcript
        return transcript

    def join(self, first: str, second: str) -> str | None:
        """Two parts as one sentence, if that is a command."""
        book = phrasebooks()[self._dialogue.peek(first).language]
        whole = self._dialogue.peek(_bare(first) + book.clause_separator + second)
        return whole.text if whole.kind == "control" and whole.intents[0].name != "stop" else None

    def _learn_words(self) -> None:
        self._names = list(self._dialogue.names)
        self._vocabularies = {code: Vocabulary(self._dialogue, self._catalog, code) for code in phrasebooks()}

    def _transcribe(self, states: States, duration_s: float, language: str, addressed: bool) -> Transcript:
        guesses, no_speech = self._whisper.guess(states, language, self._vocabularies[language].prompt, duration_s)
        most_words = phrasebooks()[language].max_words_per_s * duration_s
        readings = [self._read(guess) for guess in guesses if 0 < _word_count(guess.text) <= most_words]
        if no_speech > MAX_NO_SPEECH or not readings:
            return Transcript()
        free = readings[0]
        if not free.turn.text:
            return Transcript(language=language, woken=True)
        # A remark that the grammar can read, such as "don't go there", stays what it is.
        is_remark = free.turn.kind == "chat" and not free.turn.for_model and not free.turn.unfinished
        taken, doubt = free, _doubt(free, readings)
        if (addressed or free.wake) and not is_remark and not free.turn.request:
            taken, doubt = self._choose(states, language, readings)
        return Transcript(taken.turn.text, taken.turn, language, bool(free.wake), doubt)

    def _read(self, guess: Guess) -> _Reading:
        wake, text = self._wake.split(normalise(guess.text.replace("\ufffd", "")))
        return _Reading(wake, self._dialogue.peek(text), guess.log_probability)

    def _choose(self, states: States, language: str, guessed: Sequence[_Reading]) -> tuple[_Reading, Doubt]:
        free, vocabulary = guessed[0], self._vocabularies[language]
        texts = list(dict.fromkeys(_bare(reading.turn.text) for reading in guessed))
        if _commands(free.turn):
            # The grammar may have passed over a homophone of a word that counts, such as half of a number.
            turns = self._known(free, vocabulary.respellings(texts[0], HOMOPHONES))
            if all(turn.intents == free.turn.intents for turn in turns):
                return free, _doubt(free, guessed)
            free, *known = self._scored(states, language, free, turns)
            return known[0], _doubt(known[0], [free]) or ("words" if free.score - known[0].score > TAKE_LOSS else "")

        near = [found for text in texts for found in vocabulary.respellings(text, NEAR)]
        free, *known = self._scored(states, language, free, self._known(free, [*texts, *near]))
        if all(free.score - reading.score > GOOD_LOSS for reading in known):
            far = [found for text, tries in zip(texts, (3, 1)) for found in vocabulary.respellings(text, FAR, tries)]
            free, *more = self._scored(states, language, free, self._known(free, [t for t in far if t not in near]))
            known += more
        best = max(known, key=lambda reading: reading.score, default=None)
        if not best or free.score - best.score > ASK_LOSS:
            return free, ""
        return best, _doubt(best, known) or ("words" if free.score - best.score > TAKE_LOSS else "")

    def _known(self, free: _Reading, texts: Iterable[str]) -> list[Turn]:
        """Those that the robot can act on or answer, and that negate no more and no less than the free guess."""
        turns = filter(_commands, map(self._dialogue.peek, dict.fromkeys(texts)))
        return [turn for turn in turns if negations_in(turn.text) == negations_in(free.turn.text)]

    def _scored(self, states: States, language: str, free: _Reading, turns: Sequence[Turn]) -> list[_Reading]:
        """The free guess and then `turns`, on one scale."""
        if not turns:
            return [free]
        turns, full_stop = [free.turn, *turns], phrasebooks()[language].full_stop
        sentences = [free.wake + _bare(turn.text) + full_stop for turn in turns]
        scores = self._whisper.score(states, language, self._vocabularies[language].prompt, sentences)
        return [replace(free, turn=turn, score=score) for turn, score in zip(turns, scores, strict=True)]


def _commands(turn: Turn) -> bool:
    return bool(turn.intents) and turn.intents[0].name != "stop"


def _doubt(taken: _Reading, readings: Sequence[_Reading]) -> Doubt:
    if taken.turn.kind != "control" or not _commands(taken.turn):
        return ""
    doubts = (doubt_between(taken.turn, rival.turn) for rival in readings if taken.score - rival.score < SURE_LEAD)
    return next(filter(None, doubts), "")


def _word_count(text: str) -> int:
    return sum(word != PAUSE for word in words_of(text))


def _bare(text: str) -> str:
    return re.sub(r"[^\w%°]+$", "", text)
