"""Completing the names of places and objects."""

from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from car1_common.places import MAX_NAME_CHARS


class NameCompleter(Completer):
    """Chinese has no spaces, so a name may begin at any character that is not inside a Latin word."""

    def __init__(self, names: Callable[[], Iterable[str]]) -> None:
        self._names = names

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor[-MAX_NAME_CHARS:].lower()
        names = list(dict.fromkeys(self._names()))
        for start in range(len(typed) + event.completion_requested):
            begun, joint = typed[start:], typed[max(start - 1, 0) : start + 1]
            if start and joint.isascii() and joint.isalnum():
                continue
            if matches := [name for name in names if name.lower().startswith(begun)]:
                yield from (Completion(name, -len(begun)) for name in matches if name.lower() != begun)
                return
