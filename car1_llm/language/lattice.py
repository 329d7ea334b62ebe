"""Every way to read a sentence's tokens: as words, names or numerals, and past fillers, stutters and false starts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from car1_llm.language.flags import Flag
from car1_llm.language.grammar import Grammar
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.numerals import numeral_beginning
from car1_llm.language.packs import packs, without_possessive
from car1_llm.language.patterns import ANY, END, Captures, Chart, Ends, keep_cheaper
from car1_llm.language.tokens import PAUSE, is_digits, normalise, tokenize

# A reading that uses a word beats one that passes over it, and a plain one beats one that assumes a slip.
PAUSE_COST = 1.5
FILLER_COST = 2
STUTTER_COST = 5
FALSE_START_COST = 8
FREE_TEXT_COST = 6
DIGIT_WORD_COST = 1
NAME_TOKEN_COST = -0.01  # of two names the longer wins, so "my desk" beats "desk"
MAX_NAME_TOKENS = 80
MAX_PASSED_TOKENS = 24
MAX_REPEATED_TOKENS = 8
MAX_FREE_TOKENS = {"words": 24, "message": 60, "name": 8, "proper_name": 3, "aside": 10, "unknown": 6}
MESSAGE_KINDS = ("message", "reminder", "question")
_MARKED_DECIMAL = re.compile(r"(?:([0-9]+)[,。]|(?<![0-9])。)([0-9]{1,2})(?![0-9.])")
_QUOTED = re.compile(r'["“「][^"”」]+["”」]')
CONTENT = frozenset(("<place>", "<object>", "<color>", "<numeral>", "<routine>"))

# By position: other tokens that may have been meant there (one word, or a whole name), each with its cost.
Alternatives = Mapping[int, Sequence[tuple[Sequence[str], float]]]


@lru_cache(maxsize=4096)
def _stems(word: str, language: str) -> list[tuple[Flag, str]]:
    """(form, stem) for each word that `word` may be an inflection of."""
    return [
        (form, re.sub(pattern, stem, word))
        for form, endings in packs()[language].forms.items()
        for pattern, stems in endings.items()
        if re.search(pattern, word)
        for stem in stems
    ]


def _is_proper_name(words: str) -> bool:
    return any(re.fullmatch(pack.proper_name, words) for pack in packs().values())


def edges_past(passes: Ends, words: Sequence[Mapping[str, Ends]]) -> dict[str, Ends]:
    """The edges of `words` that begin at the end of any of `passes`."""
    edges: dict[str, Ends] = {}
    for start, (cost, captures) in passes.items():
        for symbol, ends in words[start].items():
            merged = edges.setdefault(symbol, {})
            for end, (more_cost, more) in ends.items():
                keep_cheaper(merged, end, cost + more_cost, captures + more)
    return edges


class Lattice:
    def __init__(self, text: str, grammar: Grammar, lexicon: Lexicon, alternatives: Alternatives | None = None) -> None:
        self.grammar = grammar
        self.text = normalise(text)
        self.tokens = tokenize(self.text)
        self.texts = [token.text for token in self.tokens]
        self.size = len(self.texts)
        self.lexicon = lexicon
        self._not_in_names = frozenset().union(*(packs()[code].not_in_names for code in grammar.languages))
        self._stuck: list[int] = []
        self._starts: dict[str, frozenset[int]] = {}
        edges = [self._edges(start, (alternatives or {}).get(start, ())) for start in range(self.size)]
        self.plain = Chart([*edges, {END: {self.size: (0, ())}}], lambda kind, start: {})
        self.passes = self._find_passes()
        self.chart = Chart([edges_past(passes, self.plain.edges) for passes in self.passes], self._spans)

    def read(self, rule: str, start: int = 0) -> Ends:
        return self.grammar.rule(rule).match(self.chart, start)

    def whole(self) -> Captures:
        """The cheapest reading of all of it as a sentence; empty if there is none."""
        return self.grammar.rule("sentence").match(self.chart.looking_ahead(), 0).get(self.size, (0, ()))[1]

    def find(self, rule: str) -> Iterator[tuple[int, int, Captures]]:
        """The longest matches of a rule, from left to right, with nothing passed over."""
        start, pattern = 0, self.grammar.rule(rule)
        while start < self.size:
            ends = pattern.follow(self.plain, {start: (0, ())})
            end = max(ends, default=start)
            if end > start:
                yield start, end, ends[end][1]
            start = max(end, start + 1)

    def starts(self, rule: str) -> frozenset[int]:
        """Every position at which a rule matches, with nothing passed over."""
        if rule not in self._starts:
            pattern = self.grammar.rule(rule)
            self._starts[rule] = frozenset(at for at in range(self.size) if pattern.follow(self.plain, {at: (0, ())}))
        return self._starts[rule]

    def allow_unknown_name(self) -> None:
        """Lets a name that is not known cover the word at which reading got stuck."""
        self._stuck.append(self.chart.furthest + (self.texts[self.chart.furthest :][:1] == [PAUSE]))
        self.chart.memo.clear()

    def is_unknown(self, position: int) -> bool:
        """Whether the word there is no word of the grammar, no form of one, and no part of a name."""
        edges = self.plain.edges
        is_named = any(end > position for edge in edges[: position + 1] for one in CONTENT for end in edge.get(one, ()))
        return not is_named and self.grammar.known_words.isdisjoint(edges[position])

    def is_quoted(self, position: int) -> bool:
        """Whether the word there stands in quotation marks, with other words outside them."""
        at = self.tokens[position].start if position < self.size else -1
        quotes = (found for found in _QUOTED.finditer(self.text) if found.start() < at < found.end())
        return any(any(map(str.isalpha, self.text.replace(found[0], ""))) for found in quotes)

    def is_over(self, position: int) -> bool:
        """Whether only fillers are left."""
        return END in self.chart.edges[position]

    def quote(self, start: int, end: int) -> str:
        words = [token for token in self.tokens[start:end] if token.text != PAUSE]
        return self.text[words[0].start : words[-1].end] if words else ""

    def _edges(self, start: int, alternatives: Sequence[tuple[Sequence[str], float]]) -> dict[str, Ends]:
        edges: dict[str, Ends] = {ANY: {}}
        for symbol, length, cost, captures in self.readings(self.texts[start : start + MAX_NAME_TOKENS]):
            keep_cheaper(edges.setdefault(symbol, {}), start + length, cost, captures)
        for end, cost, captures in self._decimals(start):
            keep_cheaper(edges.setdefault("<numeral>", {}), end, cost, captures)
        for meant, doubt in alternatives:
            rest = self.texts[start + len(meant) : start + MAX_NAME_TOKENS]
            for symbol, length, cost, captures in self.readings([*meant, *rest]):
                if length >= len(meant):
                    respelled = (*captures, ("respelled", (start, meant)))
                    keep_cheaper(edges.setdefault(symbol, {}), start + length, cost + doubt, respelled)
        return edges

    def _decimals(self, start: int) -> Iterator[tuple[int, float, Captures]]:
        """A decimal point typed as a comma or as 。, as in "1,5 m". With no digit before it, it may be a full stop."""
        if found := _MARKED_DECIMAL.match(self.text, self.tokens[start].start):
            whole, fraction = found.groups()
            value = (("n", float(f"{whole or 0}.{fraction}")),)
            yield (start + 3, 0.5, value) if whole else (start + 2, -0.5, (*value, ("flag", Flag.HINT)))

    def readings(self, texts: Sequence[str]) -> Iterator[tuple[str, int, float, Captures]]:
        """The symbol, length, cost and captures of each way to read the beginning of `texts`."""
        yield texts[0], 1, 0, ()
        for length, kind, entry in self.lexicon.beginning(texts):
            captures = ((f"{kind}_name", entry.key), *([("flag", Flag.PLURAL)] if entry.plural else []))
            yield f"<{kind}>", length, NAME_TOKEN_COST * (length - 1) * (kind == "place"), captures
            if kind == "place" and entry.key not in self.lexicon.residents:
                yield "<room>" if self.lexicon.is_room(entry.key) else "<furniture>", length, 0, captures
            if kind == "place" and entry.key in self.lexicon.residents:
                yield "<resident>", length, 0, captures
        for language in self.grammar.languages:
            for form, stem in _stems(texts[0], language):
                yield stem, 1, 1, (("flag", form),)
            if word := packs()[language].digit_words.get(texts[0]):
                yield word, 1, DIGIT_WORD_COST, ()
            if numeral := numeral_beginning(texts, language):
                length, value = numeral
                yield "<numeral>", length, 0, (("n", value),)
                point = packs()[language].numeral_joints[-1]
                if hour := point in texts[:4] and numeral_beginning(texts[: texts.index(point)], language):
                    yield "<hour>", hour[0], 0, (("n", hour[1]),)
                if length == 1 and value in range(1, 10):
                    yield "<digit>", length, 0, (("n", value),)
                elif value >= 10:
                    yield "<tens>", length, 0, (("n", value),)

    def _find_passes(self) -> list[Ends]:
        """From each position, those that can be reached by passing over words that ask for nothing."""
        passes: list[Ends] = [{start: (0, ())} for start in range(self.size + 1)]
        filler = self.grammar.rule("filler")
        repair = self.grammar.rule("repair")
        repairs = [
            (start, end)
            for start, end, _ in self.find("repair")
            if repair.match(self.plain, start)[end][0] < FILLER_COST  # not a bare 不, which more often negates
        ]
        for start in reversed(range(self.size)):
            hops = filler.follow(self.plain, {start: (FILLER_COST, ())})
            if any(re.fullmatch(packs()[code].drawn_out, self.texts[start]) for code in self.grammar.languages):
                keep_cheaper(hops, start + 1, FILLER_COST, ())
            if self.texts[start] == PAUSE:
                hops[start + 1] = (PAUSE_COST, ())
            for end in self._stutters(start, passes):
                keep_cheaper(hops, end, STUTTER_COST, ())
            for end, length in self._false_starts(start, repairs, passes):
                keep_cheaper(hops, end, FALSE_START_COST + length, ())
            for middle, (cost, captures) in hops.items():
                for end, (more_cost, more) in passes[middle].items():
                    if end - start <= MAX_PASSED_TOKENS:
                        keep_cheaper(passes[start], end, cost + more_cost, captures + more)
        return passes

    def _stutters(self, start: int, passes: list[Ends]) -> Iterator[int]:
        """Where words end that are begun again at once, or a word that is broken off and then said in full."""
        word = self.texts[start]
        for end in range(start + 1, min(start + MAX_REPEATED_TOKENS + 1, self.size)):
            said = self.texts[start:end]
            is_repeated = any(self.texts[again : again + len(said)] == said for again in passes[end])
            if is_repeated or (self.texts[end] == word and self._says_nothing(start + 1, end)):
                yield end
        following = next((index for index in range(start + 1, self.size) if self.texts[index] != PAUSE), None)
        if following and not is_digits(word) and self._is_broken_off(start, following):
            yield start + 1

    def _says_nothing(self, start: int, end: int) -> bool:
        """Of the words before a fresh start: "turn to your turn right", "thirty grees thirty degrees"."""
        word, next_words = self.texts[start], self.texts[end + 1 : end + 2]
        is_scrap = end - start == 1 and any(word in whole for whole in next_words) and self.is_unknown(start)
        return is_scrap or end in self.grammar.rule("dangling").match(self.plain, start)

    def _is_broken_off(self, start: int, following: int) -> bool:
        """ "The k- kitchen"; or, with no mark, a direction or number that gives way to one: "tw ten feet"."""
        word, next_word = self.texts[start], self.texts[following]
        if self.text.startswith(("-", ".."), self.tokens[start].end) and next_word.startswith(word):
            return True
        if word in self.grammar.known_words or not word.isascii() or not self.is_unknown(start):
            return False
        begun = [pack.numerals + tuple(pack.digits) for pack in packs().values()]
        if "<numeral>" not in self.plain.edges[following]:
            begun = [tuple(self.grammar.rule("direction").first)] * ("<direction>" in self._kinds(following))
        return any(whole.startswith(word) for words in (*begun, [next_word] * (len(word) > 1)) for whole in words)

    def _false_starts(
        self, start: int, repairs: list[tuple[int, int]], passes: list[Ends]
    ) -> Iterator[tuple[int, int]]:
        """Words taken back in mid-phrase. What replaces them must begin alike and name as many kinds of thing."""
        edges = self.plain.edges
        for repair, after in repairs:
            if not start < repair <= start + MAX_REPEATED_TOKENS or PAUSE in self.texts[start : repair - 1]:
                continue
            if any(self.grammar.rule("then").match(self.plain, inside) for inside in range(start, repair)):
                continue
            taken_back = CONTENT & {symbol for edge in edges[start:repair] for symbol in edge}
            for again in passes[after]:
                said_next = {symbol for edge in edges[again : again + MAX_REPEATED_TOKENS + 2] for symbol in edge}
                if self._kinds(start) & self._kinds(again) and taken_back <= said_next:
                    yield again, repair - start

    def _kinds(self, position: int) -> set[str]:
        is_direction = self.grammar.rule("direction").match(self.plain, position)
        return self.plain.edges[position].keys() - {ANY, PAUSE} | ({"<direction>"} if is_direction else set())

    def messages(self, kind: str, start: int) -> Ends:
        """Words to be said. They end at a closing quotation mark; or else where the next phrase can begin."""
        if start >= self.size or kind not in MESSAGE_KINDS:
            return {}
        first, last = self.tokens[start].start, min(start + MAX_FREE_TOKENS["message"], self.size)
        ends = [end for end in range(start + 1, last + 1) if self.texts[end - 1] != PAUSE]
        if quoted := _QUOTED.match(self.text, len(self.text[:first].rstrip()) - 1):
            ends = [end for end in ends if self.tokens[end - 1].end < quoted.end()][-1:]
        elif self.grammar.rule("not_message").match(self.plain, start):
            return {}
        else:
            after = self.grammar.rule("after_reminder" if kind == "reminder" else "after_message")
            ends = [end for end in ends if after.match(self.plain, end)]
            if kind == "question":  # or it would swallow what is to be done about the answer
                beyond = (first for first, _, _ in self.find("not_in_question") if first > start)
                last = next(beyond, last)
                ends = [end for end in ends if end <= last]
        return {end: (FREE_TEXT_COST + 2 * (end - start), (("text", self.quote(start, end)),)) for end in ends}

    def _spans(self, kind: str, start: int) -> Ends:
        """Free text. A name has no function word; an unknown name or an aside holds nothing that a plan could use."""
        ends: Ends = {}
        start += self.texts[start : start + 1] == [PAUSE]  # an opening quotation mark
        if kind in MESSAGE_KINDS:
            return self.messages(kind, start)
        stuck = [position for position in self._stuck if start <= position < start + MAX_FREE_TOKENS[kind]]
        if kind == "unknown" and not stuck:
            return ends
        rest = self.quote(start, start + MAX_FREE_TOKENS[kind]) if kind == "name" else ""
        owned = len(tokenize(rest[: len(rest) - len(without_possessive(rest))]))  # "my" may begin a name
        for end in range(start + 1 + owned, min(start + MAX_FREE_TOKENS[kind], self.size) + 1):
            word, symbols = self.texts[end - 1], self.plain.edges[end - 1]
            if word == PAUSE or (kind in ("name", "proper_name", "unknown") and word in self._not_in_names):
                break
            if kind == "unknown" and ("<place>" in symbols or "<object>" in symbols):
                break
            if kind == "aside" and (
                not CONTENT.isdisjoint(symbols) or self.grammar.rule("not_aside").match(self.plain, end - 1)
            ):
                break
            words = self.quote(start, end)
            if (kind == "unknown" and end <= stuck[0]) or (kind == "proper_name" and not _is_proper_name(words)):
                continue
            cost = FREE_TEXT_COST * (3 if kind == "unknown" else 1) + (end - start) * (3 if kind == "unknown" else 1)
            ends[end] = (cost, ((kind.removeprefix("proper_"), words),))
        return ends
