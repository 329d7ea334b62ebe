from contextlib import contextmanager

import pytest
from scenarios import follow_truth

from car1_app.graph import HEARING, SPEAKING
from car1_app.session import open_session
from car1_app.settings import graph_settings


@pytest.fixture(scope="session")
def start_graph():
    @contextmanager
    def start(**given):
        settings = graph_settings({"speed": 8, "eyes": "geometric", "no_llm": True, **given})
        with open_session(settings, isolated=True, without=[HEARING, SPEAKING]) as session:
            yield session

    return start


@pytest.fixture(scope="module")
def session(start_graph):
    with start_graph() as started:
        yield started


@pytest.fixture(scope="module")
def robot(session):
    return session.robot


@pytest.fixture(scope="module")
def truth(robot):
    return follow_truth(robot)
