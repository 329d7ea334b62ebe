"""Joining the chunks of a streamed answer."""

import json
from collections.abc import AsyncIterator, Callable
from typing import Any

import openai

from car1_llm.model.answers import Completion, NativeCall

MAX_ANSWER_CHARS = 16_000
MAX_THOUGHT_CHARS = 100_000
MAX_CALLS = 100
CUT_SHORT = ("length", "content_filter", "error", "insufficient_system_resource")
DONE = b"[DONE]"


async def read_stream(stream: openai.AsyncStream[Any], on_text: Callable[[str], None]) -> Completion:
    pieces, response, tail = Pieces(), stream.response, b""
    if "json" in response.headers.get("content-type", ""):  # it ignored `stream`
        pieces.add(json.loads(await response.aread()))
        return pieces.completion
    read_bytes = response.aiter_bytes

    async def keeping_tail() -> AsyncIterator[bytes]:
        nonlocal tail
        async for data in read_bytes():
            tail = (tail + data)[-2 * len(DONE) :]
            yield data

    # The SDK hides whether a stream said that it was done or was dropped, and some proxies give no other sign.
    response.aiter_bytes = keeping_tail  # type: ignore[method-assign, assignment]
    try:
        async for chunk in stream:
            if not pieces.add(chunk.to_dict(warnings=False)):
                return pieces.completion
            on_text(pieces.completion.text)
    except openai.APIConnectionError:  # dropped, which `finished` shows
        return pieces.completion
    pieces.completion.finished |= not pieces.finish_reason and tail.rstrip().endswith(DONE)
    return pieces.completion


class Pieces:
    def __init__(self) -> None:
        self.completion = Completion()
        self.finish_reason = ""
        self._call_at: dict[object, NativeCall] = {}
        self._size = 0

    def add(self, chunk: dict[str, Any]) -> bool:
        """False once the answer is too long."""
        done = self.completion
        for choice in (chunk.get("choices") or [])[:1]:
            delta = choice.get("delta") or choice.get("message") or {}
            done.text += delta.get("content") or ""
            done.reasoning += delta.get("reasoning_content") or delta.get("reasoning") or ""
            for part in delta.get("tool_calls") or []:
                self._add_call(part)
            if reason := choice.get("finish_reason") or ("stop" if "message" in choice else ""):
                self.finish_reason, done.finished = reason, reason not in CUT_SHORT
        is_too_long = len(done.text) + self._size > MAX_ANSWER_CHARS or len(done.reasoning) > MAX_THOUGHT_CHARS
        if is_too_long or len(done.calls) > MAX_CALLS:
            done.finished = False
            return False
        return True

    def _add_call(self, part: dict[str, Any]) -> None:
        function = part.get("function") or {}
        call = self._call_at.get(part.get("index"))
        # Some servers give every call the same index, or none.
        if call is None or (function.get("name") and call.name and part.get("id", "") != call.id):
            call = self._call_at[part.get("index")] = NativeCall(part.get("id") or f"call_{len(self.completion.calls)}")
            self.completion.calls.append(call)
        arguments = function.get("arguments") or ""
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call.name = call.name or function.get("name") or ""
        call.arguments += text
        self._size += len(text)
        half = call.arguments[: len(call.arguments) // 2]
        if half.endswith("}") and call.arguments == half * 2:  # some proxies send them twice
            call.arguments = half
