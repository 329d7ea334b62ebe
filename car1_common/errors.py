"""Errors that reach users as one line, with no traceback."""

from collections.abc import Sequence

REFUSED_TO_START = 2  # the exit status after a Car1Error, which a restart would not help


class Car1Error(Exception):
    """Something that the user can put right; the message names the cause."""


class ConfigError(Car1Error):
    """A file or setting that cannot be used."""


class EntryError(ConfigError):
    """A fault in a skills file, found where its lines are not known. `skills_file.located` adds the line."""

    def __init__(self, keys: Sequence[str | int], problem: str) -> None:
        super().__init__(f"{'.'.join(map(str, keys))}: {problem.rstrip('.')}.")
        self.keys, self.problem = keys, problem
