"""Microphone faults, on a stand-in for the sound card."""

import sys
import threading
from contextlib import contextmanager
from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pytest

from car1_llm.hearing import microphone
from car1_llm.hearing.microphone import BLOCK_S, SILENT_S, Microphone

RATE_HZ = 48000


class SoundCard:
    PortAudioError = OSError

    def __init__(self):
        self.plugged_in = self._listed = False
        self.opened = threading.Event()

    def _terminate(self):
        self._listed = False

    def _initialize(self):
        self._listed = self.plugged_in

    def query_devices(self, device, kind):
        if not self._listed:
            raise ValueError("No input device matching 'usb'")
        return {"default_samplerate": RATE_HZ, "max_input_channels": 1}

    @contextmanager
    def RawInputStream(self, *_, callback):
        self._callback = callback
        self.opened.set()
        try:
            yield
        finally:
            self.opened.clear()

    def send(self, level, duration_s):
        assert self.opened.wait(60)
        for _ in range(round(duration_s / BLOCK_S)):
            block = np.resize(np.int16([level] * 24 + [-level] * 24), round(BLOCK_S * RATE_HZ))
            self._callback(block.tobytes(), len(block), None, SimpleNamespace(input_overflow=False))


@pytest.fixture
def card(monkeypatch):
    monkeypatch.setattr(microphone, "RETRY_S", 0.01)
    monkeypatch.setitem(sys.modules, "sounddevice", SoundCard())
    return sys.modules["sounddevice"]


def test_missing_muted_and_unplugged_are_each_reported_once_and_mended(card):
    troubles, gaps = SimpleQueue(), []
    mic = Microphone("usb", lambda samples, after_gap: gaps.append(after_gap), troubles.put)
    try:
        assert "No input device" in troubles.get(timeout=60)
        card.plugged_in = True
        card.send(100, 0.1)
        assert troubles.get(timeout=60) == ""
        card.send(0, SILENT_S + 1)
        assert "muted" in troubles.get(timeout=60)
        card.send(100, 0.1)
        assert troubles.get(timeout=60) == ""
        assert "unplugged" in troubles.get(timeout=60)
        card.send(100, 0.1)
        assert troubles.get(timeout=60) == ""
        assert sum(gaps) == 2
    finally:
        mic.close()
