"""What the user should be told of a fault. Nobody knows who will read it, so it is one text in every language:

[en] The robot cannot hear.
[zh] 机器人现在听不见。
the cause, as a library or a server gave it
"""

from typing import NamedTuple

from car1_common.templates import languages, templates


class Notice(NamedTuple):
    words: dict[str, str]  # by language; none if another program wrote it
    cause: str

    def __str__(self) -> str:
        return "\n".join(filter(None, [*self.words.values(), self.cause]))


def notice(key: str, cause: object = "", /, **values: object) -> str:
    """`key` is a template of the replies."""
    lines = [" ".join(f"[{code}] {templates(code)[key].format(**values)}".split()) for code in languages()]
    return "\n".join([*lines, str(cause)]).strip()


def read_notice(text: str) -> Notice:
    words, rest = {}, text
    for code in languages():
        line, _, rest = rest.partition("\n")
        tag, _, words[code] = line.partition(" ")
        if tag != f"[{code}]":
            return Notice({}, text)
    return Notice(words, rest)
