"""Reading users' YAML files into checked models."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from car1_common.errors import ConfigError


class Section(BaseModel):
    """A part of a configuration file. Unknown keys are errors, since they are usually typos."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


SectionT = TypeVar("SectionT", bound=Section)


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
    except (OSError, yaml.YAMLError) as error:
        raise ConfigError(f"{path}: {error}") from None


def check(kind: type[SectionT], data: object, path: Path) -> SectionT:
    """`data` as a `kind`, or an error that names the file and the key."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ConfigError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
