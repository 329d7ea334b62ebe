"""Naming and finding a microphone or a loudspeaker."""

from typing import Any


def device_of(setting: str) -> int | str | None:
    """As sounddevice takes it: the default, a number, or part of a name."""
    return None if setting == "default" else int(setting) if setting.isdecimal() else setting


def look_for_new_devices(sounddevice: Any) -> None:
    """PortAudio lists devices only as it starts, and sounddevice has no public way to restart it."""
    sounddevice._terminate()
    sounddevice._initialize()
