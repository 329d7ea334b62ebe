import numpy as np
import pytest

from car1_common.errors import Car1Error
from car1_common.settings import read_settings
from car1_llm.speaking.phrases import Phrase, usual_phrases
from car1_llm.speaking.playlist import RATE_HZ
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.synthesiser import Synthesiser, hub_files


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return SpeakingSettings(speech_cache_dir=tmp_path_factory.mktemp("speech"))


@pytest.fixture(scope="module")
def synthesiser(settings):
    return Synthesiser(settings)


def test_english_is_spoken_and_not_stored(synthesiser, settings):
    before = list(settings.speech_cache_dir.rglob("*"))
    samples = synthesiser.speak(Phrase("Your medicine is on the nightstand.", "en"))
    assert 1 < len(samples) / RATE_HZ < 4
    assert samples.std() > 1000
    assert list(settings.speech_cache_dir.rglob("*")) == before


def test_a_usual_phrase_needs_no_voice_the_next_time(synthesiser, settings, tmp_path):
    phrase = usual_phrases("en")[0]
    samples = synthesiser.speak(phrase)
    without_models = Synthesiser(settings.model_copy(update={"models_dir": tmp_path}))
    assert np.array_equal(without_models.speak(phrase), samples)


def test_a_damaged_phrase_is_made_again(synthesiser, settings):
    phrase = usual_phrases("en")[1]
    synthesiser.speak(phrase)
    for path in settings.speech_cache_dir.rglob("*.flac"):
        path.write_bytes(b"damaged")
    synthesiser.speak.cache_clear()
    assert synthesiser.speak(phrase).std() > 1000


@pytest.mark.parametrize("language", ["zh", "en"])
def test_missing_and_damaged_voices_are_named(tmp_path, language):
    settings = SpeakingSettings(models_dir=tmp_path)
    with pytest.raises(Car1Error, match=f"lacks.*{settings.voices[language]}"):
        Synthesiser(settings).voice(language)
    for repository, files in hub_files(settings).items():
        for path in (tmp_path / repository / file for file in files):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    with pytest.raises(Car1Error, match="Cannot load"):
        Synthesiser(settings).voice(language)


def test_two_piper_voices_are_both_bundled():
    files = hub_files(SpeakingSettings(chinese_voice="zh_CN-huayan-medium"))["rhasspy/piper-voices"]
    assert "zh/zh_CN/huayan/medium/zh_CN-huayan-medium.onnx" in files
    assert "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx" in files


def test_a_misspelt_voice_is_refused():
    with pytest.raises(Car1Error, match="english_voice"):
        read_settings(SpeakingSettings, {"english_voice": "ljspeech"})
