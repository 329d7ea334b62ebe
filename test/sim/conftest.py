import pytest

from car1_common.catalog import load_catalog
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import Simulation


@pytest.fixture
def simulate():
    """Makes simulations from settings, with geometric eyes unless told otherwise."""
    made = []

    def make(**given):
        settings = SimSettings(**{"eyes": "geometric", **given})
        made.append(Simulation(load_catalog(settings), settings))
        return made[-1]

    yield make
    for sim in made:
        sim.close()
