"""A microphone that may be missing, muted, unplugged and plugged in again."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_llm.hearing.audio import StreamDecoder
from car1_llm.mel import Samples
from car1_llm.sound_devices import device_of, look_for_new_devices

BLOCK_S = 0.032  # the detector of speech takes no less at a time
RETRY_S = 2.0
STALLED_S = 1.5
SILENT_S = 10.0
SILENT_PEAK = 2 / 2**15  # even a quiet room is louder


def is_sound(samples: Samples) -> bool:
    return bool(np.abs(samples).max(initial=0) > SILENT_PEAK)


class Microphone:
    """`on_block(samples, after_gap)` and `on_trouble(text)` are called on its own thread. No text means all is well."""

    def __init__(self, name: str, on_block: Callable[[Samples, bool], None], on_trouble: Callable[[str], None]) -> None:
        self._device = device_of(name)
        self._on_block, self._on_trouble = on_block, on_trouble
        self._trouble = ""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(STALLED_S)

    def _run(self) -> None:
        try:
            import sounddevice
        except OSError:
            self._report(notice("notice_no_portaudio"))
            return
        while not self._closed.is_set():
            try:
                self._record(sounddevice)
            except (sounddevice.PortAudioError, ValueError, Car1Error) as error:
                self._report(notice("notice_no_microphone", error))
            if not self._closed.wait(RETRY_S):
                look_for_new_devices(sounddevice)

    def _record(self, sounddevice: Any) -> None:
        blocks: SimpleQueue[tuple[bytes, bool]] = SimpleQueue()
        device = sounddevice.query_devices(self._device, "input")
        # Many interfaces carry a single microphone on the second of two channels.
        rate_hz, channels = int(device["default_samplerate"]), min(2, device["max_input_channels"])

        def on_block(data: Any, _count: int, _times: Any, status: Any) -> None:
            blocks.put((bytes(data), status.input_overflow))

        decoder, silent_s, after_gap = StreamDecoder(), 0.0, True
        size = round(BLOCK_S * rate_hz)
        with sounddevice.RawInputStream(rate_hz, size, self._device, channels, "int16", callback=on_block):
            while not self._closed.is_set():
                try:
                    data, overflowed = blocks.get(timeout=STALLED_S)
                except Empty:
                    raise Car1Error("It has stopped sending sound. Is it unplugged?") from None
                samples = decoder.decode(data, rate_hz, channels, "s16")
                self._on_block(samples, after_gap or overflowed)
                after_gap = False
                if is_sound(samples):
                    silent_s = 0.0
                    self._report("")
                elif (silent_s := silent_s + BLOCK_S) > SILENT_S:
                    self._report(notice("notice_microphone_silent"))

    def _report(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._on_trouble(trouble)
