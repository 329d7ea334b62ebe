"""A scripted OpenAI-compatible server on loopback, with the habits of the servers that users run."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal

Body = dict[str, Any]
# box: the RK3576 kit's own. rkllm: Rockchip's stock one. strict: a hosted one, which rejects unknown fields.
# old_rkllm: the stock one up to 1.2.3. openai: strict, and it wants reasoning switched off.
Dialect = Literal["lenient", "box", "rkllm", "old_rkllm", "strict", "openai"]
STANDARD_FIELDS = {"model", "messages", "stream", "tools"}


@dataclass(frozen=True)
class Say:
    text: str = ""
    calls: Sequence[tuple[str, str]] = ()  # native tool calls: a name, and its arguments as text
    finish: str | None = "stop"  # None drops the stream
    wait_s: float = 0  # before the first byte
    then_wait_s: float = 0  # before the last chunk
    status: int = 200
    raw: bytes | None = None  # sent in place of a completion
    streams: bool = True


class StandIn(ThreadingHTTPServer):
    """Gives the answers of `script` in order, and then repeats the last."""

    def __init__(
        self,
        *script: Say | str | Callable[[Body], Say],
        dialect: Dialect = "lenient",
        models: Sequence[str] = ("stand-in",),
        port: int = 0,
    ) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.dialect, self.models = list(script), dialect, models
        self.requests: list[Body] = []  # as the model sees them
        self.headers: list[dict[str, str]] = []
        self.refusals: list[int] = []
        self.asked, self.ended = threading.Event(), threading.Event()
        self.generating, self.queue = threading.Lock(), threading.Lock()
        self.dropped = False
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def server_close(self) -> None:
        self.ended.set()
        self.shutdown()
        super().server_close()

    def objection(self, path: str, body: Body) -> int | None:
        messages = body["messages"]
        if path != ("/rkllm_chat" if self.dialect == "old_rkllm" else "/v1/chat/completions"):
            return 404
        if self.dialect == "openai":
            unknown = body.keys() - STANDARD_FIELDS - {"reasoning_effort", "max_completion_tokens"}
            return 400 if unknown or body.get("reasoning_effort") != "none" else None
        if self.dialect == "strict" and body.keys() - STANDARD_FIELDS:
            return 400
        if self.dialect == "box":
            nameless_tool = any(one["role"] == "tool" and "name" not in one for one in messages)
            if nameless_tool or any(one["role"] == "system" for one in messages[1:]):
                return 400
            return 503 if self.generating.locked() else None
        if self.dialect == "rkllm":
            dropped, self.dropped = self.dropped, False
            return 500 if body.get("temperature", 0) is None else 503 if dropped else None
        return None

    def next_answer(self, body: Body) -> Say:
        if self.dialect == "rkllm":
            body = {"messages": body["messages"][-1:], "enable_thinking": body.get("enable_thinking")}
        self.requests.append(body)
        self.asked.set()
        step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return Say(step) if isinstance(step, str) else step if isinstance(step, Say) else step(body)


class _Handler(BaseHTTPRequestHandler):
    server: StandIn

    def log_message(self, format: str, *args: object) -> None:
        """Quiet."""

    def do_GET(self) -> None:
        with self._in_turn():
            status = 404 if self.server.dialect == "old_rkllm" else 200
            self._send_json(status, {"object": "list", "data": [{"id": name} for name in self.server.models]})

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        with self._in_turn(), suppress(ConnectionError):
            if status := self.server.objection(self.path, body):
                self.server.refusals.append(status)
                self._send_json(status, {"error": {"message": "refused"}})
                return
            with self.server.generating if self.server.dialect == "box" else nullcontext():
                say = self.server.next_answer(body)
                self.server.ended.wait(say.wait_s)
                streams = body.get("stream") and say.streams and say.status == 200
                if streams:
                    self._stream(say)
                    self.server.ended.wait(say.then_wait_s)
            self._end(say, bool(streams))

    def _in_turn(self) -> Any:
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        return self.server.queue if self.server.dialect == "rkllm" else nullcontext()

    def _begin(self, status: int, content_type: str) -> None:
        self.send_response(status)
        self.send_header("content-type", content_type)
        self.end_headers()

    def _send_json(self, status: int, body: Body) -> None:
        self._begin(status, "application/json")
        self.wfile.write(json.dumps(body).encode())

    def _send_chunk(self, delta: Body, finish: str | None = None) -> None:
        chunk = {"id": "1", "model": "stand-in", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def _pieces(self, text: str) -> Iterator[str]:
        size = 1 if self.server.dialect == "rkllm" else 7
        return (text[start : start + size] for start in range(0, len(text), size))

    def _stream(self, say: Say) -> None:
        self._begin(200, "text/event-stream")
        if say.raw is not None:
            self.wfile.write(say.raw)
            return
        self._send_chunk({"role": "assistant"})
        for piece in self._pieces(say.text):
            self._send_chunk({"content": piece})
        for index, (name, arguments) in enumerate(say.calls):
            self._send_chunk({"tool_calls": [{"index": index, **_native_call(index, name, "")}]})
            for piece in self._pieces(arguments):
                self._send_chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})

    def _end(self, say: Say, streams: bool) -> None:
        if say.status != 200:
            self._send_json(say.status, {"error": {"message": say.text}})
        elif not streams:
            calls = [_native_call(index, *call) for index, call in enumerate(say.calls)]
            message = {"role": "assistant", "content": say.text, "tool_calls": calls or None}
            self._send_json(200, {"choices": [{"index": 0, "message": message, "finish_reason": say.finish}]})
        elif say.finish is None:
            self.server.dropped = True
        elif say.raw is None:
            self._send_chunk({}, "stop" if self.server.dialect == "rkllm" else say.finish)
            self.wfile.write(b"data: [DONE]\n\n")


def _native_call(index: int, name: str, arguments: str) -> Body:
    return {"id": f"id{index}", "type": "function", "function": {"name": name, "arguments": arguments}}
