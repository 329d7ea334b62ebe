"""Checks of this machine: models, sound and the language model's server."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from queue import Empty, SimpleQueue

from car1_app.checks.findings import Finding
from car1_app.model_list import hub_files
from car1_app.settings import GraphSettings
from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.models import local_file
from car1_common.notices import read_notice
from car1_llm.hearing.microphone import Microphone, is_sound
from car1_llm.model.assistant import Assistant
from car1_llm.sound_devices import device_of
from car1_llm.speaking.loudspeaker import Loudspeaker

LISTEN_S = 3.0


def models(settings: GraphSettings) -> Iterator[Finding]:
    for repository, pairs in groupby(hub_files(settings), key=itemgetter(0)):
        missing = ", ".join(name for _, name in pairs if not local_file(settings, repository, name))
        if not missing:
            yield Finding("ok", "models", repository)
        elif settings.models_dir:
            yield Finding("FAULT", "models", f"{repository} lacks {missing}. Run `car1 bundle` on a connected machine.")
        else:
            fix = "With no internet, use `car1 bundle` and --models-dir."
            yield Finding("note", "models", f"{repository} will download {missing} on first use. {fix}")


def sound(settings: GraphSettings) -> Iterator[Finding]:
    try:
        import sounddevice
    except OSError:
        yield Finding("note", "sound", "PortAudio is missing, so only typing works. `sudo apt install libportaudio2`")
        return
    for subject, kind in (("microphone", "input"), ("loudspeaker", "output")):
        name = getattr(settings, subject)
        if name == "off":
            continue
        try:
            device = sounddevice.query_devices(device_of(name), kind)["name"]
        except (sounddevice.PortAudioError, ValueError):
            known = [device["name"] for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]
            fix = f"Choose with --{subject}: {', '.join(known)}." if known else "Plug one in."
            yield Finding("note" if name == "default" else "FAULT", subject, f"No device '{name}'. {fix}")
            continue
        trouble = _try_microphone(name) if kind == "input" else _try_loudspeaker(name)
        yield Finding("FAULT", subject, f"{device}: {trouble}") if trouble else Finding("ok", subject, device)


def _try_microphone(name: str) -> str:
    news: SimpleQueue[str] = SimpleQueue()  # an empty text is a sound
    microphone = Microphone(name, lambda samples, _: news.put("") if is_sound(samples) else None, news.put)
    try:
        words, cause = read_notice(news.get(timeout=LISTEN_S))
        return f"{words.get('en', '')} {cause}".strip()
    except Empty:
        return "It opens, but sends only silence. Is it muted?"
    finally:
        microphone.close()


def _try_loudspeaker(name: str) -> str:
    try:
        Loudspeaker(name).close()
    except Car1Error as error:
        return f"{error}. Is another program using it?"
    return ""


def language_model(settings: GraphSettings, catalog: Catalog) -> Iterator[Finding]:
    if not settings.asks_model:
        yield Finding("ok", "language model", "none is named, so the grammar works alone")
        return
    try:
        yield Finding("ok", "language model", Assistant(settings, catalog).check())
    except Car1Error as error:
        yield Finding("FAULT", "language model", f"{error} Until then, the grammar works alone.")
