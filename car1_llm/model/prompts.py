"""What is said to a model, and what a model may not say. Both are data, in config/prompts."""

import re
from functools import cache

from car1_common.settings import CONFIG_DIR
from car1_common.yaml_files import Section, check, read_yaml

FOLDER = CONFIG_DIR / "prompts"


class Prompts(Section):
    intent: str
    correction: str
    tools: str
    steps: str
    groups: dict[str, str]
    what_next: str
    unreadable: str
    trial: str
    gap: dict[str, str]
    kind: str
    kinds: tuple[str, ...]


class ChatPrompts(Section):
    chat: str
    user: str
    robot: str
    claims: tuple[re.Pattern[str], ...]
    agreement: re.Pattern[str]
    thought: re.Pattern[str]


@cache
def prompts() -> Prompts:
    return check(Prompts, read_yaml(FOLDER / "plans.yaml"), FOLDER / "plans.yaml")


@cache
def chat_prompts() -> dict[str, ChatPrompts]:
    """By language."""
    return {path.stem: check(ChatPrompts, read_yaml(path), path) for path in sorted((FOLDER / "chat").glob("*.yaml"))}


def chat_prompts_in(language: str) -> ChatPrompts:
    return chat_prompts().get(language) or chat_prompts()["en"]
