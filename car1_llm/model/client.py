"""Streamed requests through the openai SDK. Each has a time limit, and is dropped at once when withdrawn."""

import asyncio
import json
import threading
import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, TypeVar

import openai

from car1_common.proxies import name_socks_version
from car1_llm.model.answers import Completion, NativeCall
from car1_llm.model.endpoint import KEY_VARIABLE, Endpoint
from car1_llm.model.errors import Busy, ModelError, Withdrawn
from car1_llm.model.messages import Messages

POLL_S = 0.02
CONNECT_S = 3.0
# RKLLM stays busy until it has finished the answer to a request that was dropped.
BUSY_WAITS_S = (0.25, 0.5, 1, 2, 4)
BUSY = (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.TOO_MANY_REQUESTS)
REJECTED = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.INTERNAL_SERVER_ERROR)
MAX_ANSWER_CHARS = 16_000
MAX_CALLS = 100
# The SDK adds an organisation, a project and any custom headers from OPENAI_ variables, whatever the server.
SENT_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent")

T = TypeVar("T")


class Client:
    def __init__(self, endpoint: Endpoint, model: str | None, timeout_s: float) -> None:
        self._endpoint, self._model, self._timeout_s = endpoint, model, timeout_s
        self._takes_tuning = not endpoint.is_provider

    def models(self, withdrawn: threading.Event) -> list[str]:
        return self._run(self._list_models, withdrawn)

    def complete(self, transcript: Messages, on_text: Callable[[str], None], withdrawn: threading.Event) -> Completion:
        """`on_text` is given the whole text so far, each time that it grows."""

        async def ask(sdk: openai.AsyncOpenAI) -> Completion:
            if self._takes_tuning:
                try:
                    return await self._stream(sdk, transcript.fields() | transcript.tuning(), on_text)
                except openai.APIStatusError as error:
                    if error.status_code not in REJECTED:
                        raise
            completion = await self._stream(sdk, transcript.fields(), on_text)
            self._takes_tuning = False
            return completion

        async def when_free(sdk: openai.AsyncOpenAI) -> Completion:
            for wait_s in BUSY_WAITS_S:
                try:
                    return await ask(sdk)
                except openai.APIStatusError as error:
                    if error.status_code not in BUSY:
                        raise
                await asyncio.sleep(wait_s)
            return await ask(sdk)

        return self._run(when_free, withdrawn)

    def _run(self, work: Callable[[openai.AsyncOpenAI], Awaitable[T]], withdrawn: threading.Event) -> T:
        async def connected() -> T:
            async with self._connect() as sdk:
                return await work(sdk)

        async def watched() -> T:
            task, deadline_s = asyncio.create_task(connected()), time.monotonic() + self._timeout_s
            while not withdrawn.is_set():
                if task.done():
                    return task.result()
                if time.monotonic() > deadline_s:
                    raise ModelError(f"{url} gave no answer within {self._timeout_s:g} s. Raise --llm-timeout-s.")
                await asyncio.wait([task], timeout=POLL_S)
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
            raise Withdrawn

        url = self._endpoint.url
        try:
            return asyncio.run(watched())
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except openai.APIConnectionError:
            raise ModelError(f"Nothing answers at {url}. Start the model's server, or give --llm-command.") from None
        except (ModelError, Withdrawn):
            raise
        except Exception as error:  # the SDK does not check what it is sent, so rubbish shows as any error
            cause = type(error).__name__
            raise ModelError(f"{url} does not answer as an OpenAI-compatible server does ({cause}).") from None

    def _connect(self) -> openai.AsyncOpenAI:
        async def only_our_headers(request: Any) -> None:
            for name in set(request.headers) - set(SENT_HEADERS):
                del request.headers[name]
            if self._endpoint.key:
                request.headers["authorization"] = f"Bearer {self._endpoint.key}"

        name_socks_version()
        http = openai.DefaultAsyncHttpxClient(
            trust_env=not self._endpoint.is_local, follow_redirects=False, event_hooks={"request": [only_our_headers]}
        )
        timeout = openai.Timeout(None, connect=CONNECT_S)
        return openai.AsyncOpenAI(
            base_url=self._endpoint.url, api_key="unused", http_client=http, timeout=timeout, max_retries=0
        )

    def _refusal(self, error: openai.APIStatusError) -> ModelError:
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        detail = " ".join(str(said).split())
        if error.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            detail = f"Put its key in {KEY_VARIABLE}."  # its own message may quote the key
        elif self._endpoint.key:
            detail = detail.replace(self._endpoint.key, KEY_VARIABLE)
        kind = Busy if error.status_code in BUSY else ModelError
        return kind(f"{self._endpoint.url} answered {error.status_code}: {detail[:200]}")

    async def _list_models(self, sdk: openai.AsyncOpenAI) -> list[str]:
        try:
            return [str(model.id) for model in (await sdk.models.list()).data]
        except openai.APIStatusError as error:
            if error.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.NOT_IMPLEMENTED):  # many small servers
                return []
            raise

    async def _stream(
        self, sdk: openai.AsyncOpenAI, fields: dict[str, Any], on_text: Callable[[str], None]
    ) -> Completion:
        if not self._model:
            names = await self._list_models(sdk)
            if len(names) > 1:
                raise ModelError(f"Choose a model with --model: {', '.join(names[:20])}.")
            self._model = names[0] if names else "default"
        stream = await sdk.chat.completions.create(model=self._model, messages=[], stream=True, extra_body=fields)
        pieces = _Pieces()
        async with stream:
            try:
                if "json" in stream.response.headers.get("content-type", ""):  # it ignored `stream`
                    pieces.add(json.loads(await stream.response.aread()))
                    return pieces.completion
                async for chunk in stream:
                    if not pieces.add(chunk.to_dict(warnings=False)):
                        break
                    on_text(pieces.completion.text)
            except openai.APIConnectionError:  # dropped, which `finished` shows
                pass
        return pieces.completion


class _Pieces:
    """Joins the chunks of a stream."""

    def __init__(self) -> None:
        self.completion = Completion()
        self._call_at: dict[object, NativeCall] = {}
        self._size = 0

    def add(self, chunk: dict[str, Any]) -> bool:
        """False once the answer is too long."""
        done = self.completion
        for choice in (chunk.get("choices") or [])[:1]:
            delta = choice.get("delta") or choice.get("message") or {}
            done.text += delta.get("content") or ""
            done.reasoning += delta.get("reasoning_content") or ""
            for part in delta.get("tool_calls") or []:
                self._add_call(part)
            if reason := choice.get("finish_reason"):
                done.finished = reason not in ("length", "content_filter", "error", "insufficient_system_resource")
        if len(done.text) + self._size > MAX_ANSWER_CHARS or len(done.calls) > MAX_CALLS:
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
