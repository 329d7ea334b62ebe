"""Naming a microphone or a loudspeaker."""


def device_of(setting: str) -> int | str | None:
    """As sounddevice takes it: the default, a number, or part of a name."""
    return None if setting == "default" else int(setting) if setting.isdecimal() else setting
