"""The result of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]  # with a note, car1 still runs
    subject: str
    text: str  # for a note or a fault, it ends with the fix
