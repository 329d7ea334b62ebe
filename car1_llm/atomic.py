"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """A link at `path` is followed, not replaced. A file keeps its owners, and its mode as far as `mode` allows."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / path.name
        partial.touch(mode)
        with partial.open("wb") as file:
            with suppress(OSError):  # the file is new, or the disk has no owners
                before = path.stat()
                partial.chmod(before.st_mode & mode)
                os.chown(partial, before.st_uid, before.st_gid)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
