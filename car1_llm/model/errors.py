"""How a request to a model can end without an answer."""

from car1_common.errors import Car1Error


class ModelError(Car1Error):
    """The model's server gave no usable answer."""


class Withdrawn(Exception):
    """The user no longer wants the answer."""


class Busy(ModelError):
    """The server is loading, or serving someone else."""
