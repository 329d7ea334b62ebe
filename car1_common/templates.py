"""The robot's words. They are data: config/language/<language>/replies/*.yaml, each a flat mapping of templates."""

from functools import cache

from car1_common.settings import CONFIG_DIR
from car1_common.yaml_files import read_yaml


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.parent.name for folder in CONFIG_DIR.glob("language/*/replies")))


@cache
def templates(language: str) -> dict[str, str]:
    files = sorted((CONFIG_DIR / "language" / language / "replies").glob("*.yaml"))
    return {key: template for file in files for key, template in read_yaml(file).items()}
