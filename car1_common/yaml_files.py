"""Reading users' YAML files into checked models. An error gives the file, the line, the key and the valid choices."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from car1_common import yaml_tree
from car1_common.errors import ConfigError

MAX_FILE_MB = 4
MAX_SHOWN_CHARS = 60
LOOKS_LIKE_SYNTAX = re.compile("[：，［］｛｝【】－．“”‘’−\u3000\u00a0\t]")
# Where pydantic's wording speaks of Python.
PROBLEMS = {
    "tuple_type": "Input should be a list, such as [a, b]",
    "dict_type": "Input should be `key: value` lines",
    "model_type": "Input should be `key: value` lines",
    "string_type": "Input should be text",
}

Keys = Sequence[str | int]  # the way from the top of a file to one value


def fold(key: str) -> str:
    """A key without regard to letter case or character width."""
    return unicodedata.normalize("NFKC", key).strip().lower()


def _split_names(names: object) -> object:
    items = names if isinstance(names, list | tuple) else [names]
    if not all(isinstance(item, str | int | float) for item in items):
        return names
    return [name.strip() for item in items for name in re.split("[,，、;；]", str(item)) if name.strip()]


# A list of words. YAML alone would read [厨房，灶间] as one name.
Names = Annotated[tuple[str, ...], BeforeValidator(_split_names)]


class Section(BaseModel):
    """A part of a configuration file. Unknown keys are errors, since they are usually typos."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        """Keys match in any letter case, and a key with nothing after it takes its default."""
        if not isinstance(data, dict):
            return data
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        matched = {}
        for written, value in data.items():
            key = written if written in fields or fold(written) in data else fold(written)
            if key not in fields or key in matched:
                if cls.model_config["extra"] == "forbid":
                    context = {"key": written, "valid": ", ".join(fields)}
                    raise PydanticCustomError("unknown_key", "Unknown or repeated key. Valid keys: {valid}", context)
                matched[written] = value
            elif value is not None or fields[key].is_required():
                matched[key] = value
        return matched


SectionT = TypeVar("SectionT", bound=Section)


def read_yaml(path: Path) -> Any:
    """Plain dicts, lists and scalars; None for an empty file. Keys are text, and only true and false are booleans."""
    try:
        with path.open("rb") as file:
            source = file.read(MAX_FILE_MB * 2**20 + 1)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}.") from None
    if len(source) > MAX_FILE_MB * 2**20:
        raise ConfigError(f"{path}: larger than the limit of {MAX_FILE_MB} MB.")
    try:
        return yaml_tree.load(source)
    except yaml.reader.ReaderError as error:
        line = source.count(b"\n", 0, error.position) + 1
        raise ConfigError(f"{path}:{line}: not UTF-8 text ({error.reason}). Save the file as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        lines = [mark.line + 1 for mark in (error.problem_mark, error.context_mark) if mark]
        context = f" {error.context} that starts on line {lines[-1]}" if error.context else ""
        # A line that lost its colon is noticed only on the next one.
        hint = _punctuation_hint(source, [*lines, lines[0] - 1])
        raise ConfigError(f"{path}:{lines[0]}: {error.problem}{context}.{hint}") from None


def check(kind: type[SectionT], data: object, path: Path, at: Keys = ()) -> SectionT:
    """`data`, which stands under the keys `at` in the file, as a `kind`."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
    keys, problem = [*at, *fault["loc"]], PROBLEMS.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    if fault["type"] == "unknown_key":
        keys.append(fault["ctx"]["key"])
    elif not isinstance(fault["input"], dict):
        problem += f"; found {shown(fault['input'])}"
    raise config_error(path, keys, problem)


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    text = "nothing" if value is None else repr(value)
    return text if len(text) <= MAX_SHOWN_CHARS else text[:MAX_SHOWN_CHARS] + "…"


def config_error(path: Path, keys: Keys, problem: str) -> ConfigError:
    """An error about the value under `keys` in a file that `read_yaml` has read."""
    source = path.read_bytes() if path.is_file() else b""
    lines = _lines_of(source, keys)
    where = f"{path}:{lines[0]}" if lines else str(path)
    key = ".".join(map(str, keys)) + ": " if keys else ""
    return ConfigError(f"{where}: {key}{problem.rstrip('.')}.{_punctuation_hint(source, lines)}")


def _lines_of(source: bytes, keys: Keys) -> list[int]:
    """The lines of the deepest of `keys` that the file has, and of its value."""
    node: Any = next(yaml.compose_all(source, Loader=yaml.CSafeLoader), None)
    marked = node
    for key in keys:
        if isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
            marked = node = node.value[key]
        elif isinstance(node, yaml.MappingNode):
            pairs = [pair for pair in node.value if fold(pair[0].value) == fold(str(key))]
            marked, node = min(pairs, key=lambda pair: pair[0].value != key, default=(marked, node))
    return [marked.start_mark.line + 1, node.start_mark.line + 1] if node else []


def _punctuation_hint(source: bytes, lines: Sequence[int]) -> str:
    texts = dict(enumerate(source.decode(errors="replace").split("\n"), start=1))
    for line in lines:
        if found := LOOKS_LIKE_SYNTAX.search(texts.get(line, "").partition("#")[0]):
            name = unicodedata.name(found[0], "tab").lower()
            return f" Line {line} has a {name} ({found[0]!r}); YAML takes only ASCII punctuation and spaces."
    return ""
