"""One call of a user's Python function, in a process of its own, so that it can hang or crash and be killed."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from car1_common.skill_worker import CLEAN_UP_S
from car1_common.skills import Skill

MAX_MESSAGE_BYTES = 2**16


class FunctionProcess:
    """The function and its caller take turns: it makes a request, and waits for the answer."""

    def __init__(self, skill: Skill, slots: Mapping[str, Any], language: str) -> None:
        self._timeout_s = skill.timeout_s
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-m", "car1_common.skill_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout
        os.set_blocking(self._from.fileno(), False)
        self._received = b""
        self._kill_at_s = self._silent_until_s = math.inf
        self.next_answer: dict[str, Any] = {"function": skill.python, "slots": dict(slots), "language": language}

    def resume(self) -> None:
        """Gives it `next_answer`, and lets it run."""
        self._silent_until_s = time.monotonic() + self._timeout_s
        with suppress(BrokenPipeError):  # `request` tells of it
            self._to.write(json.dumps(self.next_answer).encode() + b"\n")

    def request(self) -> dict[str, Any] | None:
        """None while it runs. One that hangs or dies has `raised`."""
        chunk = self._from.read(MAX_MESSAGE_BYTES)
        self._received += chunk or b""
        if len(self._received) >= MAX_MESSAGE_BYTES:
            return {"raised": "function_too_much"}
        if self._received.endswith(b"\n"):
            line, self._received = self._received, b""
            with suppress(ValueError, RecursionError):
                return dict(json.loads(line))
            return {"raised": "function_died"}
        if chunk == b"":
            return {"raised": "function_died"}
        return {"raised": "function_hung"} if time.monotonic() > self._silent_until_s else None

    def end(self) -> None:
        """It can ask for nothing more. It and all that it started have a moment to clean up."""
        if not self._to.closed:
            self._to.close()
            self._from.close()
            self._signal(signal.SIGTERM)
            self._kill_at_s = time.monotonic() + CLEAN_UP_S

    def is_gone(self) -> bool:
        """Call often after `end`."""
        if time.monotonic() < self._kill_at_s:
            return False
        self._signal(signal.SIGKILL)  # before it is reaped, while its number is still its own
        return self._process.poll() is not None

    def _signal(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, number)
