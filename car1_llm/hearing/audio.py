"""Sound from files and streams, as 16 kHz mono float32."""

from collections.abc import Iterator
from pathlib import Path
from typing import cast

import av
import av.container
import numpy as np
import soxr
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.mel import RATE_HZ, Samples

MAX_FILE_S = 600
MAX_BLOCK_S = 30
MAX_CHANNELS = 32
NOISY_DB = 20  # from speech's loud moments to its quiet ones; noise at 10 dB leaves about 14
# FFmpeg's own AMR decoders fail on the frames that a phone writes for a pause.
DECODERS = {"amrnb": "libopencore_amrnb", "amrwb": "libopencore_amrwb"}
DOWNMIX_MEMORY = 0.95  # from block to block
OPPOSED = -0.5  # correlation
RATES_HZ = range(8_000, 384_001)
# encoding: (type, the value of silence, full scale)
ENCODINGS = {"u8": ("u1", 2**7, 2**7), "s16": ("<i2", 0, 2**15), "s32": ("<i4", 0, 2**31), "f32": ("<f4", 0, 1)}


def silence(duration_s: float) -> Samples:
    return np.zeros(round(duration_s * RATE_HZ), np.float32)


def is_noisy(speech: Samples) -> bool:
    powers = [np.mean(np.square(part)) for part in np.array_split(speech, max(1, 30 * len(speech) // RATE_HZ))]
    quiet, loud = np.quantile(powers, (0.1, 0.9))
    return bool(loud < quiet * 10 ** (NOISY_DB / 10))


def read_audio(path: Path) -> Samples:
    """A whole recording, so that a damaged one is refused before any of it is obeyed."""
    if not path.is_file():
        raise Car1Error(f"{path}: there is no such audio file.")
    resampler, blocks, count = av.AudioResampler("flt", rate=RATE_HZ), [], 0
    downmix = Downmix()

    def mono(frames: list[av.AudioFrame]) -> list[Samples]:
        blocks = (np.asarray(frame.to_ndarray(), np.float32).reshape(frame.samples, -1) for frame in frames)
        return [downmix(_checked(block, str(path))) for block in blocks]

    try:
        # With no protocol allowed, a playlist cannot make FFmpeg open other files or hosts.
        with path.open("rb") as file, av.open(file, "r", options={"protocol_whitelist": "none"}) as container:
            for frame in _frames(container):
                blocks += mono(resampler.resample(frame))
                count += frame.samples
                if count > MAX_FILE_S * frame.sample_rate:
                    raise Car1Error(f"{path}: the recording is longer than {MAX_FILE_S // 60} minutes.")
            blocks += mono(resampler.resample(None))
    except (av.FFmpegError, OSError, ValueError, IndexError) as error:
        raise Car1Error(f"{path}: cannot be read as audio ({getattr(error, 'strerror', 'no sound track')}).") from None
    if not blocks:
        raise Car1Error(f"{path}: the recording is empty.")
    return np.concatenate(blocks, dtype=np.float32)


def _frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    stream = container.streams.audio[0]
    name = DECODERS.get(stream.codec_context.name) if stream.codec_context else None
    decoder = cast(av.AudioCodecContext, av.CodecContext.create(name, "r")) if name else stream
    for packet in container.demux(stream):
        yield from decoder.decode(packet)


class Downmix:
    """The mean of the channels. One that is wired the wrong way round is turned, or it would cancel the others."""

    def __init__(self) -> None:
        self._covariance, self._signs = np.zeros((0, 0)), np.ones(0, np.float32)

    def __call__(self, block: NDArray[np.float32]) -> Samples:
        """Samples by channels."""
        channels = block.shape[1]
        if channels == 1:
            return block[:, 0]
        if channels != len(self._signs):
            self._covariance, self._signs = np.zeros((channels, channels)), np.ones(channels, np.float32)
        self._covariance = DOWNMIX_MEMORY * self._covariance + block.T @ block
        powers = self._covariance.diagonal()
        loudest = powers.argmax()
        with_loudest = self._covariance[loudest] * self._signs * self._signs[loudest]
        self._signs[with_loudest < OPPOSED * np.sqrt(powers * powers[loudest])] *= -1
        return block @ self._signs / np.float32(channels)


class StreamDecoder:
    """Blocks of raw sound. The format may change from one block to the next."""

    def __init__(self) -> None:
        self._resampler: tuple[int, soxr.ResampleStream] | None = None
        self._downmix = Downmix()

    def decode(self, data: bytes, rate_hz: int, channels: int, encoding: str) -> Samples:
        if encoding not in ENCODINGS:
            raise Car1Error(f"Unknown audio encoding {encoding[:20]!r}. Known encodings: {', '.join(ENCODINGS)}.")
        if rate_hz not in RATES_HZ or not 1 <= channels <= MAX_CHANNELS:
            raise Car1Error(
                f"Audio has {rate_hz} Hz and {channels} channels; "
                f"it needs {RATES_HZ[0]} to {RATES_HZ[-1]} Hz and 1 to {MAX_CHANNELS} channels."
            )
        kind, zero, full_scale = ENCODINGS[encoding]
        count, left_over = divmod(len(data), channels * np.dtype(kind).itemsize)
        if left_over or count > MAX_BLOCK_S * rate_hz:
            raise Car1Error(f"A block of audio must hold whole samples, and at most {MAX_BLOCK_S} s of them.")
        scaled = (np.frombuffer(data, kind).astype(np.float32) - zero) / np.float32(full_scale)
        mono = self._downmix(_checked(scaled, "audio").reshape(count, channels))
        if rate_hz == RATE_HZ:
            return mono
        if not self._resampler or self._resampler[0] != rate_hz:
            # The better qualities hold sound back for longer, which would delay the stop reflex.
            self._resampler = (rate_hz, soxr.ResampleStream(rate_hz, RATE_HZ, 1, quality="LQ"))
        return self._resampler[1].resample_chunk(mono)


def _checked(samples: Samples, origin: str) -> Samples:
    if not np.isfinite(samples).all():
        raise Car1Error(f"{origin}: some samples are NaN or infinite.")
    return samples.clip(-1, 1)
