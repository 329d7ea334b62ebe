"""Keeps the synthesis worker busy: first with what is to be said, then with the usual phrases."""

import math
from collections import Counter
from collections.abc import Callable

from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_llm.speaking.phrases import Phrase, phrases_of, usual_phrases
from car1_llm.speaking.playlist import RATE_HZ, SILENCE, Playlist, Sound
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.synthesis_process import SynthesisProcess

LONGEST_TEXT = 10_000  # characters of one message
RETRY_S = 60.0
SLOW_PACE, SLOW_PHRASES = 3.0, 3  # seconds of work for one of speech, this often in a row
REST_AFTER_S = 120.0  # with nothing said or heard; the voices take most of the graph's memory


class SynthesisQueue:
    def __init__(self, settings: SpeakingSettings, notify: Callable[[str], None]) -> None:
        self.playlist = Playlist()
        self.troubles: dict[str, str] = {}  # why a language cannot be spoken
        self._settings, self._notify, self._worker = settings, notify, SynthesisProcess(settings)
        self._prepared: set[str] = set()
        self._to_prepare: list[Phrase] = []
        self._retry_s = dict.fromkeys(settings.voices, -math.inf)
        self._active_s = self._asked_s = -math.inf
        self._slow_phrases: Counter[str] = Counter()  # in a row, by language
        self._language = ""  # of the latest reply

    @property
    def busy(self) -> bool:
        return self.playlist.busy or bool(self._worker.phrase)

    def prepare(self) -> None:
        """Make ready the voices that are at hand. Another is downloaded only when its language is first spoken."""
        for language in self._settings.voices:
            if self._settings.models_dir or self._settings.phrase_folder(language).is_dir():
                self._prepare(language)

    def expect_reply(self, now_s: float) -> None:
        """Someone speaks, so a voice that was put to rest is loaded while they do."""
        self._active_s = now_s
        if not (self._worker.running or self._to_prepare):
            self._to_prepare += [
                Phrase("", language) for language in self._prepared if self._language in ("", language)
            ]

    def say(self, turn_id: str, text: str, language: str, now_s: float) -> None:
        # With no known language, each word goes to the voice of its script, and numbers to this one.
        self._language = language = language if language in self._settings.voices else "en"
        phrases = phrases_of(text[:LONGEST_TEXT], language)
        self.playlist.add(turn_id, phrases, now_s)
        for silent in sorted(self.troubles.keys() & {phrase.language for phrase in phrases}):
            self._notify(notice("notice_voice_silent", voice=self._settings.voices[silent]))
        self._prepare(language)

    def tick(self, now_s: float) -> Sound | None:
        if done := self._worker.collect():
            phrase, answer = done
            if isinstance(answer, Car1Error):
                self._give_up(phrase.language, answer, now_s)
            else:
                self.troubles.pop(phrase.language, None)
                self.playlist.supply(phrase, answer)
                self._note_pace(phrase, len(answer) / RATE_HZ, now_s - self._asked_s)
        while not self._worker.phrase and (wanted := self.playlist.wanted or self._next_to_prepare()):
            if now_s < self._retry_s[wanted.language]:
                self.playlist.supply(wanted, SILENCE)
            else:
                self._worker.ask(wanted)
                self._asked_s = now_s
        if self.busy:
            self._active_s = now_s
        elif now_s > self._active_s + REST_AFTER_S:
            self._worker.close()
        return self.playlist.tick(now_s)

    def close(self) -> None:
        self._worker.close()

    def _prepare(self, language: str) -> None:
        if language not in self._prepared:
            self._prepared.add(language)
            self._to_prepare += [Phrase("", language), *usual_phrases(language)]

    def _next_to_prepare(self) -> Phrase | None:
        # Not in the middle of a reply: its next sentence would have to wait.
        return self._to_prepare.pop(0) if self._to_prepare and not self.playlist.busy else None

    def _note_pace(self, phrase: Phrase, speech_s: float, work_s: float) -> None:
        slow, language = self._slow_phrases, phrase.language
        if speech_s and phrase not in usual_phrases(language):  # those may come from the disk
            slow[language] = slow[language] + 1 if work_s > SLOW_PACE * speech_s else 0
            if slow[language] == SLOW_PHRASES:
                self._notify(notice("voice_is_slow", voice=self._settings.voices[language]))

    def _give_up(self, language: str, error: Car1Error, now_s: float) -> None:
        self._retry_s[language] = now_s + RETRY_S
        if language not in self.troubles:
            self.troubles[language] = f"The voice {self._settings.voices[language]} is silent. {error}"
            self._notify(notice("notice_voice_silent", error, voice=self._settings.voices[language]))
