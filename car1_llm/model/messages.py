"""The messages about one sentence, in the two forms that suit small and large models."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from car1_common.catalog import Catalog
from car1_common.skills import Skill
from car1_llm.dialogue.group_slots import GROUP_SLOTS
from car1_llm.model.answers import Call, Completion
from car1_llm.model.briefing import Briefing
from car1_llm.model.memory import Memory, tokens_in
from car1_llm.model.prompts import chat_prompts_in, prompts
from car1_llm.plans import IF, REPEAT, WITH_LIMITS
from car1_llm.tools.schemas import skill_schema
from car1_llm.turns import Turn

SMALL_PROMPT_TOKENS = 300
PROMPT_BYTES_PER_TOKEN, NAME_BYTES_PER_TOKEN = 2.8, 2  # a little under what bench.tokens counts
SMALL_ANSWER_TOKENS = 256
FRAMING_TOKENS = 128  # the chat template, and the speakers' names
MAX_ECHO_CHARS = 400
# RKLLM reads the first, llama.cpp and vLLM the second.
NO_THINKING = {"enable_thinking": False, "chat_template_kwargs": {"enable_thinking": False}}

Message = dict[str, Any]
Result = dict[str, Any]  # {"ok": true, "result": ...} or {"ok": false, "error": ...}


class Messages:
    """A small model gets everything in one user message, since stock RKLLM passes on only the last."""

    speaks = False  # whether prose in the answer is a reply to the user
    looks_up = False  # whether the model is shown what read-only tools give

    def __init__(self, prompt: str) -> None:
        self._prompt, self._correction = prompt, ""

    def fields(self) -> dict[str, Any]:
        """What every server takes."""
        return {"messages": [{"role": "user", "content": self._prompt + self._correction}]}

    def tuning(self) -> dict[str, Any]:
        """What some servers reject, and the request can do without."""
        return {"temperature": 0, "max_tokens": SMALL_ANSWER_TOKENS, **NO_THINKING}

    def add_round(self, completion: Completion, calls: Sequence[Call], results: Sequence[Result]) -> None:
        """Only the last mistake is shown, so that the prompt does not grow from round to round."""
        answer = _json(list(map(_flat, calls))) if calls else "…"
        self._correction = "\n" + prompts().correction.format(answer=answer[:MAX_ECHO_CHARS], result=_json(results[0]))


class PlanMessages(Messages):
    def __init__(self, turn: Turn, briefing: Briefing) -> None:
        self._catalog = briefing.catalog
        self._skills = {name: skill for name, skill in self._catalog.skills.items() if skill.for_small_models}
        skills = " ".join(_signature(name, skill) for name, skill in self._skills.items())
        prompt = partial(prompts().intent.format, skills=skills, sentence=_json(turn.text))
        spare_tokens = SMALL_PROMPT_TOKENS - len(prompt(places="", objects="").encode()) / PROMPT_BYTES_PER_TOKEN
        places, objects = briefing.names(turn.text, round(spare_tokens * NAME_BYTES_PER_TOKEN))
        self._names = {"place": places, "object": objects, "color": list(self._catalog.colors)}
        super().__init__(prompt(places=" ".join(places), objects=" ".join(objects)))

    def tuning(self) -> dict[str, Any]:
        step = {
            "anyOf": [schema for name in self._skills for schema in _step_schemas(name, self._catalog, self._names)]
        }
        inside = {"type": "array", "items": {"$ref": "#/$defs/step"}, "minItems": 1}
        repeat = _closed_object({"intent": {"const": REPEAT}, "times": {"type": "integer"}, "do": inside})
        schema = {"$defs": {"step": step}, "type": "array", "items": {"anyOf": [inside["items"], repeat]}}
        plan = {"name": "plan", "schema": schema}
        return super().tuning() | {"response_format": {"type": "json_schema", "json_schema": plan}}


class ChatMessages(Messages):
    speaks = True

    def __init__(self, turn: Turn, memory: Memory, context_tokens: int) -> None:
        words = chat_prompts_in(turn.language)
        spare_tokens = context_tokens - SMALL_ANSWER_TOKENS - FRAMING_TOKENS - tokens_in(words.chat + turn.text)
        past = [f"{words.user}: {said}\n{words.robot}: {reply}" for said, reply in memory.recall(spare_tokens)]
        super().__init__("\n".join([words.chat, *past, f"{words.user}: {turn.text}", f"{words.robot}:"]))


class ToolMessages(Messages):
    """A large model gets the conversation as messages, and the skills as native tools."""

    speaks = looks_up = True

    def __init__(self, turn: Turn, briefing: Briefing, memory: Memory, context_tokens: int) -> None:
        self._catalog = briefing.catalog
        facts = briefing.in_full(turn.text) | ({"last_task": memory.last_task} if memory.last_task else {})
        system = f"{chat_prompts_in(turn.language).chat}\n{prompts().tools}\n{_json(facts)}"
        self._messages: list[Message] = [{"role": "system", "content": system}]
        # The rest of the context is for the tools, the rounds and the answer.
        for said, reply in memory.recall(context_tokens // 4):
            self._messages += [{"role": "user", "content": said}, {"role": "assistant", "content": reply or "…"}]
        self._messages.append({"role": "user", "content": turn.text})

    def fields(self) -> dict[str, Any]:
        functions = [
            {"name": name, "description": skill.description, "parameters": skill_schema(name, self._catalog)}
            for name, skill in self._catalog.skills.items()
        ]
        functions += map(_group_tool, GROUP_SLOTS)
        return {"messages": self._messages, "tools": [{"type": "function", "function": one} for one in functions]}

    def tuning(self) -> dict[str, Any]:
        return {"temperature": 0, **NO_THINKING}

    def add_round(self, completion: Completion, calls: Sequence[Call], results: Sequence[Result]) -> None:
        answer: Message = {"role": "assistant", "content": completion.text[:MAX_ECHO_CHARS] or "…"}
        # Broken native calls are not echoed, since servers reject arguments that are not JSON.
        if not (calls and completion.calls):
            self._messages += [answer, {"role": "user", "content": "\n".join(map(_json, results))}]
            return
        answer["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments or "{}"}}
            for call in completion.calls
        ]
        if completion.reasoning:  # DeepSeek requires it back
            answer["reasoning_content"] = completion.reasoning
        self._messages.append(answer)
        for call, result in zip(completion.calls, results, strict=True):
            self._messages.append(
                {"role": "tool", "tool_call_id": call.id, "name": call.name, "content": _json(result)}
            )


def _step_schemas(name: str, catalog: Catalog, names: Mapping[str, list[str]]) -> Iterator[dict[str, Any]]:
    """One for each choice among slots that exclude each other."""
    skill, schema = catalog.skills[name], skill_schema(name, catalog)
    for chosen in skill.one_of or [()]:
        excluded = {key for group in skill.one_of for key in group} - set(chosen)
        # With limits in the schema, the server would turn a value that is out of range into one that is not.
        slots = {
            key: {part: slot[part] for part in ("type", "enum") if part in slot}
            for key, slot in schema["properties"].items()
            if key not in excluded
        }
        for key in slots:  # a name that the sentence did not hold is only ever offered
            slots[key] |= {"enum": known} if (known := names.get(skill.slots[key].type)) else {}
        required = ["intent", *schema["required"], *(key for key in chosen if skill.slots[key].required)]
        yield _closed_object({"intent": {"const": name}, **slots}) | {"required": required}


def _closed_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _group_tool(name: str) -> dict[str, Any]:
    properties: dict[str, Any] = {
        key: {"type": "number" if slot.type == "number" else "string"}
        | ({"enum": slot.choices} if slot.choices else {})
        for key, slot in GROUP_SLOTS[name].items()
    }
    steps = {"type": "array", "items": {"type": "object"}, "description": prompts().steps}
    properties["do"] = steps
    if name == IF:
        properties |= {"else": steps, "negated": {"type": "boolean"}}
    if name == WITH_LIMITS:
        properties["keep_out"] = {"type": "array", "items": {"type": "string"}}
    parameters = {"type": "object", "properties": properties, "required": ["do"]}
    return {"name": name, "description": prompts().groups[name], "parameters": parameters}


def _flat(call: Call) -> dict[str, Any]:
    """As the prompt asks a small model to write it."""
    inside = {"do": list(map(_flat, call["do"]))} if "do" in call else {}
    return {"intent": call["intent"], **call["slots"], **inside}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()


def _signature(name: str, skill: Skill) -> str:
    return f"{name}({','.join(skill.slots)})" if skill.slots else name
