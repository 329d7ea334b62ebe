"""The dialogue, as the rest of car1 sees it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from car1_common.catalog import Catalog
from car1_common.flat import Room
from car1_common.geometry import Pose
from car1_common.places import Place
from car1_llm.dialogue import proposals
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.exchange import Exchange
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.dialogue.sentences import Sentence
from car1_llm.dialogue.situation import Situation
from car1_llm.dialogue.taught import Taught
from car1_llm.dialogue.wording import Wording
from car1_llm.language.clues import says_stop
from car1_llm.language.lattice import Alternatives
from car1_llm.language.packs import languages_of, packs
from car1_llm.language.patterns import TooAmbiguous
from car1_llm.language.reader import MAX_TEXT_CHARS, Reader
from car1_llm.language.tokens import normalise
from car1_llm.turns import Turn, World

STOP_SEARCH_CHARS = 24  # at each end of a text that is too long to read


class Dialogue:
    """A `world` of None judges language alone: no preconditions, and only slots that were said or are defaults."""

    def __init__(self, catalog: Catalog, store: Path | None) -> None:
        self._catalog = catalog
        self._knowledge = Knowledge(catalog, store)
        self._reader = Reader(catalog)
        self._context = Context()
        self.wording = Wording(catalog, lambda: self.places)

    def hear(
        self, text: str, world: World | None = None, *, speaker: str = "", doubt: str = "", continuation: bool = False
    ) -> Turn:
        """`doubt` says that recognition was unsure of a word; `continuation`, that this followed the last at once."""
        return self._understand(self._exchange(text, world, self._context, speaker), doubt, continuation)

    def peek(self, text: str, *, speaker: str = "", doubt: str = "") -> Turn:
        """As `hear` in a fresh dialogue, changing nothing."""
        return self._understand(self._exchange(text, None, Context(), speaker, keeps=False), doubt, False)

    def judge(self, text: str, proposed: object, world: World | None) -> Turn:
        """A model's JSON intents for a sentence."""
        exchange = self._exchange(text, world, self._context)
        return proposals.judge(exchange, self._reader.read(text[:MAX_TEXT_CHARS], self._knowledge.lexicon), proposed)

    def accept(self, proposed: object, world: World | None) -> Turn:
        """A client's JSON intents. There is no sentence to check them against."""
        self.drop_question()
        return proposals.accept(self._exchange("", world, self._context), proposed)

    def respell(self, text: str, alternatives: Alternatives) -> str | None:
        """The text with the cheapest of the alternatives that make all of it readable, if any do."""
        with suppress(TooAmbiguous):
            return self._reader.respell(text[:MAX_TEXT_CHARS], self._knowledge.lexicon, alternatives)
        return None

    def lapse(self) -> None:
        """For after a long silence: a late "yes" or correction must not take up what was said long before."""
        self._context.pending, self._context.plan = None, ()

    def drop_question(self) -> None:
        self._context.pending = None

    def hear_voice(self, speaker: str) -> None:
        """A voice that is not the one enrolled under a name does not go by that name."""
        if self._context.name == self._context.enrolled != speaker:
            self._context.name = ""

    def clear(self) -> None:
        self._context = Context()

    def warm(self) -> None:
        """Does now the loading that would otherwise delay a first sentence, and finds any faulty phrasing."""
        examples = [
            text for skill in self._reader.skills.values() for texts in skill.examples.values() for text in texts
        ]
        for text in [*examples, " ".join(examples[:4]), *self.names[:1]]:
            self.peek(text)
        for languages in (*((code,) for code in packs()), languages_of(" ".join(examples))):
            self._reader.grammar(languages).rule("sentence")

    def reload(self) -> None:
        """Takes up what another process has taught or forgotten."""
        self._knowledge.reload()

    @property
    def places(self) -> Mapping[str, Place]:
        return self._knowledge.places

    @property
    def rooms(self) -> Mapping[str, Room]:
        return self._catalog.flat.rooms if self._catalog.flat else {}

    @property
    def names(self) -> list[str]:
        """Every name of a place, object, colour, routine or person, in any language."""
        return self._knowledge.lexicon.names

    @property
    def taught(self) -> Taught:
        return self._knowledge.store.taught

    @property
    def store_problem(self) -> str:
        """Why the file of taught things cannot be read; empty if it can."""
        return self._knowledge.store.problem

    def teach_place(self, name: str, pose: Pose) -> None:
        self._knowledge.teach_place(name, pose)

    def forget(self, name: str) -> bool:
        return self._knowledge.forget(name)

    def vocabulary(self, language: str) -> set[str]:
        """The words and names that can be said in a language."""
        pack = packs()[language]
        names = {name.replace("_", " ").lower() for name in self.names if language in languages_of(name)}
        return self._reader.grammar((language,)).words() | names | {*pack.digits, *pack.numerals, *pack.numeral_joints}

    def _exchange(
        self, text: str, world: World | None, context: Context, speaker: str = "", keeps: bool = True
    ) -> Exchange:
        context.language = next(iter(languages_of(normalise(text[:MAX_TEXT_CHARS]))), context.language)
        situation = Situation(self._catalog, self._knowledge.lexicon, self.wording, context.language, world)
        return Exchange(text, situation, context, self._knowledge, self._reader, speaker, keeps)

    def _understand(self, exchange: Exchange, doubt: str, continuation: bool) -> Turn:
        text = exchange.blank.text
        if len(text) <= MAX_TEXT_CHARS:
            with suppress(TooAmbiguous):
                return Sentence(exchange, doubt, continuation).understand(text)
        refusal = exchange.ask(exchange.situation.say("too_long", limit=MAX_TEXT_CHARS))
        ends = (text[:STOP_SEARCH_CHARS], text[-STOP_SEARCH_CHARS:])
        is_stop = any(says_stop(self._reader.lattice(end, self._knowledge.lexicon)) for end in ends)
        return replace(exchange.stop(refusal.reply) if is_stop else refusal, text=text[:MAX_TEXT_CHARS])
