"""Turn-taking, on scripted sound: a frame's last sample says which word is being spoken in it."""

import random
from concurrent.futures import Future
from itertools import groupby

import numpy as np
import pytest

from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import FRAME_S, MAX_LATE_S, Brake, Dropped, Reviewed, Said, TurnDetector, Woke
from car1_llm.hearing.vad import FRAME

WAKE, STOP, SHOP = "WAKE", "STOP", "shop"  # the reflex fires on the last two alone


class Script:
    def __init__(self, dialogue, addressed=True, moving=False):
        self.addressed, self.moving, self.slow_recognition = addressed, moving, False
        self.events, self.jobs, self.longest = [], [], 0
        self._dialogue, self._words, self._last = dialogue, [""], ""
        self.turn_detector = TurnDetector(lambda frame: bool(frame[-1]), self, self._recognise, self._is_talk)
        self.is_certain, self.is_talk = False, False
        self.play(1)

    def feed(self, samples):
        word = self._words[int(samples[-1])]
        ended, self._last = self._last in (STOP, SHOP) and word != self._last, word
        return ended

    def reset(self):
        self._last = ""

    def _recognise(self, speech, addressed):
        self.longest = max(self.longest, len(speech))
        words = [self._words[int(code)] for code, _ in groupby(speech[FRAME - 1 :: FRAME]) if code]
        woken = WAKE in words
        text = " ".join(words[words.index(WAKE) + 1 :] if woken else words)
        transcript = Transcript(text, self._dialogue.peek(text) if text else None, "en", woken, sure=True)
        self.jobs.append((Future(), transcript))
        future = self.jobs[-1][0]
        if not self.slow_recognition:
            self.finish_jobs()
        return future

    def _is_talk(self, speech, word):
        future = Future()
        future.set_result(self.is_talk)
        return future

    def finish_jobs(self):
        for future, transcript in self.jobs:
            if future.set_running_or_notify_cancel():
                future.set_result(transcript)
        self.jobs = []

    def play(self, *steps):
        """A text is spoken for half a second; a number is that much silence."""
        for step in steps:
            self._words += [step] if isinstance(step, str) else []
            code, duration_s = (len(self._words) - 1, 0.5) if isinstance(step, str) else (0, step)
            frame = np.append(np.full(FRAME - 1, 1000 if code else 0.001), code)  # every word is as loud as the next
            samples = np.tile(frame.astype(np.float32), round(duration_s / FRAME_S))
            self.events += self.turn_detector.feed(samples, addressed=self.addressed, moving=self.moving)
        return self

    @property
    def said(self):
        return [event.transcript.text for event in self.events if isinstance(event, Said)]

    def count(self, kind):
        return sum(isinstance(event, kind) for event in self.events)


@pytest.fixture
def script(dialogue):
    return lambda **how: Script(dialogue, **how)


def test_a_complete_command_goes_after_a_short_silence(script):
    talk = script().play("go to the kitchen", 0.2)
    assert talk.said == []
    assert talk.play(0.15).said == ["go to the kitchen"]


def test_an_unfinished_command_waits_for_its_end(script):
    assert script().play("bring me the", 1.5, "um", 1.5, "cup", 0.4).said == ["bring me the um cup"]


def test_an_unfinished_command_is_passed_on_in_the_end_so_that_the_robot_asks(script):
    assert script().play("bring me the", 2.2).said == ["bring me the"]


def test_a_remark_is_not_cut_where_its_end_would_be_a_command(script):
    assert script().play("yesterday I had to", 0.8, "go to the kitchen", 1.2).said == [
        "yesterday I had to go to the kitchen"
    ]


def test_only_words_soon_after_a_command_continue_it(script):
    talk = script().play("turn left", 0.8, "then walk forward", 3, "turn right", 0.5)
    assert [event.continuation for event in talk.events] == [False, True, False]


def test_silence_and_clicks_are_never_recognised(script):
    talk = script()
    for _ in range(5):
        talk.turn_detector.feed(np.repeat(np.float32([0, 1, *[0] * 30]), FRAME), addressed=True, moving=False)
    assert talk.longest == 0


def test_talk_outside_a_conversation_gives_nothing(script):
    talk = script(addressed=False).play("go to the kitchen", 3)
    assert talk.events == []


def test_the_wake_word_is_found_in_endless_talk_of_which_little_is_kept(script):
    talk = script(addressed=False).play(*["blah"] * 200, WAKE, "turn left", 0.4)
    assert (talk.count(Woke), talk.said) == (1, ["turn left"])
    assert talk.longest < 4 / FRAME_S * FRAME


def test_what_was_said_before_the_robot_listened_stays_out(script):
    talk = script(addressed=False).play("walk forward and", 0.8)
    talk.addressed = True
    assert talk.play("turn left", 0.4).said == ["turn left"]


def test_the_reflex_does_not_wait_for_recognition(script):
    talk = script(addressed=False, moving=True)
    talk.slow_recognition = True
    assert talk.play("well", 0.2, STOP, 0.04).count(Brake) == 1


def test_a_stop_that_the_reflex_misses_still_brakes_with_no_wake_word(script):
    talk = script(addressed=False, moving=True).play("halt", 0.4)
    assert (talk.count(Brake), talk.said) == (1, [])


def test_a_command_spoken_before_a_stop_does_not_start_the_robot_after_it(script):
    talk = script(moving=True)
    talk.slow_recognition = True
    talk.play("go to the kitchen and", 0.5, STOP, 0.2).finish_jobs()
    talk.play(3)
    assert talk.count(Brake) == 1
    assert not any(event.transcript.acts for event in talk.events if isinstance(event, Said))


