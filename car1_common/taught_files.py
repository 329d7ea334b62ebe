"""Which file holds what was taught. Each real robot, map and flat has its own: a place means nothing elsewhere."""

import os
import shutil
from pathlib import Path

from car1_common.settings import CONFIG_DIR, Settings
from car1_common.skills_file import locate

BY_FOLDER = "taught-for"  # under the data folder, it mirrors the folders of users' own files


def taught_file(settings: Settings, simulated: bool) -> Path:
    """At first use, it starts with whatever was taught for this robot or world under an earlier path."""
    world = settings.map or settings.flat
    parts = [] if simulated else ["robot", Path(settings.config).stem]
    parts += [world.resolve().parent.name, world.stem] if world else []
    by_name = settings.data_dir / ("-".join(filter(None, ["taught", *parts, *settings.namespace.split("/")])) + ".yaml")
    source = (world or (CONFIG_DIR if simulated else locate(settings.config, Path()))).resolve()
    if source.is_relative_to(CONFIG_DIR.resolve()):
        return by_name
    root = settings.data_dir / BY_FOLDER
    own = root.joinpath(*source.parent.parts[1:], by_name.name)
    try:
        if not own.exists() and (earlier := _before_a_move(root, own, source) or _shared(by_name, source)):
            own.parent.mkdir(parents=True, exist_ok=True)
            partial = own.with_suffix(f".{os.getpid()}")  # every node does this as it starts
            shutil.copy(earlier, partial)
            partial.replace(own)
    except OSError:  # a full or read-only disk must not hide what was taught
        return by_name if by_name.exists() else own
    return own


def _before_a_move(root: Path, own: Path, source: Path) -> Path | None:
    """The file of a source that had this name, in a folder of this name, and is there no longer."""
    left = [
        file
        for file in root.rglob("*.yaml")
        if file.parts[-2:] == own.parts[-2:] and not Path("/", file.parent.relative_to(root), source.name).exists()
    ]
    return max(left, key=os.path.getmtime, default=None)


def _shared(by_name: Path, source: Path) -> Path | None:
    """Version 0.1 kept one file for all sources of one name. A source that is newer than its first copy had no part."""
    if not by_name.exists():
        return None
    mark = by_name.with_suffix(".copied")
    if not mark.exists():
        mark.touch()
    elif source.stat().st_mtime > mark.stat().st_mtime:
        return None
    return by_name
