"""One conversation for each speaker and each client, so that "it", "again" and "yes" are never another's."""

from dataclasses import dataclass, field, replace

from car1_llm.dialogue import Context
from car1_llm.utterances import BUTTON, LAPSE_AFTER_S, MAX_SENDERS, PEOPLE, Utterance


@dataclass
class _Kept:
    context: Context = field(default_factory=Context)
    heard_s: float = 0.0
    active_s: float = 0.0  # when one of its tasks last made progress


class SpeakerContexts:
    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}  # the least recently heard first

    def key_of(self, utterance: Utterance, now_s: float) -> str:
        """A short answer is too short to tell whose voice it is, so an unknown voice answers the latest question."""
        if utterance.source not in ("voice", BUTTON):
            return f"{utterance.source} {utterance.sender}"
        latest = next((key for key in reversed(self._kept) if key.partition(" ")[0] in PEOPLE), "")
        if not utterance.speaker and latest and self.get(latest, now_s).pending:
            return latest
        return f"voice {utterance.speaker}"

    def get(self, key: str, now_s: float) -> Context:
        """After a long silence, a late "yes" or correction does not take up what was said before."""
        kept = self._kept.get(key) or _Kept()
        context = replace(kept.context, pending=None) if now_s - kept.heard_s > LAPSE_AFTER_S else kept.context
        return replace(context, plan=()) if now_s - kept.active_s > LAPSE_AFTER_S else context

    def put(self, key: str, context: Context, now_s: float) -> None:
        self._kept.pop(key, None)
        self._kept[key] = _Kept(context, now_s, now_s)
        if len(self._kept) > MAX_SENDERS:
            del self._kept[next(iter(self._kept))]

    def note_progress(self, key: str, now_s: float) -> None:
        if key in self._kept:
            self._kept[key].active_s = now_s
