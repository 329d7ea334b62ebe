"""Settings. Each field is a flag, a launch argument, a ROS parameter and a CAR1_ environment variable."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from car1_common.errors import ConfigError

CONFIG_DIR = Path(__file__).parent / "config"


class Settings(BaseModel):
    """What every node shares. A node with settings of its own subclasses this, in a module that is quick to import."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, protected_namespaces=(), defer_build=True)

    config: str = Field(default="skills", description="a skills file, or a shipped profile: rk3576, nav2")
    places: Path | None = Field(default=None, description="a file of more places")
    flat: Path | None = Field(default=None, description="the simulated flat")
    map: Path | None = Field(default=None, description="a Nav2 map to build the simulated world from")
    sim: bool = Field(default=False, description="try a robot's profile on the simulator")
    plain_base: bool = Field(default=False, description="run only the simulator, as an ordinary base for your own Nav2")
    body: str = Field(default="legs", pattern="^(legs|wheels)$", description="the simulated body: legs or wheels")
    unexplored: bool = Field(default=False, description="start without knowing where any object is")
    namespace: str = Field(
        default="", pattern=r"^/?([A-Za-z][A-Za-z0-9_]*/?)*$", description="the robot's ROS namespace"
    )
    network: bool = Field(default=False, description="let other hosts join the graph; they can then move the robot")
    hub: str | None = Field(default=None, description="a mirror of the Hugging Face hub")
    models_dir: Path | None = Field(default=None, description="a folder of models; nothing is downloaded")
    data_dir: Path = Field(
        default_factory=lambda: user_data_path("car1"), description="where taught places, routines and voices are kept"
    )


SettingsT = TypeVar("SettingsT", bound=Settings)


def read_settings(kind: type[SettingsT], given: Mapping[str, object], usual: Mapping[str, object] = {}) -> SettingsT:
    """Take each field from `given`, else from the environment, else from `usual`. None and "" count as not given."""
    values = {}
    for name in kind.model_fields:
        for value in (usual.get(name), os.environ.get(f"CAR1_{name.upper()}"), given.get(name)):
            if value not in (None, ""):
                values[name] = value
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ConfigError(f"Setting '{fault['loc'][0]}' is {fault['input']!r}: {fault['msg']}.") from None
