import json

import numpy as np
import pytest

from car1_common.errors import Car1Error
from car1_common.settings import Settings
from car1_llm.voiceprints.speakers import Speakers, TooLittleSpeechError
from car1_llm.voiceprints.store import VoiceStore
from car1_llm.voiceprints.weights import WHEEL

JOHN, LINDA = "en_US-john-medium", "en_US-ljspeech-medium"


@pytest.fixture(scope="module")
def sentences(say):
    texts = ("Remember my voice, I live here.", "The green cube is on the coffee table.", "Bring me my cup, please.")
    return {voice: [say(text, voice) for text in texts] for voice in (JOHN, LINDA)}


@pytest.fixture
def speakers(tmp_path, sentences):
    speakers = Speakers(Settings(data_dir=tmp_path))
    speakers.enrol("John", sentences[JOHN][:2])
    return speakers


def test_enrolled_voices_are_told_from_each_other_and_from_strangers(speakers, sentences):
    assert speakers.identify(sentences[LINDA][2]) == ""
    speakers.enrol("小李", sentences[LINDA][:2])
    assert [speakers.identify(0.1 * sentences[voice][2]) for voice in (JOHN, LINDA)] == ["John", "小李"]


def test_it_does_not_guess_between_two_like_voices(speakers, sentences):
    speakers.enrol("Twin", sentences[JOHN][:2])
    assert speakers.identify(sentences[JOHN][2]) == ""


def test_a_voice_deleted_elsewhere_is_gone_at_once(speakers, sentences, tmp_path):
    assert Speakers(Settings(data_dir=tmp_path)).forget("john")
    assert (speakers.names(), speakers.identify(sentences[JOHN][2]), speakers.forget("John")) == ([], "", False)
    assert not any(path.stat().st_size for path in tmp_path.iterdir())


def test_only_the_owner_can_read_the_store(speakers, tmp_path):
    assert (tmp_path / "voiceprints.json").stat().st_mode & 0o077 == 0


def test_what_is_no_speech_is_nobody_and_enrols_nobody(speakers):
    for samples in (np.zeros(0), np.zeros(80_000), np.full(80_000, np.nan), np.full(100, np.inf)):
        assert speakers.identify(samples) == ""
        with pytest.raises(TooLittleSpeechError):
            speakers.enrol("Nobody", [samples])
    for name in (" ", "x" * 65, "a\x1b"):
        with pytest.raises(Car1Error, match="A name"):
            speakers.enrol(name, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "damaged"),
        (json.dumps({"version": 1, "voices": {"a": [0.5]}}), "damaged"),
        (json.dumps({"version": 2, "people": []}), "another version"),
    ],
)
def test_a_damaged_or_newer_store_is_left_as_it_is(tmp_path, content, cause):
    (path := tmp_path / "voiceprints.json").write_text(content)
    with pytest.raises(Car1Error, match=cause):
        Speakers(Settings(data_dir=tmp_path)).forget("a")
    assert path.read_text() == content


def test_no_model_is_needed_until_someone_enrols(tmp_path, sentences):
    speakers = Speakers(Settings(data_dir=tmp_path, models_dir=tmp_path))
    assert speakers.identify(sentences[JOHN][0]) == ""
    with pytest.raises(Car1Error, match="lacks"):
        speakers.enrol("John", sentences[JOHN])
    (tmp_path / WHEEL).write_bytes(b"cut short")
    with pytest.raises(Car1Error, match="damaged"):
        speakers.enrol("John", sentences[JOHN])


def test_format_version_1_opens_whole(tmp_path):
    voices = {"小明": [0.0625] * 256, "Ann": [0.0, 0.088] * 128}
    (tmp_path / "voiceprints.json").write_text(json.dumps({"version": 1, "voices": voices}))
    assert VoiceStore(tmp_path).read() == voices
