"""The places, routines and belongings that users have taught, kept in one YAML file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field

from car1_common.errors import Car1Error, ConfigError
from car1_common.geometry import Pose
from car1_common.yaml_files import MAX_FILE_MB, Section, check, read_yaml
from car1_llm.atomic import write_atomically

VERSION = 1
LOCK_TIMEOUT_S = 2


class Taught(Section):
    version: int
    places: dict[str, Pose] = Field(default_factory=dict)
    routines: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)  # JSON intents, checked again at each use
    people: dict[str, dict[str, str]] = Field(default_factory=dict)  # person: kind of object: the colour of theirs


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
        if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
            raise ConfigError(f"{path}: version {data['version']}, but this car1 reads version {VERSION}.")
        return check(Taught, data, path)

    @staticmethod
    def _write(path: Path, taught: Taught) -> None:
        text = yaml.dump(
            taught.model_dump(mode="json"),
            Dumper=yaml.CSafeDumper,
            encoding="utf-8",
            allow_unicode=True,
            sort_keys=False,
            default_flow_style=None,
        )
        if len(text) > MAX_FILE_MB * 2**20:
            raise Car1Error(f"{path}: would be larger than the limit of {MAX_FILE_MB} MB.")
        write_atomically(path, text)
