import pytest
from language.chat import Chat

from car1_common.catalog import load_catalog
from car1_common.settings import Settings


@pytest.fixture(scope="session")
def catalog():
    return load_catalog(Settings())


@pytest.fixture(scope="session")
def shared(catalog):
    return Chat(catalog)


@pytest.fixture
def dialogue(catalog):
    return Chat(catalog)


@pytest.fixture
def configured(tmp_path):
    """A dialogue from the text of a skills file."""

    def make(text):
        path = tmp_path / "skills.yaml"
        path.write_text(text, encoding="utf-8")
        return Chat(load_catalog(Settings(config=str(path))))

    return make
