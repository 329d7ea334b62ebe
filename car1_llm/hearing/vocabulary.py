"""What can be said to this robot, in the two forms that recognition uses: a prompt, and respellings by sound."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache
from itertools import islice

from rapidfuzz import fuzz

from car1_common.catalog import Catalog
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.sounds import (
    Neighbour,
    Neighbourhood,
    Reach,
    Words,
    blurred_words,
    retuned,
    sound_of,
    toned_sound_of,
    word_count,
    words_of,
)
from car1_llm.hearing.words import hearing_words
from car1_llm.language.packs import languages_of, packs

MAX_PROMPT_NAMES = 28  # each token of the prompt costs time in every sentence
MAX_RESPELT_WORDS = 40
MOST_ALTERNATIVES = 16  # for one word; the search slows with each
CRY_LIKENESS = 70  # of 100
# In the grammar's units, where passing over a filler costs 2.
COST_OF_CHANGE = 0.3
COST_OF_DISTANCE = 1.5
COST_OF_RARITY = 2.0


class Vocabulary:
    def __init__(self, dialogue: Dialogue, catalog: Catalog, language: str) -> None:
        self._dialogue = dialogue
        self._fillers: dict[Words, bool] = {}
        self.language = language
        self.book = book = hearing_words()[language]
        self._words, self._names = dialogue.vocabulary(language), _spoken(dialogue.names, language)
        self._neighbourhood = Neighbourhood(book, self._words, self._names)
        self._cries = {cry: "".join(blurred_words(cry, language)) for cry in book.cries}
        examples = [text for skill in catalog.skills.values() for text in skill.examples.get(language, ())]
        self._uses = Counter(words_of(" ".join([book.prompt, *examples, *packs()[language].digits])))
        objects = [dialogue.wording.object(kind, "", language) for kind in catalog.objects]
        self._object_names = _spoken([name for kind in catalog.objects.values() for name in kind.names], language)
        places = [dialogue.wording.place(key, language) for key in dialogue.places if key != "user"]
        # What the user added comes last, so it is the last to be left out.
        chosen = _spoken([*objects, *places, *dialogue.taught.routines], language)[-MAX_PROMPT_NAMES:]
        self.prompt = book.prompt.format(names=book.name_separator.join(chosen))

    def warm(self) -> None:
        """Loads the dictionaries, which takes longer than hearing a sentence."""
        self.tone_twins(self.prompt)

    def respellings(self, text: str, reach: Reach, tries: int = 1) -> Iterator[str]:
        """Sentences of the grammar that sound like `text`: the nearest, then the nearest without each change."""
        heard = words_of(text)
        if not 0 < len(heard) <= MAX_RESPELT_WORDS:
            return
        near = {start: self._likeliest(found) for start, found in self._neighbourhood.near(heard, reach).items()}
        waiting: deque[frozenset[tuple[int, str]]] = deque([frozenset()])
        while waiting and tries:
            barred, tries = waiting.popleft(), tries - 1
            alternatives = {
                start: [(words, cost) for words, cost in costed if barred.isdisjoint(enumerate(words, start))]
                for start, costed in near.items()
            }
            if respelt := self._dialogue.respell(text, alternatives):
                yield respelt
                changes = [change for change in enumerate(words_of(respelt)) if change not in enumerate(heard)]
                waiting += [barred | {change} for change in changes]

    def invents_object(self, heard: str, respelt: str) -> bool:
        """Homes are full of things that the robot does not know, and many sound much like one that it does."""
        return any(name in respelt and sound_of(name) not in sound_of(heard) for name in self._object_names)

    def tone_twins(self, text: str) -> list[str]:
        """The text with an object's name replaced by each dictionary word that differs from it only in tone."""
        return [text.replace(name, twin) for name in self._object_names if name in text for twin in _twins(name)]

    def cries_like(self, text: str) -> list[str]:
        """The cries for help that all of `text` sounds like."""
        heard = "".join(blurred_words(text, self.language))
        return [cry for cry, sound in self._cries.items() if fuzz.ratio(heard, sound) >= CRY_LIKENESS]

    def renames_a_word(self, heard: str, respelt: str) -> bool:
        """Whether a name took the place of a dictionary word that sounds otherwise, if only in its tone.

        That word may be the real name of something that the robot does not know.
        """
        starts = {word_count(respelt[: respelt.index(name)]) for name in self._names if name in respelt}
        return any(
            word.lower() not in self._words
            and word_count(heard[:start]) in starts
            and toned_sound_of(word) not in toned_sound_of(respelt)
            for word, start in (_dictionary_words(heard) if starts and heard != respelt else ())
        )

    def _likeliest(self, neighbours: list[Neighbour]) -> list[tuple[Words, float]]:
        costed = sorted((self._cost(words, distance), words, distance) for words, distance in neighbours)
        usable = ((words, cost) for cost, words, distance in costed if not (distance and self._is_filler(words)))
        return list(islice(usable, MOST_ALTERNATIVES))

    def _cost(self, words: Words, distance: float) -> float:
        """The grammar reads some odd sentences, so names and the words of the skills' examples come first."""
        rarity = 0 if len(words) > 1 or words[0] in self._names else 1 / (1 + self._uses[words[0]])
        return COST_OF_CHANGE + COST_OF_DISTANCE * distance + COST_OF_RARITY * rarity

    def _is_filler(self, words: Words) -> bool:
        """Any sentence would become a command if its other words could be taken for hesitations."""
        if words not in self._fillers:
            turn = self._dialogue.peek(" ".join(words))
            self._fillers[words] = turn.unfinished and not turn.reply
        return self._fillers[words]


def _dictionary_words(text: str) -> list[tuple[str, int]]:
    """Those of two letters or more, each with where it starts."""
    import rjieba  # its dictionary takes 30 MB

    return [(word, start) for word, start, _ in rjieba.tokenize(text, hmm=False) if len(word) > 1 and word.isalpha()]


@cache
def _twins(name: str) -> list[str]:
    return [word for word in retuned(name) if _dictionary_words(word) == [(word, 0)]]


def _spoken(names: list[str], language: str) -> list[str]:
    return [name.replace("_", " ") for name in names if languages_of(name)[:1] == (language,)]
