import numpy as np
import pytest

from bench.rooms import ROOMS
from car1_common.errors import Car1Error
from car1_llm.mel import RATE_HZ
from car1_llm.speaking.echo import EchoCanceller
from car1_llm.speaking.sample_clock import SampleClock

START_S = 1.8e9
BLOCK = 512


def decibels(samples):
    return 20 * np.log10(samples.std())


def cleaned(canceller, heard, start_s, rng):
    """Blocks arrive up to 40 ms late, as on a busy machine."""
    ends = range(BLOCK, len(heard) + 1, BLOCK)
    return np.hstack(
        [canceller.clean(heard[end - BLOCK : end], start_s + end / RATE_HZ + rng.uniform(0, 0.04)) for end in ends]
    )


@pytest.fixture(scope="module")
def reply(say):
    return (say("I am going to the kitchen to fetch the red box. Say stop if I should stop.") * 32767).astype(np.int16)


@pytest.mark.parametrize("room", ROOMS)
def test_the_echo_goes_and_a_voice_after_it_stays(room, reply, say):
    rng, canceller = np.random.default_rng(0), EchoCanceller()
    played = np.pad(np.tile(reply, 2), (0, 3 * RATE_HZ))
    heard, user = room.echo(played, RATE_HZ, rng), 0.5 * say("Turn left.")
    answer = slice(2 * len(reply) + RATE_HZ, 2 * len(reply) + RATE_HZ + len(user))
    heard[answer] += user
    for turn in range(2):
        canceller.played(reply, RATE_HZ, START_S + turn * len(reply) / RATE_HZ, "")
    left, _ = cleaned(canceller, heard, START_S, rng)
    second = slice(len(reply), 2 * len(reply))
    assert decibels(left[second]) < decibels(heard[second]) - 20
    assert decibels(left[answer]) > decibels(user) - 3
    assert not canceller.speaking


def learnt(room, reply, rng):
    """A canceller that has heard three replies, and the time of the fourth, which it has been told of."""
    canceller, played = EchoCanceller(), np.pad(reply, (0, RATE_HZ + -len(reply) % BLOCK + 384))
    starts_s = START_S + np.arange(4) * len(played) / RATE_HZ
    for start_s in starts_s:
        canceller.played(reply, RATE_HZ, start_s, "")
    cleaned(canceller, room.echo(np.tile(played, 3), RATE_HZ, rng), START_S, rng)
    return canceller, starts_s[-1]


@pytest.mark.parametrize("room", ROOMS)
def test_a_word_that_is_no_louder_than_the_echo_comes_through(room, reply, say):
    rng = np.random.default_rng(0)
    canceller, start_s = learnt(room, reply, rng)
    heard, first = room.echo(reply, RATE_HZ, rng), 40 * BLOCK
    cleaned(canceller, heard[:first], start_s, rng)
    assert canceller.only_echo and not canceller.hears_person
    word = say("Turn left.")[: 18 * BLOCK]
    word *= heard.std() / word.std()
    gated, whole = cleaned(canceller, heard[first : first + len(word)] + word, start_s + first / RATE_HZ, rng)
    assert canceller.hears_person and not canceller.only_echo
    assert decibels(whole) == pytest.approx(decibels(word), abs=1)
    assert decibels(gated) > decibels(word) - 3


def test_an_echo_that_comes_later_than_before_is_followed_and_is_no_person(reply):
    rng = np.random.default_rng(0)
    canceller, start_s = learnt(ROOMS[1], reply, rng)
    heard = ROOMS[1].echo(np.pad(reply, (50, 0)), RATE_HZ, rng)
    for first in range(0, len(heard) - 4 * BLOCK, 4 * BLOCK):
        cleaned(canceller, heard[first : first + 4 * BLOCK], start_s + first / RATE_HZ, rng)
        assert not canceller.hears_person
        assert canceller.only_echo or first < RATE_HZ


def test_sound_is_untouched_while_the_robot_is_silent():
    samples = np.linspace(-1, 1, 333, dtype=np.float32)
    assert np.array_equal(EchoCanceller().clean(samples, START_S), [samples, samples])


def test_any_block_size_and_wild_samples_are_taken(reply):
    canceller, now_s, waiting = EchoCanceller(), START_S, 0
    canceller.played(reply, RATE_HZ, START_S, "")
    for count, value in [(0, 0), (1, 0.1), (159, np.nan), (161, np.inf), (4000, 1e30), (512, 0.1)]:
        now_s += count / RATE_HZ
        left = canceller.clean(np.full(count, value, np.float32), now_s)
        waiting += count - len(left.gated)
        assert 0 <= waiting < 0.02 * RATE_HZ
        assert np.isfinite(left).all()
    with pytest.raises(Car1Error, match="0 Hz"):
        canceller.played(reply, 0, now_s, "")


def test_a_cut_ends_the_speaking(reply):
    canceller = EchoCanceller()
    canceller.played(reply, RATE_HZ, START_S, "")
    canceller.clean(np.zeros(BLOCK, np.float32), START_S + 0.5)
    assert canceller.speaking
    canceller.played(reply[:0], 0, START_S + 0.5, "")
    canceller.clean(np.zeros(BLOCK, np.float32), START_S + 2)
    assert not canceller.speaking


@pytest.mark.parametrize(
    ("robot", "heard", "end_s", "own"),
    [
        ("去厨房还是书房？", "去厨房", 1.2, True),
        ("去厨房还是书房？", "厨房", 2.9, False),
        ("去厨房还是书房？", "去卧室", 1.2, False),
        ("Turning left, then walking forward.", "turn left", 1.0, True),
        ("Turning left, then walking forward.", "turn right", 1.0, False),
        ("Going to the sofa, then to the top floor.", "halt", 1.0, False),
    ],
)
def test_its_own_words_are_known_by_text_and_time(robot, heard, end_s, own):
    canceller = EchoCanceller()
    canceller.played(np.ones(2 * RATE_HZ, np.int16), RATE_HZ, START_S, robot)
    assert canceller.said_itself(heard, START_S + end_s) == own


def test_the_clock_rides_out_a_backlog_but_follows_lost_samples():
    clock = SampleClock(10)
    assert [clock.advance(1, seen_s) for seen_s in (0, 0.5, 0.5, 0.5, 0.5, 0.5)] == pytest.approx(np.arange(6) / 10)
    assert [clock.advance(1, 1.0 + step / 10) for step in range(12)][-1] == pytest.approx(2.1)
