"""The file of enrolled voices. Only its owner can read it, and a damaged or newer one is never overwritten."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import Field, TypeAdapter

from car1_common.errors import Car1Error
from car1_llm.atomic import write_atomically
from car1_llm.voiceprints.weights import WIDTH

VERSION = 1  # it also stands for the encoder: another's voiceprints would mean nothing
LOCK_TIMEOUT_S = 5

Voiceprints = dict[str, list[float]]
_VOICES: TypeAdapter[Voiceprints] = TypeAdapter(
    dict[str, Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=WIDTH, max_length=WIDTH)]]
)


class VoiceStore:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "voiceprints.json"

    def read(self) -> Voiceprints:
        """Read each time, so that a voice deleted by another process is forgotten at once."""
        try:
            content = json.loads(self.path.read_bytes())
            if content["version"] != VERSION:
                raise Car1Error(f"{self.path} is from another version of car1. Move it away to enrol afresh.")
            return _VOICES.validate_python(content["voices"])
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise Car1Error(f"Cannot read {self.path}: {error.strerror}.") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Car1Error(f"{self.path} is damaged. Move it away to enrol afresh.") from None

    @contextmanager
    def editing(self) -> Iterator[Voiceprints]:
        """The voices, to change in place. They are saved unless the block raises."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_TIMEOUT_S):
                voices = self.read()
                yield voices
                self._write(voices)
        except OSError as error:
            raise Car1Error(f"Cannot write {self.path}: {error}") from None

    def _write(self, voices: Voiceprints) -> None:
        if voices:
            write_atomically(self.path, json.dumps({"version": VERSION, "voices": voices}).encode(), mode=0o600)
        else:
            self.path.resolve().unlink(missing_ok=True)
