"""The dialogue: a pure function from a sentence, its speaker's context and the world, to a response."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.places import Place
from car1_common.skills import Trait
from car1_llm.dialogue import model_plans, proposals
from car1_llm.dialogue.agenda import AgendaItem, agenda
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.descriptions import Gap, described_reading
from car1_llm.dialogue.effects import Effect, LearnOwner
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.dialogue.offers import GuessedSentence
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.sentences import Sentence
from car1_llm.dialogue.situation import Situation
from car1_llm.dialogue.taught import Schedule, Taught
from car1_llm.language.clues import says_stop
from car1_llm.language.lattice import Alternatives
from car1_llm.language.packs import languages_of, packs
from car1_llm.language.patterns import TooAmbiguous
from car1_llm.language.reader import MAX_TEXT_CHARS, Reader
from car1_llm.language.spoken_answers import answer_in
from car1_llm.language.tokens import normalise
from car1_llm.plans import leaves
from car1_llm.replies import reply
from car1_llm.turns import STOP, Intent, SpokenAnswer, Turn, World

MAX_ANSWER_CHARS = 200
WARNING_S = 3.0  # between announcing a stored plan and moving
STOP_SEARCH_CHARS = 24  # at each end of a text that is too long to read


class Response(NamedTuple):
    turn: Turn
    context: Context  # the speaker's next
    effects: tuple[Effect, ...] = ()


class Dialogue:
    """Only `commit` and `reload` change anything.

    A `world` of None judges language alone: no preconditions, and only slots that were said or are defaults.
    """

    def __init__(self, catalog: Catalog, store: Path | None) -> None:
        self.knowledge = Knowledge(catalog, store)
        self.wording = self.knowledge.wording
        self._reader = Reader(catalog)

    def respond(
        self,
        text: str,
        context: Context,
        world: World | None,
        *,
        speaker: str = "",
        doubt: str = "",
        continuation: bool = False,
    ) -> Response:
        """`doubt` says that recognition was unsure of a word; `continuation`, that this followed the last at once."""
        checker = self._checker(text, context, world, speaker)
        if len(text) <= MAX_TEXT_CHARS:
            with suppress(TooAmbiguous):
                sentence = Sentence(checker, doubt, continuation)
                response = _response(checker, sentence.understand(text))
                if sentence.unread:
                    checker = self._checker(text, context, world, speaker)
                    if turn := GuessedSentence(checker, doubt, continuation).guess(sentence.unread):
                        return _response(checker, turn)
                return response
        refusal = checker.ask(checker.situation.say("too_long", limit=MAX_TEXT_CHARS))
        ends = (text[:STOP_SEARCH_CHARS], text[-STOP_SEARCH_CHARS:])
        is_stop = any(says_stop(self._reader.lattice(end, self.knowledge.lexicon)) for end in ends)
        return _response(
            checker, replace(checker.stop(refusal.reply) if is_stop else refusal, text=text[:MAX_TEXT_CHARS])
        )

    def peek(self, text: str, *, speaker: str = "", doubt: str = "") -> Turn:
        """What a sentence means by itself: from a new speaker, with no world."""
        return self.respond(text, Context(), None, speaker=speaker, doubt=doubt).turn

    def judge(self, text: str, proposed: object, context: Context, world: World | None, doubt: str = "") -> Response:
        """A model's JSON intents for a sentence."""
        checker = self._checker(text, context, world)
        checker.situation.doubt_hearing(doubt)
        reading = self._reader.read(text[:MAX_TEXT_CHARS], self.knowledge.lexicon)
        return _response(checker, model_plans.judge(checker, reading, proposed))

    def gaps(self, text: str) -> list[Gap]:
        """The places and things that a command describes and does not name."""
        lattice = self._reader.lattice(text[:MAX_TEXT_CHARS], self.knowledge.lexicon)
        return described_reading(self._reader, lattice)[1]

    def fill(self, text: str, keys: Sequence[str], context: Context, world: World | None, doubt: str = "") -> Response:
        """The offer that comes of a key for each gap. If none does, the turn is `for_model`."""
        checker = self._checker(text, context, world)
        turn = GuessedSentence(checker, doubt, False).fill(self._reader.lattice(text, self.knowledge.lexicon), keys)
        return _response(checker, turn or replace(checker.blank, for_model=True))

    def suggest(self, proposed: object, context: Context, world: World | None) -> Response:
        """A model's JSON intents for what to do next."""
        checker = self._checker("", context, world)
        return _response(checker, proposals.suggest(checker, proposed))

    def accept(self, proposed: object, context: Context, world: World | None, text: str = "") -> Response:
        """A client's JSON intents. They are not checked against `text`, which only sets the language."""
        checker = self._checker(text, replace(context, pending=None), world)
        return _response(checker, proposals.accept(checker, proposed))

    def read_answer(self, text: str) -> SpokenAnswer:
        text = text[:MAX_ANSWER_CHARS]
        with suppress(TooAmbiguous):
            return answer_in(self._reader.lattice(text, self.knowledge.lexicon), text)
        return SpokenAnswer(text)

    def is_plain_stop(self, text: str) -> bool:
        """Whether it stops the robot even when an answer is awaited. "No" and a cry for help are then answers."""
        turn = self.peek(text)
        lattice = self._reader.lattice(text[:MAX_ANSWER_CHARS], self.knowledge.lexicon)
        return turn.stops and turn.request != "help" and (says_stop(lattice) or not lattice.read("any_answer"))

    def when_due(self, schedule: Schedule, fate: str, world: World) -> Response:
        """A stored plan, checked afresh. Nobody has just asked for it, so it is announced before anything moves."""
        checker = self._checker("", Context(schedule.language), world)
        situation, turn = checker.situation, proposals.accept(checker, schedule.do)
        plan = situation.wording.plan(turn.intents or turn.offer, turn.language)
        if fate != "runs":
            words = situation.say(f"schedule_{fate}", time=f"{schedule.due:%m-%d %H:%M}", plan=plan or turn.reply)
            return Response(replace(checker.blank, text=plan, reply=words), Context())
        if turn.kind == "clarify":
            turn = replace(turn, reply=situation.say("cannot_start_due", why=turn.reply), offer=())
        elif turn.kind == "control":
            waits = situation.skills.named(Trait.WAITS)
            moves = any(situation.skills.takes_body(leaf.name) for leaf in leaves(turn.intents))
            warning = (Intent(waits, {"duration_s": WARNING_S}),) if waits and moves else ()
            turn = replace(turn, reply=situation.say("due", plan=plan), intents=warning + turn.intents)
        return Response(replace(turn, text=plan), Context())

    def agenda(self, language: str) -> list[AgendaItem]:
        return list(agenda(self.taught, self._checker("", Context(language), None).situation))

    def commit(self, response: Response) -> Turn:
        """Make its effects. If a lesson cannot be stored, the turn says so instead."""
        turn = response.turn
        try:
            for effect in response.effects:
                self.knowledge.apply(effect)
        except Car1Error as error:
            if not (
                turn.intents and isinstance(effect, LearnOwner)
            ):  # an errand matters more than what was learnt in passing
                words = reply(turn.language, "not_saved", cause=error)
                stop = (STOP,) if turn.stops else ()
                return Turn(turn.text, "control" if stop else "clarify", words, stop, turn.language)
        return turn

    def reload(self) -> None:
        """Takes up what another process has taught or forgotten."""
        self.knowledge.reload()

    def respell(self, text: str, alternatives: Alternatives) -> str | None:
        """The text with the cheapest of the alternatives that make all of it readable, if any do."""
        with suppress(TooAmbiguous):
            return self._reader.respell(text[:MAX_TEXT_CHARS], self.knowledge.lexicon, alternatives)
        return None

    def warm(self) -> None:
        """Does now the loading that would otherwise delay a first sentence, and finds any faulty phrasing."""
        import cn2an  # noqa: F401

        skills = self._reader.skills.values()
        longest = [max((text for one in skills for text in one.examples.get(code, ())), key=len) for code in packs()]
        for text in [*longest, " ".join(longest)]:
            self.peek(text)

    @property
    def places(self) -> Mapping[str, Place]:
        return self.knowledge.home.places

    @property
    def names(self) -> list[str]:
        """Every name of a place, object, colour, routine or person, in any language."""
        return self.knowledge.lexicon.names

    @property
    def taught(self) -> Taught:
        return self.knowledge.store.taught

    def vocabulary(self, language: str) -> set[str]:
        """The words and names that can be said in a language."""
        pack = packs()[language]
        names = {name.replace("_", " ").lower() for name in self.names if language in languages_of(name)}
        phrases = self._reader.grammar((language,)).phrases
        return {*phrases, *names, *pack.digits, *pack.numerals, *pack.numeral_joints}

    def _checker(self, text: str, context: Context, world: World | None, speaker: str = "") -> PlanChecker:
        language, knowledge = (
            next(iter(languages_of(normalise(text[:MAX_TEXT_CHARS]))), context.language),
            self.knowledge,
        )
        situation = Situation(knowledge.catalog, knowledge.lexicon, self.wording, language, world)
        return PlanChecker(text, situation, replace(context, language=language), knowledge, self._reader, speaker)


def _response(checker: PlanChecker, turn: Turn) -> Response:
    situation = checker.situation
    if turn.kind == "clarify" and not turn.unfinished and situation.world and situation.world.doing:
        plan = situation.wording.plan(situation.world.doing[:1], situation.language)
        turn = replace(turn, reply=situation.joined(situation.say("still_doing", plan=plan), turn.reply))
    if turn.acts:
        checker.context.guess = (checker.phrase, turn.intents) if checker.phrase else None
    return Response(turn, checker.context, tuple(situation.effects))
