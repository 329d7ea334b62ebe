"""The words of the page, the prompt and the recordings. They are data: config/page/<language>.yaml."""

import os
from functools import cache

from car1_common.settings import CONFIG_DIR
from car1_common.templates import languages, templates
from car1_common.yaml_files import read_yaml

TEXTS_DIR = CONFIG_DIR / "page"
USUAL_LANGUAGE = "en"


def users_language() -> str:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return locale[:2] if locale[:2] in languages() else USUAL_LANGUAGE


@cache
def texts(language: str) -> dict[str, str]:
    reasons = {key: text for key, text in templates(language).items() if key.startswith("reason_")}
    return reasons | read_yaml(TEXTS_DIR / f"{language}.yaml")


def word_for(language: str, kind: str, code: str) -> str:
    """A state, status or reason in words. Other robots' servers have codes of their own, which stay as they are."""
    return texts(language).get(f"{kind}_{code}", code)
