import os
import sys
import time

import pytest

from car1_app.domains import claim_private_domain


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline_s = time.monotonic() + 90
        while not (value := condition()):
            assert time.monotonic() < deadline_s, "It never happened."
            time.sleep(0.05)
        return value

    return wait


@pytest.fixture(scope="session")
def car1():
    return [sys.executable, "-m", "car1_app"]


@pytest.fixture
def own_world(tmp_path, monkeypatch):
    """The environment of a quiet, cheap graph that no other graph can meet."""
    domain, lock = claim_private_domain()
    given = {"data_dir": tmp_path, "eyes": "geometric", "parts": "body,chat", "speed": 4, "no_llm": 1}
    for name, value in given.items():
        monkeypatch.setenv(f"CAR1_{name.upper()}", str(value))
    monkeypatch.setenv("ROS_DOMAIN_ID", str(domain))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    with lock:
        yield dict(os.environ)
