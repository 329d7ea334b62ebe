import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("given", "run"),
    [([], "run"), (["--page-port", "8701"], "run --page-port 8701"), (["do", "hi"], "do hi"), (["--help"], "--help")],
)
def test_flags_with_no_command_go_to_run(tmp_path, given, run):
    """Beside an environment that installs nothing, and a `car1` that repeats its arguments."""
    script = shutil.copy(Path(__file__).parents[2] / "scripts" / "run", tmp_path)
    (tmp_path / "environment").touch()
    (tmp_path / "car1").write_text('#!/bin/sh\nprintf %s "$*"')
    (tmp_path / "car1").chmod(0o700)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert subprocess.check_output([script, *given], env=environment, text=True) == run
