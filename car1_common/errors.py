"""Errors that reach users as one line, with no traceback."""

REFUSED_TO_START = 2  # the exit status after a Car1Error, which a restart would not help


class Car1Error(Exception):
    """Something that the user can put right; the message names the cause."""


class ConfigError(Car1Error):
    """A file or setting that cannot be used."""
