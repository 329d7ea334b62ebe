"""Phrasings, written in hassil's template notation, compiled to patterns.

hassil reads the notation. Its matcher is not used: it takes one intent a sentence, and no stutter or repair.
"""

from collections.abc import Mapping
from functools import cache
from itertools import permutations

import hassil

from car1_common.errors import EntryError
from car1_common.skills import Skill, Slot
from car1_common.skills_file import shipped_skills
from car1_llm.language.flags import flag_named
from car1_llm.language.grammar import Grammar
from car1_llm.language.own_words import READING_RULES, amount, named, reading_tests
from car1_llm.language.packs import rule_texts, shipped_phrasings
from car1_llm.language.patterns import (
    END,
    Capture,
    Constant,
    FreeText,
    Pattern,
    Position,
    Repeat,
    Series,
    Symbol,
    any_of,
)
from car1_llm.language.tokens import normalise, tokenize

NAME_KINDS = ("place", "room", "furniture", "resident", "object", "color", "tag", "routine", "person")
FREE_TEXT_KINDS = ("words", "message", "reminder", "question", "name", "proper_name", "aside", "unknown")
TYPE_RULES = {"place": "places", "object": "things", "color": "color", "text": "words"}
MAX_PERMUTED = 4
OWN_PHRASING_COST = -0.9  # a user's phrasing beats a shipped one for the same words, and makes no clause free


@cache
def _expression(template: str) -> hassil.Expression:
    for opening, closing in ("()", "[]", "{}", "<>"):
        if template.count(opening) - template.count("\\" + opening) != (
            template.count(closing) - template.count("\\" + closing)
        ):
            raise ValueError(f"{opening} and {closing} do not pair up")
    return hassil.parse_sentence(template).expression


@cache
def _words(text: str) -> tuple[Pattern, ...]:
    if text.strip() == "-":  # in a sentence, only a digit after it tells it from a dash
        return (Symbol("-"),)
    return tuple(Symbol(token.text) for token in tokenize(normalise(text)))


