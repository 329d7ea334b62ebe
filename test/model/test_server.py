import shlex
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bench.stand_in import StandIn
from car1_llm.model.assistant import Assistant
from car1_llm.model.settings import ModelSettings

ROOT = Path(__file__).parents[2]


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def server_command(port):
    code = f"from bench.stand_in import StandIn; StandIn('[]', port={port}).ended.wait(120)"
    return f"cd {shlex.quote(str(ROOT))} && {shlex.join([sys.executable, '-c', code])}"


def assistant(catalog, folder, port, command):
    return Assistant(ModelSettings(llm=f"http://127.0.0.1:{port}", llm_command=command, data_dir=folder), catalog)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition):
    for _ in range(1000):
        if condition():
            return True
        time.sleep(0.02)
    return False


def test_an_absent_server_is_started_awaited_and_ended(catalog, tmp_path, port):
    model = assistant(catalog, tmp_path, port, server_command(port))
    assert "car1 will run" in model.check()
    assert not listening(port)
    model.prepare()
    assert "serves stand-in" in model.check()
    model.close()
    assert not listening(port)


def test_a_running_server_is_neither_started_nor_ended(catalog, tmp_path):
    with StandIn("[]") as server:
        model = assistant(catalog, tmp_path, server.server_port, f"touch {tmp_path}/started")
        model.prepare()
        model.close()
        assert listening(server.server_port)
    assert not (tmp_path / "started").exists()


def test_a_command_that_fails_is_reported_with_its_log(catalog, tmp_path, port):
    model = assistant(catalog, tmp_path, port, "echo no weights; exit 3")
    model.prepare()
    assert f"status 3. See {tmp_path}/model-server.log" in model.trouble
    assert (tmp_path / "model-server.log").read_text() == "no weights\n"


def test_the_server_ends_when_its_owner_is_killed(tmp_path, port):
    code = (
        "import pathlib, sys, time; from car1_llm.model import endpoint, server;"
        f"at = endpoint.endpoint_at('http://127.0.0.1:{port}');"
        "owned = server.Server(sys.argv[1], at, pathlib.Path(sys.argv[2]));"
        "owned.start_unless_running(); time.sleep(120)"
    )
    with subprocess.Popen([sys.executable, "-c", code, server_command(port), tmp_path / "log"], cwd=ROOT) as owner:
        started = eventually(lambda: listening(port))
        owner.kill()
    assert started
    assert eventually(lambda: not listening(port))
