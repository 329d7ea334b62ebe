"""Synthesis in a process of its own, at low priority.

A thread would not do: loading a voice holds Python's lock for seconds, during which nothing could hush the robot.
"""

import contextlib
import os
import subprocess
import sys
import threading
from multiprocessing.connection import Connection, Pipe

import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.heap import release_free_memory
from car1_llm.speaking.phrases import Phrase
from car1_llm.speaking.playlist import SILENCE
from car1_llm.speaking.settings import SpeakingSettings

NICENESS = 10  # a tenth of a busy core; at 19 a busy machine would never speak

Answer = NDArray[np.int16] | Car1Error


class SynthesisProcess:
    """Works on one phrase at a time. It starts when first asked, and again if it has died."""

    def __init__(self, settings: SpeakingSettings) -> None:
        self._settings = settings
        self._process: subprocess.Popen[bytes] | None = None
        self.phrase: Phrase | None = None  # the one in hand

    @property
    def running(self) -> bool:
        return self._process is not None

    def ask(self, phrase: Phrase) -> None:
        """A phrase with no text only loads its language's voice."""
        if not self._process:
            self._pipe, theirs = Pipe()
            with theirs:
                command = [sys.executable, "-m", __name__, str(theirs.fileno())]
                self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
            os.setpriority(os.PRIO_PROCESS, self._process.pid, NICENESS)
        self.phrase = phrase
        with contextlib.suppress(OSError):  # `collect` reports a dead worker
            self._pipe.send((self._settings, phrase))

    def collect(self) -> tuple[Phrase, Answer] | None:
        """The phrase in hand and what became of it, once it is done."""
        if not self.phrase or not self._pipe.poll():
            return None
        phrase, self.phrase = self.phrase, None
        try:
            return phrase, self._pipe.recv()
        except (EOFError, OSError):
            self.close()
            return phrase, Car1Error("Speech synthesis ended unexpectedly; the log may say why.")

    def close(self) -> None:
        if self._process:
            self._process.kill()
            threading.Thread(target=self._process.wait).start()  # its memory takes a while to go
            self._pipe.close()
            self._process = None


def serve(pipe: Connection) -> None:
    from car1_llm.speaking.synthesiser import Synthesiser

    settings, phrase = pipe.recv()
    synthesiser = Synthesiser(settings)
    while True:
        try:
            if phrase.text:
                pipe.send(synthesiser.speak(phrase))
            else:
                synthesiser.voice(phrase.language)
                pipe.send(SILENCE)
        except Car1Error as error:
            pipe.send(error)
        release_free_memory()
        _, phrase = pipe.recv()


if __name__ == "__main__":
    with contextlib.suppress(EOFError, ConnectionError, KeyboardInterrupt):  # the node has gone, or is going
        serve(Connection(int(sys.argv[1])))
