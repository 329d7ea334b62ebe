from pathlib import Path

import pytest

from car1_common.catalog import load_catalog
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.speech_models import SpeechModels


@pytest.fixture(scope="session")
def clips():
    return Path(__file__).with_name("clips")


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    return HearingSettings(asr_model="base", microphone="off", data_dir=tmp_path_factory.mktemp("hearing"))


@pytest.fixture(scope="session")
def catalog(settings):
    return load_catalog(settings)


@pytest.fixture(scope="session")
def dialogue(catalog):
    return Dialogue(catalog, None)


@pytest.fixture(scope="session")
def speech_models(settings, catalog):
    return SpeechModels(settings, catalog)
