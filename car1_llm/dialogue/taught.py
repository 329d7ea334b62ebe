"""The places, routines, people, times and rules that users have taught, kept in one YAML file."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import ConfigDict, Field, NaiveDatetime, PositiveInt, model_validator

from car1_common.errors import Car1Error, ConfigError
from car1_common.geometry import Pose
from car1_common.yaml_comments import with_comments
from car1_common.yaml_files import MAX_FILE_MB, Section, check, read_yaml
from car1_llm.atomic import write_atomically
from car1_llm.times import TIME_OF_DAY

VERSION = 2
LOCK_TIMEOUT_S = 2
MAX_SCHEDULES = 200
TimeOfDay = Annotated[str, Field(pattern=f"^{TIME_OF_DAY}$")]


class Schedule(Section):
    do: list[dict[str, Any]]  # a JSON plan, checked again when it falls due
    language: str = "en"
    due: NaiveDatetime | None = None  # next; a rule has none
    after_s: float | None = None  # the delay that was asked for
    at: TimeOfDay | None = None
    days: tuple[Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"], ...] = ()  # on which it comes again
    battery_below: float | None = None  # percent
    condition: dict[str, str | float] | None = None  # on a reading, as an `if` has it

    @model_validator(mode="after")
    def _has_one_trigger(self) -> "Schedule":
        if sum(one is not None for one in (self.due, self.battery_below, self.condition)) != 1:
            raise ValueError("give one of `due`, `battery_below` and `condition`")
        if self.days and not self.at:
            raise ValueError("`days` needs `at`")
        return self


class _Versioned(Section):
    model_config = ConfigDict(extra="ignore")  # a newer file has sections that are not known here
    version: PositiveInt


class Taught(Section):
    version: int
    places: dict[str, Pose] = Field(default_factory=dict)
    routines: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)  # JSON plans, checked again at each use
    people: dict[str, dict[str, str]] = Field(default_factory=dict)  # person: kind of object: the colour of theirs
    usual_rooms: dict[str, str] = Field(default_factory=dict)  # by person
    schedules: dict[str, Schedule] = Field(default_factory=dict, max_length=MAX_SCHEDULES)  # by number
    keep_out: dict[str, tuple[TimeOfDay, TimeOfDay] | tuple[()]] = Field(default_factory=dict)  # place: its hours


def _with_if_groups(steps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Format 1 wrote a condition on each step. Neighbours with one test shared its answer, so they become one `if`."""

    def test_of(step: dict[str, Any]) -> dict[str, Any] | None:
        test = step.get("if")
        return {name: value for name, value in test.items() if name != "negated"} if isinstance(test, dict) else None

    plan = []
    for test, run in groupby(steps, key=test_of):
        neighbours = list(run)
        bare = [{key: value for key, value in step.items() if key != "if"} for step in neighbours]
        if not test:
            plan += bare if test == {} else neighbours
            continue
        negations = [step["if"].get("negated", False) for step in neighbours]
        group: dict[str, Any] = {"intent": "if", "slots": {**test, "negated": negations[0]}}
        for key, is_first in (("do", True), ("else", False)):
            if branch := [step for step, one in zip(bare, negations, strict=True) if (one == negations[0]) == is_first]:
                group[key] = branch
        plan.append(group)
    return plan


class _Representer(yaml.representer.SafeRepresenter):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if data.isprintable() else '"')


_Representer.add_representer(str, _Representer.represent_str)


def _as_yaml(taught: Taught) -> str:
    """Each entry begins a line and no text is folded, so that a comment can stand beside any."""
    data = taught.model_dump(mode="json", exclude_none=True)
    tree = _Representer(default_flow_style=None, sort_keys=False).represent_data(data)  # type: ignore[arg-type]
    for _, section in tree.value:
        section.flow_style = False
    return yaml.serialize(tree, Dumper=yaml.CSafeDumper, allow_unicode=True, width=-1)


class Store:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._stamp: tuple[int, int, int] | None = None
        self.taught = Taught.model_construct(version=VERSION)
        self.problem = ""  # why the file cannot be read; it is then never written
        self.reload()

    def reload(self) -> bool:
        """Reads the file if it has changed, and says whether it had."""
        stamp = self._read_stamp()
        if stamp == self._stamp:
            return False
        self._stamp, self.problem = stamp, ""
        try:
            self.taught = self._read(self._path) if stamp and self._path else Taught(version=VERSION)
        except ConfigError as error:
            self.problem = str(error)
        return True

    def change(self, edit: Callable[[Taught], object]) -> None:
        """Applies `edit` to what the file holds now. If that cannot be saved, nothing changes."""
        if not self._path:
            edit(self.taught)
            return
        from filelock import FileLock  # slow to import, and only teaching needs it

        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=LOCK_TIMEOUT_S):
                self.reload()
                if self.problem:
                    raise Car1Error(self.problem)
                changed = self.taught.model_copy(deep=True)
                edit(changed)
                self._write(self._path, changed)
                self.taught, self._stamp = changed, self._read_stamp()
        except OSError as error:
            raise Car1Error(f"{self._path}: {error.strerror or error}") from None

    def _read_stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat() if self._path else None
        except OSError:
            return None
        return status and (status.st_ino, status.st_mtime_ns, status.st_size)

    @staticmethod
    def _read(path: Path) -> Taught:
        data = read_yaml(path)
        version = check(_Versioned, data, path).version
        if version > VERSION:
            raise ConfigError(f"{path}: version {version}, but this car1 reads versions up to {VERSION}.")
        taught = check(Taught, data, path)
        if version == 1:
            routines = {name: _with_if_groups(steps) for name, steps in taught.routines.items()}
            taught = taught.model_copy(update={"version": VERSION, "routines": routines})
        return taught

    @staticmethod
    def _write(path: Path, taught: Taught) -> None:
        text = with_comments(_as_yaml(taught), path.read_bytes() if path.exists() else b"").encode()
        if len(text) > MAX_FILE_MB * 2**20:
            raise Car1Error(f"{path}: would be larger than the limit of {MAX_FILE_MB} MB.")
        write_atomically(path, text, 0o666 if path.exists() else 0o600)  # it holds names and reminders
