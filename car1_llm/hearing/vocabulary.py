"""What can be said to this robot, in the two forms that recognition uses: a prompt, and respellings by sound."""

from collections import deque
from collections.abc import Iterator

from car1_common.catalog import Catalog
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.phrasebook import phrasebooks
from car1_llm.hearing.sounds import Neighbourhood, Reach, Words, words_of
from car1_llm.language.packs import languages_of

MAX_PROMPT_NAMES = 28  # each token of the prompt costs time in every sentence
MAX_RESPELT_WORDS = 40
# In the grammar's units, where passing over a filler costs 2.
COST_OF_CHANGE = 0.7
COST_OF_DISTANCE = 3.0


class Vocabulary:
    def __init__(self, dialogue: Dialogue, catalog: Catalog, language: str) -> None:
        self._dialogue = dialogue
        self._fillers: dict[Words, bool] = {}
        book = phrasebooks()[language]
        self._neighbourhood = Neighbourhood(book, dialogue.vocabulary(language), _spoken(dialogue.names, language))
        objects = [dialogue.wording.object(kind, "", language) for kind in catalog.objects]
        places = [dialogue.wording.place(key, language) for key in dialogue.places if key != "user"]
        # What the user added comes last, so it is the last to be left out.
        chosen = _spoken([*objects, *places, *dialogue.taught.routines], language)[-MAX_PROMPT_NAMES:]
        self.prompt = book.prompt.format(names=book.name_separator.join(chosen))

    def respellings(self, text: str, reach: Reach, tries: int = 1) -> Iterator[str]:
        """Sentences of the grammar that sound like `text`: the nearest, then the nearest without each change."""
        heard = words_of(text)
        if not 0 < len(heard) <= MAX_RESPELT_WORDS:
            return
        near = self._neighbourhood.near(heard, reach)
        waiting: deque[frozenset[tuple[int, str]]] = deque([frozenset()])
        while waiting and tries:
            barred, tries = waiting.popleft(), tries - 1
            alternatives = {
                start: [
                    (words, COST_OF_CHANGE + COST_OF_DISTANCE * distance)
                    for words, distance in neighbours
                    if barred.isdisjoint(enumerate(words, start)) and not (distance and self._is_filler(words))
                ]
                for start, neighbours in near.items()
            }
            if respelt := self._dialogue.respell(text, alternatives):
                yield respelt
                changes = [change for change in enumerate(words_of(respelt)) if change not in enumerate(heard)]
                waiting += [barred | {change} for change in changes]

    def _is_filler(self, words: Words) -> bool:
        """Any sentence would become a command if its other words could be taken for hesitations."""
        if words not in self._fillers:
            turn = self._dialogue.peek(" ".join(words))
            self._fillers[words] = turn.unfinished and not turn.reply
        return self._fillers[words]


def _spoken(names: list[str], language: str) -> list[str]:
    return [name.replace("_", " ") for name in names if languages_of(name)[:1] == (language,)]
