"""Errors that reach users as one line, with no traceback."""


class Car1Error(Exception):
    """Something that the user can put right; the message names the cause."""


class ConfigError(Car1Error):
    """A file or setting that cannot be used."""
