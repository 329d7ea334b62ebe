"""A sentence's chart in which any words may be passed over, at a cost that says how much they are likely to matter."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from car1_llm.language.lattice import Lattice, edges_past
from car1_llm.language.patterns import Chart, Ends, keep_cheaper
from car1_llm.language.tokens import PAUSE, is_han

PASSED, STAND_IN = "passed", "<stand_in>"  # a capture, whose value is a range of tokens; and a symbol
MAX_RUN_WORDS = 12
RUN_COST = 3  # so that one run of words is passed over, rather than a word here and a word there
WORD_COST = 2
ASIDE_WORD_COST = 1  # in a whole phrase, which is better passed over than picked at
LATER_COST = 0.01  # of two rival words the later is meant
LATER_AMOUNT_COST = 2  # "one foot, uh, two feet"
PAUSE_COST = 3  # inside a run
COSTS = {"<place>": 3, "<object>": 3, "<numeral>": 4, "<color>": 1, "<routine>": 3}  # on top of a word's
NAMES = frozenset(("<place>", "<object>"))
DIRECTION_COST = 3
VERB_COST = 1
SPLIT_PHRASE_COST = 6
STAND_IN_COST = 6
DESCRIPTION_COST, DESCRIPTION_WORD_COST = 5, 0.3
SLIP_COST = 4.5  # and 1 for each wrong letter: "kitchn"
MIN_SLIP_LETTERS = 4
HAN_WORDS = 0.6  # the share of a word that a Chinese character is


def words_in(lattice: Lattice, run: Iterable[int]) -> float:
    return sum(HAN_WORDS if is_han(lattice.texts[index]) else lattice.texts[index] != PAUSE for index in run)


def loose_chart(lattice: Lattice, with_descriptions: bool) -> Chart:
    """`with_descriptions`, a name that is not known may be a whole phrase: "the room where I cook"."""

    def spans(kind: str, start: int) -> Ends:
        return (
            _descriptions(lattice, start) if with_descriptions and kind == "unknown" else lattice.messages(kind, start)
        )

    runs = _Runs(lattice)
    onward = [dict(passes) for passes in lattice.passes]
    for start in range(lattice.size):
        for end, cost in runs.beginning(start):
            for after, (more_cost, more) in lattice.passes[end].items():
                keep_cheaper(onward[start], after, cost + more_cost, ((PASSED, range(start, end)), *more))
    words = [_with_guesses(lattice, start, runs.may_stand_in(start)) for start in range(lattice.size)]
    words.append(lattice.plain.edges[-1])
    edges = []
    for start in range(lattice.size + 1):
        passes = dict(onward[start])
        for middle, (cost, captures) in lattice.passes[start].items():
            for end, (more_cost, more) in onward[middle].items():
                keep_cheaper(passes, end, cost + more_cost, captures + more)
        edges.append(edges_past(passes, words))
    return Chart(edges, spans).looking_ahead()


def _descriptions(lattice: Lattice, start: int) -> Ends:
    ends: Ends = {}
    cost = float(DESCRIPTION_COST)
    if start in lattice.starts("role_word") or start in lattice.starts("not_description"):
        return ends
    for end in range(start + 1, lattice.size + 1):
        words = words_in(lattice, range(start, end))
        if end - 1 in lattice.starts("clause_joint") or words > MAX_RUN_WORDS + 4:
            break
        cost += 2 * DESCRIPTION_COST if end - 1 in lattice.starts("new_phrase") else 0
        marked = range(start, end) if is_han(lattice.texts[start]) else (start - 1, start)
        if not lattice.starts("definite").isdisjoint(marked):  # "give me a joke" describes nothing in the home
            ends[end] = (cost + DESCRIPTION_WORD_COST * words, (("unknown", lattice.quote(start, end)),))
    return ends


def _with_guesses(lattice: Lattice, start: int, may_stand_in: bool) -> dict[str, Ends]:
    """A word's edges, and those of the words that it may be a slip for."""
    edges = {symbol: dict(ends) for symbol, ends in lattice.plain.edges[start].items()}
    passed = (PASSED, range(start, start + 1))
    if may_stand_in:
        edges[STAND_IN] = {start + 1: (STAND_IN_COST, (passed,))}
    word = lattice.texts[start]
    if len(word) >= MIN_SLIP_LETTERS and word.isalpha() and lattice.is_unknown(start):
        most = 1 + (len(word) >= 2 * MIN_SLIP_LETTERS)
        words = chain(lattice.lexicon.words, lattice.grammar.known_words if len(word) > MIN_SLIP_LETTERS else ())
        alike = [one for one in words if one[0] == word[0]]  # or "sink" would be "pink"
        for meant, slips, _ in process.extract(word, alike, scorer=OSA.distance, score_cutoff=most):
            for symbol, length, cost, captures in lattice.readings([meant, *lattice.texts[start + 1 :]]):
                cost += SLIP_COST + slips
                keep_cheaper(edges.setdefault(symbol, {}), start + length, cost, (passed, *captures))
    return edges


