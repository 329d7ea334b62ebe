"""Tells a person from the rest of the robot's echo, by how much of that echo has lately been left."""

import numpy as np

from car1_llm.mel import Samples

WORD_FRAMES = 30  # of 20 ms
SYLLABLE_FRAMES = 10
HISTORY_FRAMES = 250
FIRST_FRAMES = 60  # until then the first echo may still be on its way
RELEARNING_FRAMES = 100
LEAK_QUANTILE = 0.75  # not the highest, since a person may have spoken in some frames
MARGIN = 6.0  # in energy, over both the echo and the noise
MIN_PERSON_FRAMES = 4
# Of a word's energy at the microphone. Drift leaves the robot's own hisses at about 0.06.
UNEXPLAINED_SHARE, PERSON_SHARE, REMOVED_SHARE = 0.2, 0.1, 0.03

# The energies of a frame, and whether a person spoke in it.
FRAME = np.dtype([(name, float) for name in ("heard", "subtracted", "left", "echo", "by_person")])


class DoubleTalk:
    def __init__(self) -> None:
        self._frames = np.zeros(0, FRAME)
        self._unsure_frames = 0
        self._word_frames = 0  # fewer than a word's as a reply begins

    @property
    def is_person(self) -> bool:
        """Whether most of what is left of the latest word is a person's."""
        word = self._latest_word()
        left, by_person = word["left"], word["by_person"]
        stands_out = by_person.sum() >= MIN_PERSON_FRAMES and left @ by_person > left.sum() / 2
        return bool(stands_out and left.sum() > PERSON_SHARE * word["heard"].sum())

    @property
    def is_echo(self) -> bool:
        """Whether the latest word was nearly all echo."""
        word = self._latest_word()
        return bool(word["left"].sum() < REMOVED_SHARE * word["heard"].sum())

    @property
    def is_mostly_removed(self) -> bool:
        """Whether the filter explains the latest word. It cannot before it has learnt the room."""
        word = self._latest_word()
        return bool(word["left"].sum() < UNEXPLAINED_SHARE * word["heard"].sum())

    def end_reply(self) -> None:
        self._word_frames = 0

    def add(self, heard: Samples, left: Samples, echo_energy: float) -> bool:
        """Whether this frame is a person's."""
        newest = np.array([(heard @ heard, (heard - left) @ (heard - left), left @ left, echo_energy, 0)], FRAME)
        self._frames = np.concatenate([self._frames[1 - HISTORY_FRAMES :], newest])
        self._word_frames = min(self._word_frames + 1, WORD_FRAMES)
        self._unsure_frames = RELEARNING_FRAMES if self._misfits() else self._unsure_frames - 1
        by_person = len(self._frames) > FIRST_FRAMES and self._unsure_frames <= 0
        by_person = by_person and self._stands_out() and self._adds_energy()
        self._frames["by_person"][-1] = by_person
        return by_person

    def _latest_word(self) -> np.ndarray:
        return self._frames[len(self._frames) - self._word_frames :]

    def _stands_out(self) -> bool:
        past, now = self._frames[:-WORD_FRAMES], self._frames[-1]  # a word must not raise the bar for its own end
        loud = past[past["echo"] >= past["echo"].mean()]
        leak = np.quantile(loud["left"] / (loud["echo"] + 1e-12), LEAK_QUANTILE)
        return bool(now["left"] > MARGIN * (leak * now["echo"] + np.quantile(past["left"], 0.1)))

    def _misfits(self) -> bool:
        """When the echo's delay jumps, as much is left as of a person, but the microphone gets no louder."""
        heard, subtracted, left = (
            self._frames[name][-SYLLABLE_FRAMES:].sum() for name in ("heard", "subtracted", "left")
        )
        return bool(left + subtracted > 1.2 * heard and heard > self._frames["heard"].mean() * SYLLABLE_FRAMES / 2)

    def _adds_energy(self) -> bool:
        spans = (self._frames[-count:] for count in (1, SYLLABLE_FRAMES))
        return all((span["heard"] - span["subtracted"]).sum() > span["left"].sum() / 2 for span in spans)
