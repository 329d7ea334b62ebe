"""The last turns of the conversation, cut to fit a model's context."""

from collections import deque
from typing import Any, NamedTuple

MIN_TURNS = 6
# Tokenizers take about four bytes a token in English, and two to four in Chinese.
BYTES_PER_TOKEN = 2


class PastTurn(NamedTuple):
    said: str
    reply: str


def tokens_in(text: str) -> int:
    """An estimate that errs high."""
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN + 1


class Memory:
    """One thread may add while another recalls."""

    def __init__(self, max_turns: int) -> None:
        self._exchanges: deque[PastTurn] = deque(maxlen=max_turns)
        self.last_task: dict[str, Any] = {}  # what was asked, and how each step of it ended

    def add(self, said: str, reply: str) -> None:
        self._exchanges.append(PastTurn(said, reply))

    def clear(self) -> None:
        self._exchanges.clear()
        self.last_task = {}

    def recall(self, budget_tokens: int) -> list[PastTurn]:
        """Oldest first. Long messages are shortened, so that the last six turns always fit."""
        share_bytes = max(budget_tokens // (2 * MIN_TURNS) - 1, 0) * BYTES_PER_TOKEN
        recalled: list[PastTurn] = []
        for whole in reversed(self._exchanges.copy()):
            exchange = PastTurn(
                *(text.encode(errors="replace")[:share_bytes].decode(errors="ignore") for text in whole)
            )
            budget_tokens -= sum(map(tokens_in, exchange))
            if budget_tokens < 0:
                break
            recalled.append(exchange)
        return recalled[::-1]