class _Runs:
    """The runs of words that may be passed over."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self._edges = lattice, lattice.plain.edges
        self._roles, self._phrase_edges = lattice.starts("role_word"), lattice.starts("phrase_edge") | {lattice.size}
        self._verbs, self._directions = lattice.starts("cue"), lattice.starts("direction")
        self._joints = lattice.starts("clause_joint") | {lattice.size}
        self._articles, self._ofs = lattice.starts("article"), lattice.starts("of")
        self._no_stand_ins = lattice.starts("not_stand_in")
        self._words_before = [0.0, *accumulate(words_in(lattice, [index]) for index in range(lattice.size))]
        self._cost_before = [0.0, *accumulate(map(self._cost, range(lattice.size)))]
        self._names = {index for index, edges in enumerate(self._edges) if not NAMES.isdisjoint(edges)}
        self._name_ends = {end for edges in self._edges for name in NAMES for end in edges.get(name, ())}
        self._uncut = set(self._inside_amounts())

    def beginning(self, start: int) -> Iterator[tuple[int, float]]:
        """The end and cost of each."""
        texts = self._lattice.texts
        for end in range(start + 1, self._lattice.size + 1) if self._may_begin(start) else ():
            words = self._words_before[end] - self._words_before[start]
            if words > MAX_RUN_WORDS:
                return
            ends_phrase = texts[end : end + 1] in ([], [PAUSE])
            if self._may_end(range(start, end)) and (ends_phrase or PAUSE not in texts[start:end]):
                is_aside = ends_phrase and texts[start - 1 : start] in ([], [PAUSE])
                cost = RUN_COST + self._cost_before[end] - self._cost_before[start] + self._split_cost(start, end)
                cost += LATER_COST * start
                yield end, cost - (WORD_COST - ASIDE_WORD_COST) * words * is_aside

    def may_stand_in(self, position: int) -> bool:
        is_used = position in self._no_stand_ins or position in self._verbs
        return not is_used and COSTS.keys().isdisjoint(self._edges[position])

    def _may_begin(self, start: int) -> bool:
        texts = self._lattice.texts
        if start in self._uncut or texts[start] == PAUSE or self._is_negated(start):
            return False
        if start in self._ofs:  # "the shelf of the desk", but not "in front of the poster"
            return start in self._name_ends
        # A Chinese word ends in what it is, so 盒装… is no box.
        is_part = start and is_han(texts[start - 1]) and start in self._edges[start - 1].get("<object>", ())
        return not is_part or start in self._phrase_edges

    def _is_negated(self, position: int) -> bool:
        """What a "don't" is about is passed over only together with it."""
        joint = max((joint for joint in self._joints if joint <= position), default=0)
        return not self._lattice.starts("not").isdisjoint(range(joint, position))

    def _may_end(self, run: range) -> bool:
        """Not between a word and what it governs: "under | the bed", "grasp the spoon | on the table"."""
        leaves_its_noun = run[-1] in self._articles and run.stop not in self._phrase_edges and len(run) > 1
        if run.stop in self._uncut or self._lattice.texts[run[-1]] == PAUSE or leaves_its_noun:
            return False
        if not self._lattice.starts("subordinator").isdisjoint(run):
            return run.stop in self._joints or (run.stop in self._verbs and run.start - 1 in (-1, *self._joints))
        if run.start in self._verbs and len(run) > 1 and not is_han(self._lattice.texts[run.start]):
            return run.stop in self._joints or run.stop in self._verbs
        return run.stop in self._phrase_edges or self._roles.isdisjoint(run)

    def _split_cost(self, start: int, end: int) -> float:
        if end in self._phrase_edges:  # of two names side by side the last is meant: "the desk shelf"
            return start in self._names and end - start == 1
        loses_verb = start - 1 in self._joints and end in self._articles  # ", close | the door"
        loses_head = not self._names.isdisjoint(range(start, end - 1))  # "the shelf of | the desk"
        return SPLIT_PHRASE_COST * (loses_head + 2 * loses_verb)

    def _cost(self, position: int) -> float:
        if self._lattice.texts[position] == PAUSE:
            return PAUSE_COST
        extras = [COSTS.get(symbol, 0) for symbol in self._edges[position]]
        extras += [DIRECTION_COST * (position in self._directions), VERB_COST * (position in self._verbs)]
        measures = self._lattice.starts("measure") - self._directions
        is_later = position in measures and position > min(measures)
        return WORD_COST * words_in(self._lattice, [position]) + max(extras) + LATER_AMOUNT_COST * is_later

    def _inside_amounts(self) -> Iterator[int]:
        for start, edges in enumerate(self._edges[:-1]):
            yield from range(start + 1, max(edges.get("<numeral>", ()), default=0))
        for start, end, _ in self._lattice.find("measure"):
            yield from range(start + 1, end)
