"""Starting the model's server when none answers, and ending only what was started here."""

import contextlib
import os
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path

from car1_llm.model.endpoint import Endpoint
from car1_llm.model.errors import ModelError

START_S = 120
END_S = 3
CONNECT_S = 1
# Our end of the standard input closes however this process dies, and the reader then ends the server's group.
WITH_LIFELINE = 'exec 3<&0; (read -r _ <&3; kill 0) & exec sh -c "$1" </dev/null 3<&-'


class Server:
    def __init__(self, command: str, endpoint: Endpoint, log: Path) -> None:
        self._command, self._endpoint, self._log = command, endpoint, log
        self._process: subprocess.Popen[bytes] | None = None
        self._ready_by_s: float | None = None  # set while it is starting
        self._lock = threading.Lock()
        self._closed = False

    @property
    def starting(self) -> bool:
        return self._ready_by_s is not None

    def listening(self) -> bool:
        # Not a request: RKLLM queues even /v1/models behind an answer, and would seem absent.
        try:
            socket.create_connection((self._endpoint.host, self._endpoint.port), CONNECT_S).close()
        except OSError:
            return False
        return True

    def start_unless_running(self) -> None:
        with self._lock:
            if self._closed or self.starting or self.listening():
                return
            self._end()
            try:
                self._log.parent.mkdir(parents=True, exist_ok=True)
                with self._log.open("wb") as log:
                    command = ["sh", "-c", WITH_LIFELINE, "sh", self._command]
                    self._process = subprocess.Popen(
                        command, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
                    )
            except OSError as error:
                raise ModelError(f"Cannot start the model's server: {error}.") from None
            self._ready_by_s = time.monotonic() + START_S

    def mark_ready(self) -> None:
        self._ready_by_s = None

    def check_progress(self) -> None:
        """Raise if the start has failed. A command that ends well may have left the server to a service manager."""
        with self._lock:
            if not self._process or self._ready_by_s is None:
                return
            status = self._process.poll()
            if status or time.monotonic() > self._ready_by_s:
                self._end()
                cause = f"ended with status {status}" if status else f"was not ready at its URL within {START_S} s"
                raise ModelError(f"The model's server {cause}. See {self._log}.")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._end()

    def _end(self) -> None:
        process, self._process, self._ready_by_s = self._process, None, None
        if not process:
            return
        deadline_s = time.monotonic() + END_S
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGTERM)
            while time.monotonic() < deadline_s and (process.poll() is None or self.listening()):
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGKILL)
        assert process.stdin
        process.stdin.close()
        process.poll()
