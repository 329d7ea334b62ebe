import random

import pytest

from car1_llm.hearing.brakes import Brakes


def test_the_robot_goes_on_once_every_microphone_that_heard_the_word_has_found_it_needless():
    brakes = Brakes()
    assert [brakes.heard("a", 0, epoch=4), brakes.heard("b", 0.2, epoch=5)] == [True, False]
    assert [brakes.reviewed("a", True), brakes.reviewed("b", True), brakes.epoch] == [False, True, 5]


@pytest.mark.parametrize("seed", range(30))
def test_it_never_goes_on_after_a_second_brake_or_one_doubt(seed):
    rng, brakes, now_s = random.Random(seed), Brakes(), 0.0
    reviewing, sent, doubted = set(), 0, False
    for _ in range(60):
        now_s, microphone = now_s + rng.choice([0.1, 1]), rng.choice("abc")
        if microphone in reviewing and rng.random() < 0.8:
            needless = rng.random() < 0.7
            reviewing.remove(microphone)
            doubted |= not needless
            assert brakes.reviewed(microphone, needless) == (not reviewing and sent == 1 and not doubted)
        else:
            sent, doubted = (sent, doubted) if reviewing else (0, False)
            sent += brakes.heard(microphone, now_s, 0)
            reviewing.add(microphone)
