"""The engines that the settings ask for, quickest first. A later one takes no memory until it is needed."""

import threading
from collections.abc import Callable
from functools import cache

from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_llm.heap import release_free_memory
from car1_llm.hearing.engines import Engine
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.weights import is_at_hand, model_names, whisper_folder
from car1_llm.hearing.whisper import Whisper


class EngineLadder:
    def __init__(self, settings: HearingSettings, tell: Callable[[str], None], waits: bool) -> None:
        """Unless it `waits`, a later model is left out while it downloads."""
        self._settings, self._tell = settings, tell
        self._load = cache(self._make)
        self._first: Engine | None = None
        self._wanted = 1 if settings.asr_server else len(model_names(settings))
        is_ready = waits or all(is_at_hand(settings, index) for index in range(1, self._wanted))
        self._count = self._wanted if is_ready else 1

    def __len__(self) -> int:
        return self._count

    def engine(self, index: int) -> Engine | None:
        """None if a later one cannot be had. That is for good, since each try could keep a speaker waiting."""
        if not self._first:
            self._first = self._make(0)
            if self._count < self._wanted:  # only now, so that the first model has the whole line
                threading.Thread(target=self._fetch, daemon=True).start()
        if not index:
            return self._first
        try:
            return self._load(index)
        except Car1Error as error:
            self._count = index
            self._tell(notice("notice_one_speech_model", error))
            return None

    def rest(self) -> None:
        """Give back the memory of all but the first."""
        self._load.cache_clear()
        release_free_memory()

    def _make(self, index: int) -> Engine:
        if self._settings.asr_server:
            from car1_llm.hearing.server_engine import ServerEngine

            return ServerEngine(self._settings)
        whisper = Whisper(whisper_folder(self._settings, index), self._settings.asr_threads)
        release_free_memory()
        return whisper

    def _fetch(self) -> None:
        try:
            for index in range(1, self._wanted):
                whisper_folder(self._settings, index)
                self._count = index + 1
        except Car1Error as error:
            self._tell(notice("notice_one_speech_model", error))
