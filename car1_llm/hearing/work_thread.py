"""A thread that does work in order. Unlike a ThreadPoolExecutor's, it does not hold up Ctrl-C during a download."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class WorkThread:
    def __init__(self) -> None:
        self.failure: Exception | None = None  # the first that any work raised
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._working = threading.Lock()
        threading.Thread(target=self._run, daemon=True).start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((work, future))
        return future

    def close(self, timeout_s: float) -> None:
        """Let the present work finish, and begin no more."""
        self._working.acquire(timeout=timeout_s)

    def _run(self) -> None:
        while True:
            self._do(*self._queue.get())

    def _do(self, work: Callable[[], T], future: Future[T]) -> None:
        with self._working:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    self.failure = self.failure or error
                    future.set_exception(error)
