import pytest

from car1_common.catalog import load_catalog
from car1_common.settings import Settings


@pytest.fixture(scope="session")
def catalog():
    return load_catalog(Settings())
