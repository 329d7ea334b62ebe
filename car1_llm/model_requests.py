"""One request to the model at a time, on a thread of its own. Its outcome is handed back, unless it is withdrawn."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")


class Request:
    def __init__(self, call_soon: Callable[[Callable[[], None]], None], on_withdrawn: Callable[[], None]) -> None:
        self._call_soon, self._on_withdrawn = call_soon, on_withdrawn
        self.over = threading.Event()  # it has been answered or withdrawn

    def start(self, work: Callable[[], T], fallback: T, then: Callable[[T], None]) -> None:
        def end(outcome: T) -> None:
            self.over.set()
            then(outcome)

        def run() -> None:
            outcome = fallback
            try:
                outcome = work()
            finally:
                self.hand_back(partial(end, outcome))

        threading.Thread(target=run, daemon=True).start()

    def hand_back(self, work: Callable[[], None]) -> None:
        self._call_soon(lambda: None if self.over.is_set() else work())

    def withdraw(self) -> None:
        """So that a late answer moves nothing."""
        if not self.over.is_set():
            self.over.set()
            self._on_withdrawn()