class Compiler:
    def __init__(self, languages: tuple[str, ...], skills: Mapping[str, Skill]) -> None:
        self.languages = languages
        self._skills = skills
        self._known: set[str] = set()
        self._rules: dict[str, Pattern] = {
            "end": Symbol(END),
            "numeral": Symbol("<numeral>"),
            "digit": Symbol("<digit>"),  # 1 to 9
            "hour": Symbol("<hour>"),  # a numeral that 点 follows, and so may not be a decimal
            "tens": Symbol("<tens>"),  # 10 or more
            "stand_in": Symbol("<stand_in>"),
            "request_start": Position("request_start"),
            **{f"{kind}_name": Symbol(f"<{kind}>") for kind in NAME_KINDS},
            **{kind: FreeText(kind) for kind in FREE_TEXT_KINDS},
        }

    def grammar(self) -> Grammar:
        for name in ("filler", "repair", "dangling", "sentence"):
            self.rule(name)
        known = frozenset(self._known)
        for name in ("reading_test", *(name for code in ("", *self.languages) for name in rule_texts(code))):
            if not name.startswith(READING_RULES):  # each reading has its own
                self.rule(name)
        return Grammar(self.languages, self._rules, known, self._phrases())

    def texts(self, name: str) -> list[str]:
        return [rule_texts(code)[name] for code in ("", *self.languages) if name in rule_texts(code)]

    def rule(self, name: str) -> Pattern:
        if name not in self._rules:
            if name == "skill":
                options = [self._phrasings(skill) for skill in self._skills]
            elif name == "reading_test":
                options = list(reading_tests(self, self._skills))
            elif texts := self.texts(name):
                options = [self._compile(_expression(text), {}) for text in texts]
            else:
                raise ValueError(f"there is no slot or rule '{name}'")
            self._rules[name] = any_of(options)
        return self._rules[name]

    def _words(self, text: str) -> tuple[Pattern, ...]:
        self._known.update(*(word.first for word in _words(text)))
        return _words(text)

    def literal(self, text: str) -> Pattern:
        return Series(self._words(text))

    def compiled(self, template: str, slots: Mapping[str, Slot], rules: Mapping[str, Pattern]) -> Pattern:
        """A template that may also refer to these rules."""
        self._rules.update(rules)
        return self._compile(_expression(template), slots)

    def _templates(self, name: str, language: str) -> tuple[str, ...]:
        """A skill's own `say` replaces the phrasings that its language ships."""
        return self._skills[name].say.get(language, shipped_phrasings(language).get(name, ()))

    def _phrasings(self, name: str) -> Pattern:
        skill, options = self._skills[name], []
        for language in self.languages:
            for template in self._templates(name, language):
                try:
                    options.append(self._compile(_expression(template), skill.slots))
                    if options[-1].optional:
                        raise ValueError("it needs a word that is not optional")
                except (ValueError, hassil.errors.HassilError, hassil.parser.ParseError) as error:
                    raise EntryError(("skills", name, "say", language), f"cannot read {template!r}: {error}") from None
        cost = OWN_PHRASING_COST if name not in shipped_skills() else 0
        return Series([Constant((("skill", name),), cost), any_of(options)])

    def _compile(self, expression: hassil.Expression, slots: Mapping[str, Slot]) -> Pattern:
        if isinstance(expression, hassil.TextChunk):
            words = self._words(expression.text)
            return words[0] if len(words) == 1 else Series(words)
        if isinstance(expression, hassil.RuleReference):
            name = expression.rule_name
            return Repeat(self.rule(name[:-1])) if name.endswith("*") else self.rule(name)
        if isinstance(expression, hassil.ListReference):
            return self._capture(expression.list_name, expression.slot_name, slots)
        assert isinstance(expression, hassil.Group)
        if isinstance(expression, hassil.Sequence):
            parts: list[Pattern] = []
            for item in expression.items:
                if isinstance(item, hassil.TextChunk):
                    parts += self._words(item.text)
                else:
                    parts.append(self._compile(item, slots))
            return parts[0] if len(parts) == 1 else Series(parts)
        items = [self._compile(item, slots) for item in expression.items]
        if isinstance(expression, hassil.Alternative):
            return any_of(items)
        if len(items) > MAX_PERMUTED:
            raise ValueError(f"at most {MAX_PERMUTED} parts can come in any order")
        return any_of(Series(order) for order in permutations(items))

    def _capture(self, rule: str, name: str, slots: Mapping[str, Slot]) -> Pattern:
        """`{+flag}`, `{name=value}`, `{slot}` or `{rule:name}`."""
        if rule.startswith("+"):
            return Constant((("flag", flag_named(rule[1:])),))
        if "=" in rule:
            name, value = rule.split("=", 1)
            return Constant((), float(value)) if name == "cost" else Constant(((name, value),))
        if rule in slots and rule == name:
            if slots[name].type == "choice":
                return any_of(self._choice(name, slots[name], choice) for choice in slots[name].choices)
            if slots[name].type == "number":
                return amount(self, name, slots[name])
            rule = TYPE_RULES[slots[name].type]
        return Capture(name, rule, self.rule(rule))

    def _choice(self, name: str, slot: Slot, choice: str) -> Pattern:
        return Series([named(self, choice, slot.words.get(choice, ())), Constant(((name, choice),))])

    def _phrases(self) -> frozenset[str]:
        templates = [text for code in self.languages for text in rule_texts(code).values()]
        templates += [text for name in self._skills for code in self.languages for text in self._templates(name, code)]
        waiting = [_expression(template) for template in templates]
        words = {name for skill in self._skills.values() for names in skill.words.values() for name in names}
        while waiting:
            expression = waiting.pop()
            if isinstance(expression, hassil.Group):
                waiting += expression.items
            elif isinstance(expression, hassil.TextChunk) and any(map(str.isalpha, expression.text)):
                words.add(expression.text.strip(" ,"))
        return frozenset(words)
