import numpy as np
import pytest

from car1_common.settings import Settings, read_settings
from car1_llm.mel import RATE_HZ
from car1_llm.reflex.detector import StopDetector


def stops_s(samples, block=512):
    detector = StopDetector(read_settings(Settings, {}))
    samples = np.pad(samples, (0, RATE_HZ // 2))
    firsts = range(0, len(samples), block)
    return [(first + block) / RATE_HZ for first in firsts if detector.feed(samples[first : first + block])]


@pytest.mark.parametrize("text", ["Stop!", "Halt!", "Freeze!", "Please stop."])
def test_it_fires_once_as_the_word_ends(say, text):
    samples = say(text)
    end_s = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())[-1] / RATE_HZ
    (stop_s,) = stops_s(samples)
    assert stop_s <= end_s + 0.1


def test_it_fires_inside_a_sentence_and_again_for_the_next_word(say):
    samples = np.concatenate([say("No, stop moving, you will hit the sofa."), say("Stop!")])
    assert len(stops_s(samples)) == 2


@pytest.mark.parametrize("text", ["Go back to the start.", "Take three steps.", "Drop the cup on top of the desk."])
def test_commands_do_not_fire_it(say, text):
    assert stops_s(say(text)) == []


def test_noise_and_silence_do_not_fire_it():
    bursts = np.random.default_rng(0).normal(0, 0.1, (10, 4000)) * (np.arange(10) % 2)[:, None]
    assert stops_s(bursts.ravel()) == []


def test_block_size_and_loudness_do_not_matter(say):
    samples = say("Stop!")
    assert len(stops_s(samples, block=100_000)) == len(stops_s(0.01 * samples)) == 1
    assert stops_s(samples, block=37) == pytest.approx(stops_s(samples), abs=512 / RATE_HZ)


def test_wild_samples_do_not_deafen_it(say):
    samples = say("Stop!")
    samples[:3] = np.nan, np.inf, 1e30
    assert len(stops_s(samples)) == 1
