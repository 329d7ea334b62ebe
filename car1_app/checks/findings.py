"""The result of one check."""

from typing import Literal, NamedTuple

Verdict = Literal["ok", "note", "FAULT"]  # with a note, car1 still runs


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str  # for a note or a fault, it ends with the fix
