import pytest

from car1_common.errors import Car1Error
from car1_common.models import model_files
from car1_llm.hearing import weights
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.weights import SOURCE_FILES, hub_files, whisper_folder
from car1_llm.hearing.whisper import Whisper


@pytest.fixture
def own_copy(settings, tmp_path, monkeypatch):
    """Settings with a models folder and a cache of their own."""
    source, folder = model_files(settings, "openai/whisper-base", SOURCE_FILES), tmp_path / "openai/whisper-base"
    folder.mkdir(parents=True)
    for name in SOURCE_FILES:
        (folder / name).symlink_to(source / name)
    monkeypatch.setattr(weights, "user_cache_path", lambda _: tmp_path / "cache")
    return settings.model_copy(update={"models_dir": tmp_path})


def test_a_conversion_cut_short_is_done_again_and_then_kept(own_copy, monkeypatch):
    def disk_fills(source, target):
        (target / "model.bin").write_bytes(b"half")
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(weights, "convert", disk_fills)
        with pytest.raises(Car1Error, match="No space left"):
            whisper_folder(own_copy)
    folder = whisper_folder(own_copy)
    assert (folder / "model.bin").stat().st_size > 50e6
    monkeypatch.setattr(weights, "convert", disk_fills)
    assert whisper_folder(own_copy) == folder
    assert whisper_folder(HearingSettings(asr_model=str(folder))) == folder


def test_weights_cut_short_are_named(own_copy):
    path = own_copy.models_dir / "openai/whisper-base/model.safetensors"
    with path.open("rb") as file:
        beginning = file.read(100_000)
    path.unlink()
    path.write_bytes(beginning)
    with pytest.raises(Car1Error, match="damaged"):
        whisper_folder(own_copy)


def test_a_damaged_converted_model_is_named(tmp_path):
    for name in weights.CONVERTED_FILES:
        (tmp_path / name).write_text("{}")
    with pytest.raises(Car1Error, match="Cannot load"):
        Whisper(tmp_path, threads=1)


def test_an_unknown_model_lists_the_sizes():
    with pytest.raises(Car1Error, match="tiny, base, small"):
        whisper_folder(HearingSettings(asr_model="huge"))


def test_a_bundle_holds_every_chosen_size():
    chosen = HearingSettings(asr_model="tiny, small,/my/folder")
    assert list(hub_files(chosen)) == ["openai/whisper-tiny", "openai/whisper-small"]
