"""The time of day: the machine's, or one that --clock has set."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta


class TimeOfDay:
    def __init__(self, set_to: str, robot_time_s: Callable[[], float]) -> None:
        hour, minute, second, *_ = map(int, f"{set_to or 0}:0:0".split(":"))
        self._set_to = datetime.combine(date.today(), time(hour, minute, second)) if set_to else None
        self._robot_time_s = robot_time_s
        self._started_s: float | None = None

    @property
    def runs(self) -> bool:
        return self._set_to is None or self._started_s is not None

    def start(self) -> None:
        """A set clock waits for the first sentence, and then keeps the robot's time."""
        if self._started_s is None:
            self._started_s = self._robot_time_s()

    def now(self) -> datetime:
        if not self._set_to:
            return datetime.now()
        return self._set_to + timedelta(
            seconds=0 if self._started_s is None else self._robot_time_s() - self._started_s
        )
