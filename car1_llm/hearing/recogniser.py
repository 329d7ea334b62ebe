"""Speech to text, by the quickest model that is sure of it, in whichever language was spoken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import is_noisy
from car1_llm.hearing.doubts import doubt_between, negations_in
from car1_llm.hearing.rescoring import Rescoring, bare, commands
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.whisper import Whisper
from car1_llm.hearing.words import hearing_words
from car1_llm.mel import RATE_HZ, Samples

SECOND_LANGUAGE_ODDS = 0.2  # it is tried too when the first gives nothing sure


class Recogniser:
    def __init__(
        self,
        loaders: Sequence[Callable[[], Whisper]],
        dialogue: Dialogue,
        catalog: Catalog,
        wake: WakeWords,
        tell: Callable[[str], None],
    ) -> None:
        """The models come quickest first. A later one takes no memory until it is needed."""
        self._models = [cache(load) for load in loaders]
        self._dialogue, self._catalog, self._wake, self._tell = dialogue, catalog, wake, tell
        dialogue.warm()
        self._learn_words()

    def recognise(self, speech: Samples, addressed: bool) -> Transcript:
        """Unless `addressed`, only what sounds like the wake word gets more than a first guess."""
        self._dialogue.reload()
        if self._dialogue.names != self._names:
            self._learn_words()
        transcript = Transcript()
        for index, model in enumerate(self._models):
            try:
                whisper = model()
            except Car1Error as error:
                if not index:
                    raise
                self.do_without(index, error)
                break
            proposed = [transcript.text] if transcript.acts else []
            again = self._by_model(whisper, speech, addressed, proposed, is_last=model is self._models[-1])
            transcript = _reconciled(transcript, again)
            if transcript.sure or not (addressed or transcript.woken or self._wake.resembles(transcript.text)):
                break
        return transcript

    def do_without(self, index: int, error: Car1Error) -> None:
        """For good, since each new try could keep a speaker waiting."""
        del self._models[index:]
        self._tell(f"Hearing goes on with its first model alone. {error}")

    def rest(self) -> None:
        """Give back the memory of all but the first model."""
        for model in self._models[1:]:
            model.cache_clear()

    def join(self, first: str, second: str) -> str | None:
        """Two parts as one sentence, if that is a command."""
        book = hearing_words()[self._dialogue.peek(first).language]
        whole = self._dialogue.peek(bare(first) + book.clause_separator + second)
        return whole.text if commands(whole) else None

    def _learn_words(self) -> None:
        self._names = list(self._dialogue.names)
        self._vocabularies = {code: Vocabulary(self._dialogue, self._catalog, code) for code in hearing_words()}

    def _by_model(
        self, whisper: Whisper, speech: Samples, addressed: bool, proposed: Sequence[str], is_last: bool
    ) -> Transcript:
        states, noisy = whisper.encode(speech), not is_last and is_noisy(speech)

        def transcribe(language: str) -> Transcript:
            vocabulary = self._vocabularies[language]
            rescoring = Rescoring(whisper, states, vocabulary, self._dialogue, self._wake, proposed, noisy)
            return rescoring.transcribe(len(speech) / RATE_HZ, addressed, search_far=is_last)

        (first, likeliest), *others = whisper.languages(states, self._vocabularies).items()
        transcript = transcribe(first)
        for language, probability in others:
            if probability > SECOND_LANGUAGE_ODDS * likeliest and not transcript.sure:
                # Told the wrong language, Whisper translates or invents, so only a sure reading counts.
                transcript = other if (other := transcribe(language)).sure and other.text else transcript
        return transcript


def _reconciled(first: Transcript, second: Transcript) -> Transcript:
    """Two models that hear one command with no doubt are sure. If they hear different ones, the robot asks."""
    if second.acts and negations_in(first.text) > negations_in(second.text):
        return replace(second, doubt="negation", sure=False)
    if not (first.turn and second.turn and first.acts and second.acts) or first.doubt or second.sure:
        return second
    if first.turn.intents == second.turn.intents:
        return replace(second, sure=not second.doubt)
    return replace(second, doubt=second.doubt or doubt_between(second.turn, first.turn) or "words")
