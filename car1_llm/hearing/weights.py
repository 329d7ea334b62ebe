"""Whisper's weights: fetched as safetensors, and converted once."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from car1_common.errors import Car1Error
from car1_common.models import local_file, model_files
from car1_llm.hearing.settings import HearingSettings

REPOSITORY = "openai/whisper-{size}"
SIZES = ("tiny", "base", "small", "medium")
SOURCE_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
CONVERTED_FILES = ("model.bin", "config.json", "tokenizer.json")


def hub_files(settings: HearingSettings) -> dict[str, tuple[str, ...]]:
    """The files that recognition downloads, by repository."""
    names = [] if settings.asr_server else model_names(settings)
    return {REPOSITORY.format(size=name): SOURCE_FILES for name in names if name in SIZES}


def model_names(settings: HearingSettings) -> list[str]:
    return [name.strip() for name in settings.asr_model.split(",")]


def whisper_folder(settings: HearingSettings, index: int = 0) -> Path:
    """One of the chosen models, as a folder that faster-whisper can load."""
    name = model_names(settings)[index]
    if name in SIZES:
        return _converted(model_files(settings, REPOSITORY.format(size=name), SOURCE_FILES), name)
    folder = Path(name).expanduser()
    if not _is_converted(folder):
        raise Car1Error(
            f"Unknown speech model '{name}'. "
            f"Give {', '.join(SIZES)}, or a folder that holds {', '.join(CONVERTED_FILES)}."
        )
    return folder


def is_at_hand(settings: HearingSettings, index: int) -> bool:
    """Whether `whisper_folder` will give it at once."""
    if (name := model_names(settings)[index]) not in SIZES:
        return _is_converted(Path(name).expanduser())
    weights = local_file(settings, REPOSITORY.format(size=name), "model.safetensors")
    return weights is not None and _int8_folder(weights.parent, name).is_dir()


def stamp_of(weights: Path) -> str:
    """A name for what is made from these weights, which changes when they do."""
    status = weights.stat()
    return hashlib.sha256(f"{weights.resolve()} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:12]


def _is_converted(folder: Path) -> bool:
    return all((folder / name).is_file() for name in CONVERTED_FILES)


def _int8_folder(source: Path, size: str) -> Path:
    return user_cache_path("car1") / f"whisper-{size}-int8-{stamp_of(source / 'model.safetensors')}"


def _converted(source: Path, size: str) -> Path:
    from filelock import FileLock

    folder = _int8_folder(source, size)
    if folder.is_dir():
        return folder
    partial = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                # The folder gets its name only when whole, so a conversion that was cut short is simply done again.
                partial.mkdir(exist_ok=True)
                convert(source, partial)
                partial.rename(folder)
    except OSError as error:
        raise Car1Error(f"Cannot write the speech model to {folder}: {error}") from None
    return folder


def convert(source: Path, target: Path) -> None:
    """In another process: it holds Python's lock for seconds, in which no stop would be heard, and takes a gigabyte."""
    command = [sys.executable, "-m", "car1_llm.hearing.conversion", str(source), str(target)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, env=environment)
    if ended.returncode:
        killed = f"Converting the speech model in {source} was ended by signal {-ended.returncode}. Is memory short?"
        raise Car1Error(ended.stderr.strip().rpartition("\n")[2] if ended.returncode > 0 else killed)
