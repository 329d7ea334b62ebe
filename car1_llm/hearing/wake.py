"""Finding the wake word in a transcript, however Whisper chose to write it."""

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from car1_common.errors import ConfigError
from car1_llm.hearing.sounds import blurred_words, readings, sound_of, word_count
from car1_llm.hearing.words import hearing_words
from car1_llm.language.packs import languages_of
from car1_llm.language.tokens import PAUSE, normalise, tokenize

LETTERS_PER_SLIP = 10
RESEMBLANCE, OPENING_RESEMBLANCE = 70, 62  # of 100
MIN_LETTERS = 4


class WakeWords:
    """Matched by sound, so homophones and pinyin in Latin letters count."""

    def __init__(self, setting: str) -> None:
        chosen = [phrase for phrase in normalise(setting).split(",") if phrase.strip()]
        self._sounds: dict[str, str] = {}  # each with its blurred form
        self._phrases = chosen or [phrase for book in hearing_words().values() for phrase in book.wake_words]
        for phrase in self._phrases:
            self._sounds[sound_of(phrase)] = _blurred(phrase)
            if len(sound_of(phrase)) < MIN_LETTERS:
                raise ConfigError(f"The wake word {phrase!r} is too short to tell from other speech.")

    def resembles(self, text: str) -> bool:
        """Whether the text is near enough to be worth hearing again with a better model."""
        heard = sound_of(text)
        return any(fuzz.partial_ratio(sound, heard.ljust(len(sound))) >= RESEMBLANCE for sound in self._sounds)

    def respellings(self, text: str) -> list[str]:
        """The text with a wake word in place of its first words, for each wake word that those sound rather like."""
        words, found = [token for token in tokenize(text) if token.text != PAUSE], []
        for phrase in self._phrases:
            ends = [token.start + len(token.text) for token in words[: word_count(phrase) + 1]]
            likeness, end = max(
                ((fuzz.ratio(sound_of(text[:end]), sound_of(phrase)), end) for end in ends), default=(0, 0)
            )
            if likeness >= OPENING_RESEMBLANCE:
                found.append(phrase.strip().capitalize() + text[end:])
        return found

    def split(self, text: str) -> tuple[str, str]:
        """Normalised text up to the end of the wake word, which is empty if there is none, and the rest."""
        words = [token for token in tokenize(text) if token.text != PAUSE]
        longest = max(map(len, self._sounds))
        matches = []
        for first in range(len(words)):
            heard = ""
            for last in range(first, min(first + longest, len(words))):
                heard += readings(words[last].text)[0]
                said = text[words[first].start : words[last].start + len(words[last].text)]
                for sound, blurred in self._sounds.items():
                    slips, allowed = Levenshtein.distance(heard, sound), len(sound) // LETTERS_PER_SLIP
                    # A name said twice is misheard twice alike, so an easily confused sound counts half.
                    if slips <= allowed or (slips <= 2 * allowed and _blurred(said) == blurred):
                        matches.append((slips, -last))
        if not matches:
            return "", text
        rest = words[1 - min(matches)[1] :]
        cut = rest[0].start if rest else len(text)
        return text[:cut], text[cut:]


def _blurred(phrase: str) -> str:
    return "".join(word for code in languages_of(phrase)[:1] for word in blurred_words(phrase, code))
