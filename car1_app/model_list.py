"""Every hub file that these settings call for."""

from car1_app.settings import GraphSettings
from car1_llm.hearing import weights
from car1_llm.reflex.features import whisper_settings
from car1_llm.speaking import synthesiser


def hub_files(settings: GraphSettings) -> list[tuple[str, str]]:
    """(repository, file) pairs."""
    listings = (
        weights.hub_files(settings),
        weights.hub_files(whisper_settings(settings)),
        synthesiser.hub_files(settings),
    )
    return sorted({(repository, name) for files in listings for repository, names in files.items() for name in names})
