"""Times of day, as the clock on the wall shows them. They carry no time zone, so summer time moves none."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
TOMORROW = "tomorrow"
TIME_OF_DAY = r"([01]\d|2[0-3]):[0-5]\d"
_DAY = f"({'|'.join(WEEKDAYS)})"
DAYS = f"{_DAY}(,{_DAY})*"


def next_time(at: str, days: Sequence[str], after: datetime) -> datetime:
    """No days means any day."""
    first = datetime.combine(after.date(), time.fromisoformat(at))
    candidates = (first + timedelta(days=ahead) for ahead in range(len(WEEKDAYS) + 1))
    return next(one for one in candidates if one > after and (not days or WEEKDAYS[one.weekday()] in days))


def is_between(begins: str, ends: str, now: datetime) -> bool:
    """It may run past midnight."""
    clock = f"{now:%H:%M}"
    return begins <= clock < ends if begins < ends else not ends <= clock < begins
