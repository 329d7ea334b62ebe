"""Every hub file that these settings call for."""

from car1_app.settings import GraphSettings
from car1_llm.hearing import weights
from car1_llm.speaking import synthesiser


def hub_files(settings: GraphSettings) -> list[tuple[str, str]]:
    """(repository, file) pairs."""
    listings = (weights.hub_files(settings), synthesiser.hub_files(settings))
    return [(repository, name) for listing in listings for repository, names in listing.items() for name in names]
