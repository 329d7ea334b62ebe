"""Every node's settings in one class, from which the flags and the launch arguments derive."""

import sys
from collections.abc import Mapping
from pathlib import Path

from pydantic import Field

from car1_common.catalog import load_catalog
from car1_common.settings import Settings, read_settings
from car1_common.skills_file import locate, located, own_entries, read_skills_file
from car1_common.yaml_files import config_error
from car1_llm.chat.settings import ChatSettings
from car1_llm.hearing.settings import HearingSettings
from car1_llm.speaking.settings import SpeakingSettings
from sim_bridge.settings import SimSettings


class GraphSettings(SpeakingSettings, HearingSettings, ChatSettings, SimSettings):
    parts: str = Field(
        default="body,chat,voice",
        pattern="^(body|chat|voice)(,(body|chat|voice))*$",
        description="which of body, chat and voice run on this machine",
    )


def graph_settings(given: Mapping[str, object]) -> GraphSettings:
    """From flags or launch arguments, else the environment, else the skills file's `settings`.

    Every command and launch file begins here, so here a user's file gets its one verdict.
    """
    path = locate(read_settings(Settings, given).config, Path())
    file = read_skills_file(path)
    usual: dict[str, object] = {}
    for key, value in file.settings.items():
        name = key.lower().replace("-", "_")
        if name not in GraphSettings.model_fields:
            valid = ", ".join(GraphSettings.model_fields)
            raise config_error(path, ["settings", key], f"Unknown setting. Valid ones: {valid}")
        if name == "llm_command":
            raise config_error(path, ["settings", key], "A shared file must not run programs. Use --llm-command")
        is_path = GraphSettings.model_fields[name].annotation in (Path, Path | None)
        usual[name] = path.parent / Path(str(value)).expanduser() if is_path else value
    settings = read_settings(GraphSettings, given, usual)
    if names := own_entries(path) | {name for name, skill in file.skills.items() if skill.say}:
        from car1_llm.file_check import check_entries  # slow to import

        catalog = load_catalog(settings)
        with located(path):
            for warning in check_entries(catalog, names):
                print(f"car1: {warning}", file=sys.stderr)
    return settings
