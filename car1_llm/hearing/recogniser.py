"""Speech to text, by the quickest engine that is sure of it, in whichever language was spoken."""

import math
from collections.abc import Sequence
from dataclasses import replace

from car1_common.catalog import Catalog
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import is_noisy, silence
from car1_llm.hearing.doubts import doubt_between, negations_in
from car1_llm.hearing.engine_ladder import EngineLadder
from car1_llm.hearing.engines import Decoding
from car1_llm.hearing.rescoring import MAX_NO_SPEECH, Circumstances, Rescoring, bare, commands
from car1_llm.hearing.running_talk import holds_stop_word, is_running_talk
from car1_llm.hearing.text_decoding import TextDecoding
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.whisper import Whisper
from car1_llm.hearing.words import hearing_words
from car1_llm.language.packs import DEFAULT_LANGUAGE
from car1_llm.mel import RATE_HZ, Samples

SECOND_LANGUAGE_ODDS = 0.2  # it is tried too when the first gives nothing sure
KNOWN_LANGUAGE_ODDS = 4.0  # over the other one
MIN_LANGUAGE_PROBABILITY = 0.1  # among all that the engine knows


class Recogniser:
    def __init__(self, engines: EngineLadder, dialogue: Dialogue, catalog: Catalog, wake: WakeWords) -> None:
        self.engines, self._dialogue, self._catalog, self._wake = engines, dialogue, catalog, wake
        dialogue.warm()
        self._learn_words()

    def warm(self, with_engine: bool) -> None:
        """A server is not asked: it may start later than the robot does."""
        if with_engine and isinstance(engine := self.engines.engine(0), Whisper):
            engine.listen(silence(1)).guesses(DEFAULT_LANGUAGE, "")
        for vocabulary in self._vocabularies.values():
            vocabulary.warm()

    def recognise(self, speech: Samples, addressed: bool) -> Transcript:
        """Unless `addressed`, only what sounds like the wake word or a cry gets more than a first guess."""
        self._reload()
        transcript, index = Transcript(), 0
        while index < len(self.engines) and (engine := self.engines.engine(index)):
            index += 1
            is_last, proposed = index == len(self.engines), [transcript.text] if transcript.acts else []
            given = Circumstances(len(speech) / RATE_HZ, addressed, is_noisy(speech), is_last, proposed)
            transcript = _reconciled(transcript, self._transcribe(engine.listen(speech), given))
            if transcript.sure or not (addressed or self._may_call(transcript)):
                break
        return transcript

    def read(self, text: str, addressed: bool) -> Transcript:
        """What someone else's recogniser has heard."""
        self._reload()
        return self._transcribe(TextDecoding(text), Circumstances(math.inf, addressed, is_last=True))

    def is_running_talk(self, speech: Samples, word: Samples) -> bool:
        """Whether it surely holds no stop. A transcript leaves out a second voice, so the `word` is heard alone too."""
        engine = self.engines.engine(0)
        assert engine

        def guessed(samples: Samples) -> list[str]:
            decoding = engine.listen(samples)
            guesses, no_speech = decoding.guesses(next(iter(decoding.languages(self._vocabularies))), "")
            return [guess.text for guess in guesses if no_speech < MAX_NO_SPEECH]

        is_talk = is_running_talk(list(map(self._dialogue.peek, guessed(speech))))
        return is_talk and not any(map(holds_stop_word, guessed(word)))

    def join(self, first: str, second: str) -> str | None:
        """Two parts as one sentence, if that is a command."""
        book = hearing_words()[self._dialogue.peek(first).language]
        whole = self._dialogue.peek(bare(first) + book.clause_separator + second)
        return whole.text if commands(whole) else None

    def _may_call(self, transcript: Transcript) -> bool:
        cries = (vocabulary.cries_like(transcript.text) for vocabulary in self._vocabularies.values())
        return transcript.woken or self._wake.resembles(transcript.text) or (any(cries) and not transcript.cries)

    def _reload(self) -> None:
        self._dialogue.reload()
        if self._dialogue.names != self._names:
            self._learn_words()

    def _learn_words(self) -> None:
        self._names = list(self._dialogue.names)
        self._vocabularies = {code: Vocabulary(self._dialogue, self._catalog, code) for code in hearing_words()}

    def _transcribe(self, decoding: Decoding, given: Circumstances) -> Transcript:
        (first, likeliest), *others = decoding.languages(self._vocabularies).items()

        def transcribe(language: str, is_known: bool) -> Transcript:
            vocabulary = self._vocabularies[language]
            return Rescoring(decoding, vocabulary, self._dialogue, self._wake, given, is_known).transcribe()

        transcript = transcribe(first, _is_known(likeliest, [probability for _, probability in others]))
        for language, probability in others:
            if probability > SECOND_LANGUAGE_ODDS * likeliest and not transcript.sure:
                # Told the wrong language, Whisper translates or invents, so only a sure reading counts.
                other = transcribe(language, is_known=False)
                transcript = other if other.text and other.sure else transcript
        return transcript


def _is_known(probability: float, others: Sequence[float]) -> bool:
    return probability > max(MIN_LANGUAGE_PROBABILITY, KNOWN_LANGUAGE_ODDS * sum(others))


def _reconciled(first: Transcript, second: Transcript) -> Transcript:
    """Two models that hear one command with no doubt are sure. If they hear different ones, the robot asks."""
    if first.cries and not (second.cries or second.sure):
        return first
    if second.acts and negations_in(first.text) > negations_in(second.text):
        return replace(second, doubt="negation", sure=False)
    if not (first.turn and second.turn and first.acts and second.acts) or first.doubt or second.sure:
        return second
    if first.turn.intents == second.turn.intents:
        return replace(second, sure=not second.doubt)
    return replace(second, doubt=second.doubt or doubt_between(second.turn, first.turn) or "words")