def test_a_command_after_a_stop_word_is_obeyed(script):
    talk = script(moving=True).play(STOP, "come here", 0.4)
    assert [type(event) for event in talk.events] == [Brake, Reviewed, Said]
    assert talk.events[2].transcript.acts


def test_a_stop_from_elsewhere_voids_the_whole_sentence_but_not_the_next(script):
    talk = script().play("do not")
    talk.turn_detector.void_turn()
    assert talk.play("go to the kitchen", 1, "turn left", 0.4).said == ["turn left"]


def test_speech_right_after_lost_sound_may_be_half_a_sentence(script):
    talk = script().play(1)
    talk.turn_detector.lost_sound()
    assert (talk.play("go to the kitchen", 1, "turn left", 0.4).said, talk.count(Dropped)) == (["turn left"], 1)


def test_a_bystanders_no_does_not_brake(script):
    assert script(addressed=False, moving=True).play("no", 3).events == []


def test_a_command_recognised_too_late_is_dropped(script):
    talk = script()
    talk.slow_recognition = True
    talk.play("turn left", MAX_LATE_S + 1).finish_jobs()
    assert (talk.play(1).said, talk.count(Dropped)) == ([], 1)


def test_no_part_of_an_overlong_sentence_is_obeyed(script):
    talk = script().play(*["blah"] * 60, "turn left", 3)
    assert (talk.count(Dropped), talk.said) == (1, [])


@pytest.mark.parametrize("seed", range(20))
def test_however_recognition_lags_each_word_is_passed_on_once_and_in_order(script, seed):
    rng, talk, spoken = random.Random(seed), script(), []
    talk.slow_recognition = True
    for _ in range(6):
        spoken.append(rng.choice(["turn left", "bring me the", "cup", "um", "nice day", "go to the sofa"]))
        talk.play(spoken[-1], rng.choice([0, 0.1, 0.3, 0.8, 2.5]))
        if rng.random() < 0.6:
            talk.finish_jobs()
            talk.play(rng.choice([0, 0.1]))
    talk.play(0.2).finish_jobs()
    assert " ".join(talk.play(3).said) == " ".join(spoken)
    assert not talk.turn_detector.hears_speech


def test_a_cry_for_help_needs_no_wake_word(script):
    words = ["I've fallen", *["and", "it hurts"] * 6]
    assert script(addressed=False).play(*words, 2).said == [" ".join(words)]


TALK = ("we", "went", "to the")


def verdicts(talk):
    return [event.needless for event in talk.events if isinstance(event, Reviewed)]


def walking(script, **how):
    talk = script(moving=True, **({"addressed": False} | how))
    talk.is_talk = True
    return talk


@pytest.mark.parametrize("addressed", [False, True])
def test_a_brake_in_running_talk_is_taken_back(script, addressed):
    talk = walking(script, addressed=addressed).play(*TALK, SHOP, "today", "again", "with Ann", 2)
    assert (talk.count(Brake), verdicts(talk)) == (1, [True])


@pytest.mark.parametrize(
    "steps",
    [
        (SHOP,),
        (*TALK, 0.6, SHOP),
        (*TALK, SHOP, "and", SHOP, "again"),
    ],
    ids=["a short cry", "a word that stands apart", "twice"],
)
def test_a_brake_that_may_be_a_stop_stays(script, steps):
    assert verdicts(walking(script).play(*steps, 3)) == [False]


@pytest.mark.parametrize("doubt", [{"is_talk": False}, {"is_certain": True}])
def test_either_the_transcript_or_the_reflex_can_uphold_it(script, doubt):
    talk = walking(script)
    vars(talk).update(doubt)
    assert verdicts(talk.play(*TALK, SHOP, "today", 3)) == [False]


def test_a_stop_is_heard_while_the_robot_stands_and_may_go_on(script):
    talk = walking(script).play(*TALK, SHOP, 0.04)
    talk.moving = False
    assert verdicts(talk.play(STOP, 3)) == [False]


def test_a_sentence_for_the_robot_that_ends_in_a_stop_upholds_the_brake(script):
    talk = walking(script, addressed=True).play(*TALK, SHOP, "today", "and", "now", "just", ", cancel", 3)
    assert verdicts(talk) == [False]


@pytest.mark.parametrize(("lead_s", "doubt"), [(0, "beginning"), (0.1, "beginning"), (0.6, "")])
def test_speech_that_was_under_way_when_its_stream_began_is_doubted(script, lead_s, doubt):
    talk = script()
    talk.turn_detector.stream_began()
    assert [event.transcript.doubt for event in talk.play(lead_s, "turn left", 3, "turn right", 1).events] == [
        doubt,
        "",
    ]


def test_speech_that_began_before_the_button_was_pressed_is_heard_and_doubted(script):
    talk = script(addressed=False).play("please")
    talk.turn_detector.button_pressed()
    assert [event.transcript.doubt for event in talk.play("turn left", 1).events] == ["beginning"]


def test_a_sentence_that_waited_too_long_for_the_models_is_reported(script):
    talk = script(addressed=False)
    talk.slow_recognition = True
    assert talk.play(WAKE, "turn left", MAX_LATE_S + 1).count(Dropped) == 1


@pytest.mark.parametrize(("words", "brakes"), [(["wait"], 1), (["wait", "till", "he", "comes back"], 0)])
def test_a_bystanders_wait_brakes_only_as_a_short_cry(script, words, brakes):
    assert script(addressed=False, moving=True).play(*words, 3).count(Brake) == brakes
