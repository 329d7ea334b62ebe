"""What is said to the robot, and the queue in which it waits.

Stops are ordered against sentences in one way: by the gate's epoch. A sentence carries the epoch at which it began,
and starts nothing if the epoch has risen since. A sender's own stop does not count against what it said afterwards.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

MAX_STOP_CHARS = 60  # a longer text waits its turn, since reading it takes time
MAX_SENDERS = 64
LAPSE_AFTER_S = 60.0  # of silence, after which a sentence no longer answers or corrects the one before
BUTTON = "button"  # the source of a Yes or No that is pressed, which answers whoever was asked last
PEOPLE = ("voice", "typed", "page")  # the sources whose questions are put to someone within earshot


@dataclass(frozen=True)
class Utterance:
    """As in Utterance.msg."""

    id: str
    text: str = ""
    intents: str = ""  # JSON, in place of text
    source: str = ""
    sender: str = ""
    speaker: str = ""
    doubt: str = ""
    rivals: Sequence[str] = ()
    only_stop: bool = False
    continuation: bool = False
    recognised_ms: float = 0.0
    epoch: int = 0


class Waiting(NamedTuple):
    utterance: Utterance
    number: int  # in order of arrival
    epoch: int


class OwnStop(NamedTuple):
    sender: str
    number: int  # of the utterance that made it
    before: int  # the epoch
    after: int


class Inbox:
    def __init__(self, is_stop: Callable[[str], bool]) -> None:
        self._is_stop = is_stop
        self._waiting: deque[Waiting] = deque()
        self._stops: deque[Waiting] = deque()  # that go before all else
        self._numbers = count()
        self._own_stops: deque[OwnStop] = deque(maxlen=MAX_SENDERS)  # oldest first

    def put(self, utterance: Utterance, epoch_on_arrival: int) -> None:
        waiting = Waiting(utterance, next(self._numbers), utterance.epoch or epoch_on_arrival)
        text = utterance.text
        overtakes = self._waiting and (
            utterance.source == "stop"
            or utterance.only_stop
            or (0 < len(text) <= MAX_STOP_CHARS and self._is_stop(text))
        )
        (self._stops if overtakes else self._waiting).append(waiting)

    def peek(self) -> Waiting | None:
        """The next, with the epoch that it is to be judged by."""
        if not (queue := self._stops or self._waiting):
            return None
        waiting = queue[0]
        for stop in self._own_stops:
            if (
                stop.sender == waiting.utterance.sender
                and stop.number < waiting.number
                and stop.before == waiting.epoch
            ):
                waiting = waiting._replace(epoch=stop.after)
        return waiting

    def take(self) -> None:
        (self._stops or self._waiting).popleft()

    def made_stop(self, waiting: Waiting, before: int, after: int) -> None:
        """That utterance raised the epoch."""
        self._own_stops.append(OwnStop(waiting.utterance.sender, waiting.number, before, after))
