from pathlib import Path

import av
import numpy as np
import pytest
import soxr

from car1_llm.hearing.audio import read_audio
from car1_llm.mel import RATE_HZ

CLIP = Path(__file__).parents[1] / "hearing" / "clips" / "go_kitchen.flac"


@pytest.mark.parametrize("suffix", ["amr", "3gp"])
def test_a_phones_amr_recording_with_pauses_is_read_whole(tmp_path, suffix):
    speech = np.pad(read_audio(CLIP), RATE_HZ)
    frame = av.AudioFrame.from_ndarray(soxr.resample(speech, RATE_HZ, 8000)[None], format="flt", layout="mono")
    frame.sample_rate, path = 8000, tmp_path / f"memo.{suffix}"
    with av.open(path, "w") as file:
        stream = file.add_stream("libopencore_amrnb", 8000, {"dtx": "1"}, layout="mono", bit_rate=12_200)
        file.mux([*stream.encode(frame), *stream.encode(None)])
    heard = read_audio(path)
    assert len(heard) == pytest.approx(len(speech), abs=0.05 * RATE_HZ)
    loudness = [np.std(np.array_split(sound[: len(speech) // 40 * 40], 40), axis=1) for sound in (speech, heard)]
    assert np.corrcoef(loudness)[0, 1] > 0.9
