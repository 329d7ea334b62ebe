"""Reading a model's answer in any of the forms that servers use. A damaged answer is never read in part."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from car1_common.skills import Skill

NAME_KEYS = ("intent", "skill", "name", "tool", "action", "function")
SLOT_KEYS = ("slots", "arguments", "parameters", "args", "params")
PLAN_KEYS = ("intents", "plan", "steps", "actions", "tool_calls", "calls")
BRANCHES = ("do", "else")
NO_SKILL = ("", "none", "null", "chat", "unknown")

THOUGHT = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)|\A.*?</think>", re.DOTALL | re.IGNORECASE)
END_TOKEN = re.compile(r"<\|(im_end|endoftext|eot_id|end)\|>\s*\Z")
# What starts tool text. The last two are a call written as code, and a bare identifier.
MARKUP = r"""[{}]|\[(?=\s*(?:[\[\]{"']|SKILL|TOOL|\Z))|<(?=[/|!?｜A-Za-z]|\Z)|```|\b(?:NAMES)\(|\b(?:IDENTIFIERS)\b"""
DOUBAO_CALL = re.compile(r"<\|FunctionCallBegin\|>(.*?)<\|FunctionCallEnd\|>", re.DOTALL)
FENCE = re.compile(r"```(json|xml)?|</?tool_calls?>", re.IGNORECASE)
TAGGED = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)
XML_CALL = re.compile(r"<function=([^<>]+)>((?:\s*<parameter=[^<>]+>[^<]*</parameter>)*)\s*</function>")
XML_SLOT = re.compile(r"<parameter=([^<>]+)>([^<]*)</parameter>")
SKILL_CALL = re.compile(r"\[\s*SKILL\s*:([^|\[\]]+)((?:\|[^|:\[\]]+:[^|\[\]]*)*)\]", re.IGNORECASE)
SKILL_SLOT = re.compile(r"\|([^|:]+):([^|]*)")
NUMBER = re.compile(r"[-+]?\d{1,9}(\.\d+)?")

Call = dict[str, Any]  # {"intent": name, "slots": {...}} and any branches, not yet checked


class Unreadable(Exception):
    """The answer is cut short, or holds tool text that is not whole."""


@dataclass
class NativeCall:
    id: str = ""
    name: str = ""
    arguments: str = ""


@dataclass
class Completion:
    text: str = ""
    reasoning: str = ""
    calls: list[NativeCall] = field(default_factory=list)
    finished: bool = False  # false when the stream was dropped, or ran into a limit


class AnswerReader:
    def __init__(self, skills: Mapping[str, Skill]) -> None:
        self._skills = skills
        names = "|".join(map(re.escape, skills)) or "(?!)"
        identifiers = "|".join(re.escape(name) for name in skills if "_" in name) or "(?!)"
        markup = MARKUP.replace("IDENTIFIERS", identifiers).replace("NAMES", names)
        self._markup = re.compile(markup, re.IGNORECASE | re.ASCII)

    def prose(self, text: str) -> str:
        """What may be spoken of an answer, whole or begun: no thoughts, and nothing from the first tool text on."""
        return self._markup.split(THOUGHT.sub("", text), maxsplit=1)[0]

    def calls(self, completion: Completion) -> list[Call]:
        if not completion.finished:
            raise Unreadable
        try:
            native = [self._call(call.name, call.arguments) for call in completion.calls]
            text = END_TOKEN.sub("", THOUGHT.sub("", completion.text))
            written = self._written_calls(DOUBAO_CALL.sub(r"<tool_call>\1</tool_call>", text))
        except (ValueError, RecursionError):
            raise Unreadable from None
        declined = [call["intent"].lower() in NO_SKILL for call in written]
        if all(declined):
            return native
        if any(declined) or (native and native != written):
            raise Unreadable
        return written

    def _written_calls(self, text: str) -> list[Call]:
        tagged = TAGGED.findall(text)
        if len(tagged) != text.count("<tool_call>") or not all(list(self._blocks(inner)) for inner in tagged):
            raise Unreadable
        blocks = list(self._blocks(text))
        plans = [block for block in blocks if isinstance(block, list)]
        if not plans:
            steps = [block for block in blocks if isinstance(block, dict)]
            # Outside tags, a step that comes twice running may be only a restatement.
            if not tagged and "{" in text and any(one == other for one, other in pairwise(steps)):
                raise Unreadable
            return steps
        # A plan that is stated twice runs once. Of two different plans, neither is known to be the answer.
        if any(block != plans[0] for block in blocks):
            raise Unreadable
        return plans[0]

    def _blocks(self, text: str) -> Iterator[Call | list[Call]]:
        position = 0
        while start := self._markup.search(text, position):
            if match := FENCE.match(text, start.start()):
                position = match.end()
            elif match := XML_CALL.match(text, start.start()) or SKILL_CALL.match(text, start.start()):
                position = match.end()
                pairs = (XML_SLOT if match.re is XML_CALL else SKILL_SLOT).findall(match[2])
                yield self._call(match[1], _unique([(key.strip(), value.strip()) for key, value in pairs]))
            elif start[0] in "{[":
                value, position = DECODER.raw_decode(text, start.start())
                yield self._from_json(value)
            elif start[0] in self._skills and not text.startswith("(", start.end()):  # only mentioned
                position = start.end()
            else:
                raise Unreadable

    def _from_json(self, value: object) -> Call | list[Call]:
        if isinstance(value, dict) and (plans := [key for key in PLAN_KEYS if isinstance(value.get(key), list)]):
            if len(plans) > 1 or any(key in value for key in NAME_KEYS):
                raise Unreadable
            value = value[plans[0]]
        if isinstance(value, list):
            return [self._from_object(item) for item in value]
        return self._from_object(value)

    def _from_object(self, value: object) -> Call:
        if not isinstance(value, dict):
            raise Unreadable
        if isinstance(value.get("function"), dict):
            return self._from_object(value["function"])
        name_key = next((key for key in NAME_KEYS if key in value), None)
        if name_key is None:
            raise Unreadable
        slot_key = next((key for key in SLOT_KEYS if key in value), None)
        beside = {key: item for key, item in value.items() if key not in (name_key, slot_key, "if")}
        call = self._call(value[name_key], value[slot_key] if slot_key else beside)
        call |= self._branches(beside) if slot_key else {}
        # A slot or a condition beside the others must not be lost; a remark such as "confidence" may be.
        known = self._skills[call["intent"]].slots if call["intent"] in self._skills else {}
        if slot_key and any(key in known or key in ("condition", "when", "unless") for key in beside):
            raise Unreadable
        return call | {"if": value["if"]} if "if" in value else call

    def _call(self, name: object, slots: object) -> Call:
        if isinstance(slots, str):
            slots = DECODER.decode(slots.strip() or "{}")
        if not isinstance(name, str | None) or not isinstance(slots, dict | None):
            raise Unreadable
        name = (name or "").strip()
        declared = self._skills[name].slots if name in self._skills else {}
        given = {key: value for key, value in (slots or {}).items() if value not in (None, "") and key not in BRANCHES}
        for key, value in given.items():
            if key in declared and declared[key].type == "number" and NUMBER.fullmatch(str(value)):
                given[key] = float(value)
        return {"intent": name, "slots": given, **self._branches(slots or {})}

    def _branches(self, group: Mapping[str, Any]) -> dict[str, list[Call]]:
        """The steps inside a group."""
        written = {key: group[key] for key in BRANCHES if group.get(key)}
        steps = {key: DECODER.decode(one) if isinstance(one, str) else one for key, one in written.items()}
        return {
            key: list(map(self._from_object, one if isinstance(one, list) else [one])) for key, one in steps.items()
        }


def has_lone_thought_end(text: str) -> bool:
    return "</think>" in text and "<think>" not in text


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two steps written into one object would otherwise leave only the second."""
    if len(found := dict(pairs)) != len(pairs):
        raise Unreadable
    return found


def _not_a_number(_text: str) -> float:
    raise Unreadable


DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=_not_a_number)
