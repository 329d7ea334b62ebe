"""A model's chat reply, passed on sentence by sentence for as long as it is fit to be spoken."""

import re
from collections.abc import Callable

from car1_llm.model.prompts import chat_prompts
from car1_llm.replies import reply

MAX_SENTENCES = 12
MAX_SENTENCE_CHARS = 400
# A full stop ends a sentence only before a space, which keeps 3.14 whole.
SENTENCE = re.compile(
    r".*?(?:[。！？]+[”’」）]*(?=[^。！？”’」）])|(?<!\d)[.!?]+[\"')]*\s|\d[.!?]\s(?=\D)|\n)", re.DOTALL
)
DECORATION = re.compile(r"\*\*|(?<!\s)\*|\*(?!\s)|`|^\s*(#+|[-*•>])\s")
NOISE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffd\ud800-\udfff]|(\D{1,12}?)\1{9}")  # binary, or a model that is stuck


class SpokenReply:
    def __init__(self, language: str, on_sentence: Callable[[str], None]) -> None:
        self._language, self._on_sentence = language, on_sentence
        self._said: list[str] = []
        self._agreement = ""
        self._read = ""
        self._ended = False

    @property
    def text(self) -> str:
        # Scripts that end a sentence with a full-width mark put no space after it.
        return "".join(sentence + (" " if sentence[-1].isascii() else "") for sentence in self._said).strip()

    def restart(self) -> None:
        """Another answer begins."""
        self._read, self._agreement, self._ended = "", "", False

    def grow(self, prose: str) -> None:
        """Say the sentences of `prose` that have become whole."""
        if not prose.startswith(self._read):  # what was read has turned out to be a thought
            self.restart()
        while not self._ended and (match := SENTENCE.match(prose, len(self._read))):
            self._read += match[0]
            self._consider(match[0])

    def finish(self, prose: str) -> None:
        self.grow(prose + "\n")

    def _consider(self, written: str) -> None:
        sentence = " ".join(DECORATION.sub("", written).split())
        languages = chat_prompts().values()  # a model may answer in any
        for words in languages:
            sentence = re.sub(rf"^{re.escape(words.robot)}[:：] ?", "", sentence)
        plain = sentence.lower().replace("’", "'")
        goes_on_as_user = any(re.match(rf"{re.escape(words.user)}[:：]", sentence) for words in languages)
        echoes_prompt = any(sentence in map(str.strip, SENTENCE.findall(words.chat + " ")) for words in languages)
        if goes_on_as_user or echoes_prompt or len(sentence) > MAX_SENTENCE_CHARS or NOISE.search(sentence):
            self._ended = True
        elif any(claim.search(plain) for words in languages for claim in words.claims):
            self._ended = True
            if self._said:
                self._say(reply(self._language, "tool_not_moving"))
        elif any(words.agreement.fullmatch(plain) for words in languages):
            self._agreement = sentence
        elif any(map(str.isalnum, sentence)):
            self._say(self._agreement)
            self._say(sentence)

    def _say(self, sentence: str) -> None:
        if sentence and sentence not in self._said and len(self._said) < MAX_SENTENCES:
            self._said.append(sentence)
            self._on_sentence(sentence)
