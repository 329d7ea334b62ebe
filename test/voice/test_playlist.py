import random

import numpy as np
import pytest

from car1_llm.speaking.phrases import Phrase
from car1_llm.speaking.playlist import LONGEST_HUSH_S, LONGEST_QUEUE, RATE_HZ, SILENCE, STALE_S, Playlist


def queue(playlist, *texts, turn="1", at_s=0.0, seconds=2):
    playlist.add(turn, [Phrase(text, "en") for text in texts], at_s)
    while phrase := playlist.wanted:
        playlist.supply(phrase, np.ones(seconds * RATE_HZ, np.int16))
    return playlist


@pytest.fixture
def speaking():
    playlist = queue(Playlist(), "first", "second")
    assert playlist.tick(0).text == "first"
    return playlist


def test_phrases_follow_each_other(speaking):
    assert speaking.tick(1.9) is None
    assert speaking.tick(2.0).text == "second"
    assert speaking.tick(4.0) is None
    assert not speaking.busy


def test_a_ready_phrase_waits_for_the_one_before_it():
    playlist = Playlist()
    playlist.add("1", [Phrase("slow", "en"), Phrase("quick", "en")], 0)
    playlist.supply(Phrase("quick", "en"), np.ones(10, np.int16))
    assert playlist.tick(0) is None
    playlist.supply(Phrase("slow", "en"), SILENCE)  # it could not be synthesised
    assert playlist.tick(0).text == "quick"


def test_a_murmur_pauses_it_and_it_goes_on_from_a_little_earlier(speaking):
    speaking.hush(1.0)
    assert len(speaking.tick(1.0).samples) == 0
    assert speaking.tick(1.4) is None
    speaking.go_on()
    sound = speaking.tick(1.5)
    assert (sound.text, len(sound.samples) / RATE_HZ) == ("first", pytest.approx(1.4))


def test_a_hush_lapses_if_the_listener_dies(speaking):
    speaking.hush(1.0)
    speaking.tick(1.0)
    assert speaking.tick(2.0).text == "first"


def test_endless_talk_does_not_silence_it_for_good(speaking):
    resumed_s = []
    for now_s in np.arange(0.25, 8, 0.25):
        speaking.hush(now_s)
        if (sound := speaking.tick(now_s)) and sound.text:
            resumed_s.append(now_s)
    assert resumed_s[0] == 0.25 + LONGEST_HUSH_S


def test_a_new_turn_drops_the_old_reply_but_not_its_own(speaking):
    queue(speaking, "answer", turn="2", at_s=1.0)
    speaking.begin_turn("2")
    assert len(speaking.tick(1.0).samples) == 0
    assert speaking.tick(1.02).text == "answer"


def test_a_stop_drops_everything_but_the_answer_to_it(speaking):
    queue(speaking, "stopped", turn="2", at_s=1.0)
    speaking.stop(1.01)
    assert len(speaking.tick(1.01).samples) == 0
    assert speaking.tick(1.03).text == "stopped"


def test_what_waited_for_a_download_is_not_said_late():
    playlist = Playlist()
    playlist.add("1", [Phrase("going to the kitchen", "en")], 0)
    playlist.tick(STALE_S)
    assert not playlist.busy


def test_a_long_reply_does_not_go_stale_while_it_is_being_said():
    playlist = queue(Playlist(), *map(str, range(30)))
    assert [playlist.tick(2.0 * index).text for index in range(30)] == [str(index) for index in range(30)]


def test_the_queue_is_bounded():
    playlist = queue(Playlist(), *["again"] * (2 * LONGEST_QUEUE), seconds=1)
    assert sum(bool(playlist.tick(now_s)) for now_s in range(2 * LONGEST_QUEUE)) == LONGEST_QUEUE


@pytest.mark.parametrize("seed", range(20))
def test_however_it_is_hushed_every_phrase_is_said_in_order(seed):
    rng, playlist, said, now_s = random.Random(seed), queue(Playlist(), "a", "b", "c"), [], 0.0
    while playlist.busy:
        now_s += rng.uniform(0.01, 0.3)
        assert now_s < 120
        rng.choice([playlist.go_on, lambda at_s=now_s: playlist.hush(at_s), lambda: None])()
        if (sound := playlist.tick(now_s)) and sound.text:
            said.append(sound.text)
    assert said == sorted(said)
    assert set(said) == {"a", "b", "c"}


def test_it_speaks_more_quietly_from_the_moment_that_the_robot_moves():
    playlist = Playlist()
    playlist.add("1", [phrase := Phrase("first", "en")], 0)
    playlist.supply(phrase, np.full(2 * RATE_HZ, 1000, np.int16))
    assert playlist.tick(0).samples.max() == 1000
    playlist.moving = True
    rest = playlist.tick(0.5).samples
    assert (len(rest), rest.max()) == (1.5 * RATE_HZ, 251) and playlist.tick(1) is None
