"""Streamed requests through the openai SDK. Each has a time limit, and is dropped at once when withdrawn."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urljoin

import openai

from car1_common.proxies import name_socks_version
from car1_llm.model.answers import Completion
from car1_llm.model.endpoint import KEY_VARIABLE, OLD_RKLLM_PATH, OPENAI, Endpoint
from car1_llm.model.errors import Busy, ModelError, Withdrawn
from car1_llm.model.messages import Messages
from car1_llm.model.settings import ModelSettings
from car1_llm.model.streams import Pieces, read_stream

POLL_S = 0.02
CONNECT_S = 3.0
# RKLLM stays busy until it has finished the answer to a request that was dropped, which can take 30 s.
BUSY_WAITS_S = (0.25, 0.25, 0.5, *[1] * 39)
BUSY = (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.TOO_MANY_REQUESTS)
REJECTED = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.INTERNAL_SERVER_ERROR)
NO_REASONING = {"reasoning_effort": "none"}  # Ollama thinks without it, and OpenAI's newer models refuse tools
ANTHROPIC_VERSION = "2023-06-01"
# The SDK adds an organisation, a project and any custom headers from OPENAI_ variables, whatever the server.
SENT_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent")

T = TypeVar("T")


class Client:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self._endpoint, self._settings, self._model = endpoint, settings, settings.model
        self._form = 0  # the first of `_forms` that the server has not rejected

    def models(self, withdrawn: threading.Event) -> list[str]:
        return self._run(self._list_models, withdrawn)

    def complete(self, transcript: Messages, on_text: Callable[[str], None], withdrawn: threading.Event) -> Completion:
        """`on_text` is given the whole text so far, each time that it grows."""
        forms = self._forms(transcript)

        async def ask(sdk: openai.AsyncOpenAI) -> Completion:
            form = self._form
            while True:
                try:
                    completion = await self._stream(sdk, transcript.fields() | forms[form], on_text)
                except openai.APIStatusError as error:
                    if error.status_code not in REJECTED or (form := form + 1) == len(forms):
                        raise
                else:
                    self._form = form
                    return completion

        for wait_s in BUSY_WAITS_S:
            with suppress(Busy):
                return self._run(ask, withdrawn)
            if withdrawn.wait(wait_s):
                raise Withdrawn
        return self._run(ask, withdrawn)

    def _forms(self, transcript: Messages) -> list[dict[str, Any]]:
        """The optional fields, from the most useful to the plainest. What the user has set is in each."""
        settings = self._settings

        def own(limit_key: str) -> dict[str, Any]:
            fields = {"temperature": settings.llm_temperature, limit_key: settings.llm_max_tokens}
            return {key: value for key, value in fields.items() if value is not None}

        tuned, for_openai = transcript.tuning() | own("max_tokens"), NO_REASONING | own("max_completion_tokens")
        if self._endpoint.is_provider:
            return [for_openai] * (self._endpoint.host == OPENAI) + [own("max_tokens")]
        return [tuned | NO_REASONING, tuned, for_openai, own("max_tokens")]

    def _run(self, work: Callable[[openai.AsyncOpenAI], Awaitable[T]], withdrawn: threading.Event) -> T:
        async def connected() -> T:
            async with self._connect() as sdk:
                return await work(sdk)

        async def watched() -> T:
            task, deadline_s = asyncio.create_task(connected()), time.monotonic() + timeout_s
            while not withdrawn.is_set():
                if task.done():
                    return task.result()
                if time.monotonic() > deadline_s:
                    raise ModelError(f"{url} gave no answer within {timeout_s:g} s. Raise --llm-timeout-s.")
                await asyncio.wait([task], timeout=POLL_S)
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
            raise Withdrawn

        url, timeout_s = self._endpoint.url, self._settings.llm_timeout_s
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
            if self._endpoint.key and request.method == "GET":  # Anthropic lists its models only for these
                request.headers.update({"x-api-key": self._endpoint.key, "anthropic-version": ANTHROPIC_VERSION})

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
        if not self._endpoint.is_old_rkllm:
            try:
                stream = await sdk.chat.completions.create(
                    model=self._model, messages=[], stream=True, extra_body=fields
                )
            except openai.NotFoundError as error:
                if not self._endpoint.is_local:
                    raise
                try:
                    completion = await self._ask_old_rkllm(sdk, fields)
                except openai.NotFoundError:
                    raise error from None
                self._endpoint = replace(self._endpoint, is_old_rkllm=True)
                return completion
            async with stream:
                return await read_stream(stream, on_text)
        return await self._ask_old_rkllm(sdk, fields)

    async def _ask_old_rkllm(self, sdk: openai.AsyncOpenAI, fields: dict[str, Any]) -> Completion:
        """Up to 1.2.3 it has no /v1. Its stream loses characters, so the answer is taken whole."""
        pieces, url = Pieces(), urljoin(self._endpoint.url, OLD_RKLLM_PATH)
        answer: Any = await sdk.post(url, cast_to=object, body={**fields, "model": self._model, "stream": False})
        pieces.add(answer)
        return pieces.completion
