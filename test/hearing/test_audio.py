import numpy as np
import pytest
import soundfile

from car1_common.errors import Car1Error
from car1_llm.hearing.audio import ENCODINGS, MAX_FILE_S, StreamDecoder, read_audio
from car1_llm.mel import RATE_HZ


def tone(rate_hz):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate_hz) / rate_hz)


def is_that_tone(samples):
    pitch_hz = np.abs(np.fft.rfft(samples, RATE_HZ)).argmax()
    return (
        samples.dtype == np.float32 and abs(len(samples) - RATE_HZ) < 1500 and pitch_hz == 440 and samples.std() > 0.3
    )


@pytest.mark.parametrize(
    ("name", "rate_hz", "channels", "subtype"),
    [
        ("a.wav", 8000, 1, "PCM_U8"),
        ("a.wav", 48000, 6, "FLOAT"),
        ("a.flac", 44100, 2, "PCM_24"),
        ("a.ogg", 22050, 1, "VORBIS"),
        ("a.mp3", 44100, 2, "MPEG_LAYER_III"),
    ],
)
def test_usual_files(tmp_path, name, rate_hz, channels, subtype):
    soundfile.write(tmp_path / name, np.tile(tone(rate_hz)[:, None], channels), rate_hz, subtype)
    assert is_that_tone(read_audio(tmp_path / name))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(("rate_hz", "channels"), [(8000, 1), (16000, 4), (44100, 2)])
def test_usual_streams(encoding, rate_hz, channels):
    kind, zero, full_scale = ENCODINGS[encoding]
    frames, decoder = (np.tile(tone(rate_hz)[:, None], channels) * full_scale + zero).astype(kind), StreamDecoder()
    blocks = [decoder.decode(block.tobytes(), rate_hz, channels, encoding) for block in np.array_split(frames, 47)]
    assert is_that_tone(np.concatenate(blocks))


def test_bad_files_are_refused_by_cause(tmp_path, clips):
    (tmp_path / "nothing.wav").touch()
    (tmp_path / "text.wav").write_text("not sound " * 100)
    (tmp_path / "cut.flac").write_bytes((clips / "go_kitchen.flac").read_bytes()[:20_000])
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile tone.wav\n")
    soundfile.write(tmp_path / "tone.wav", tone(RATE_HZ), RATE_HZ)
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), RATE_HZ)
    soundfile.write(tmp_path / "nan.wav", np.full(800, np.nan), RATE_HZ, "FLOAT")
    soundfile.write(tmp_path / "long.flac", np.zeros((MAX_FILE_S + 1) * 8000, np.int16), 8000)
    causes = {"missing.wav": "no such", "empty.wav": "empty", "nan.wav": "NaN", "long.flac": "longer than"}
    for name, cause in (causes | dict.fromkeys(["nothing.wav", "text.wav", "cut.flac", "list.wav"], "cannot")).items():
        with pytest.raises(Car1Error, match=f"{name}: .*{cause}"):
            read_audio(tmp_path / name)


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ((b"ab", 16000, 1, "mp3"), "encoding"),
        ((b"ab", 0, 1, "s16"), "0 Hz"),
        ((b"ab", 16000, 0, "s16"), "0 channels"),
        ((b"abc", 16000, 1, "s16"), "whole samples"),
        ((bytes(8000 * 31), 8000, 1, "u8"), "at most"),
        ((np.float32("inf").tobytes(), 16000, 1, "f32"), "infinite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_blocks_are_refused_by_cause(block, cause):
    with pytest.raises(Car1Error, match=cause):
        StreamDecoder().decode(*block)


def test_channels_of_opposite_phase_do_not_cancel(tmp_path):
    wave = np.sin(np.arange(16000, dtype=np.float32) / 5) / 2
    stereo = np.column_stack([wave, -wave])
    soundfile.write(tmp_path / "a.wav", stereo, 16000)
    for mono in (read_audio(tmp_path / "a.wav"), StreamDecoder().decode(stereo.tobytes(), 16000, 2, "f32")):
        assert np.allclose(abs(mono), abs(wave), atol=1e-3)
