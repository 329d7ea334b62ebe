"""A reply in one language."""

from car1_common.templates import templates


def reply(language: str, key: str, /, **values: object) -> str:
    return templates(language)[key].format(**values)
