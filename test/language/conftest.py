import pytest

from car1_common.catalog import load_catalog
from car1_common.settings import Settings
from car1_llm.dialogue import Dialogue


@pytest.fixture(scope="session")
def catalog():
    return load_catalog(Settings())


@pytest.fixture(scope="session")
def shared(catalog):
    return Dialogue(catalog, None)


@pytest.fixture
def dialogue(shared):
    """Compiled once. A test that teaches anything makes its own."""
    shared.clear()
    return shared


@pytest.fixture
def configured(tmp_path):
    """A dialogue from the text of a skills file."""

    def make(text):
        path = tmp_path / "skills.yaml"
        path.write_text(text, encoding="utf-8")
        return Dialogue(load_catalog(Settings(config=str(path))), None)

    return make
