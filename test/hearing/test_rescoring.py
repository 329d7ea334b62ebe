"""What is made of Whisper's guesses. Its scores are scripted here; test_ear.py uses the real model."""

import numpy as np
import pytest

from car1_common.errors import ConfigError
from car1_common.places import Place
from car1_llm.dialogue import Dialogue
from car1_llm.dialogue.effects import LearnPlace
from car1_llm.hearing.recogniser import Recogniser
from car1_llm.hearing.vad import FRAME
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.whisper import Guess


class Scripted:
    """The first guess is the best. A text that is not listed scores `otherwise`."""

    def __init__(self, guesses, scores=None, otherwise=-30, no_speech=0.0):
        self._guesses, self._scores, self._otherwise = guesses, guesses | (scores or {}), otherwise
        self._no_speech, self.used = no_speech, False

    def encode(self, speech):
        self.used = True

    def languages(self, states, among):
        return {"en" if next(iter(self._guesses)).isascii() else "zh": 1.0}

    def guess(self, states, language, prompt, duration_s):
        self.prompt = prompt
        return [Guess(*guess) for guess in self._guesses.items()], self._no_speech

    def score(self, states, language, prompt, texts):
        return [self._scores.get(text[:-1], self._otherwise) for text in texts]


@pytest.fixture
def hear(dialogue, catalog):
    def recognise(*models, addressed=True, frames=60):
        recogniser = Recogniser(
            [lambda model=model: model for model in models], dialogue, catalog, WakeWords(""), pytest.fail
        )
        return recogniser.recognise([0] * FRAME * frames, addressed)

    return recognise


@pytest.mark.parametrize(
    ("guess", "meant"),
    [
        ("气除房", "去厨房"),
        ("又轉三十度", "右转三十度"),
        ("把传头跪上的要送到客厅", "把床头柜上的药送到客厅"),
        ("左转就十度", "左转九十度"),
        ("turn write", "turn right"),
    ],
)
def test_what_sounds_alike_and_fits_the_sound_is_taken(hear, dialogue, guess, meant):
    heard = hear(Scripted({guess: -1}, {meant: -2.5, guess.replace("轉", "转"): -1}))
    assert (heard.turn.intents, heard.doubt) == (dialogue.peek(meant).intents, "")


def test_what_does_not_fit_the_sound_is_not(hear):
    assert hear(Scripted({"去出房": -1})).text == "去出房"


@pytest.mark.parametrize("guess", ["不要去除房", "别去书房", "他去厨房", "你去厨房了吗", "do not turn write"])
def test_no_score_turns_a_negation_or_a_remark_into_a_command(hear, guess):
    assert not hear(Scripted({guess: -1}, otherwise=-1)).acts


@pytest.mark.parametrize("guess", ["把被子拿过来", "把盘子拿过来", "把壁子拿过来", "pick up the cat"])
def test_a_real_word_does_not_become_a_known_name_unasked(hear, guess):
    heard = hear(Scripted({guess: -1}, otherwise=-3))
    assert heard.doubt or not heard.acts


@pytest.mark.parametrize(
    ("best", "rival", "doubt"),
    [
        ("前进四米", "前进十米", "number"),
        ("向左转", "向右转", "direction"),
        ("要去厨房", "不要去厨房", "negation"),
        ("去书房", "去厨房", "words"),
        ("去书房", "到书房", ""),
    ],
)
def test_a_close_rival_that_means_something_else_is_a_doubt(hear, best, rival, doubt):
    assert hear(Scripted({best: -1, rival: -1.5})).doubt == doubt
    assert hear(Scripted({best: -1, rival: -8})).doubt == ""


def test_a_number_is_never_guessed(hear):
    assert hear(Scripted({"前进后米": -2, "前进二米": -2.5})).doubt == "number"
    assert hear(Scripted({"前进死米": -2, "前进四米": -2.5})).doubt == ""


def test_text_made_up_from_noise_or_said_over_and_over_is_dropped(hear):
    assert hear(Scripted({"向左转": -1}, no_speech=0.9)).text == ""
    assert hear(Scripted({"向左转" * 4: -1, "向左转": -2}), frames=25).text == "向左转"


def test_the_second_model_hears_only_what_the_first_is_unsure_of(hear):
    second = Scripted({"去卧室": -0.5})
    assert hear(Scripted({"去书房": -0.5}), second).text == "去书房"
    assert hear(Scripted({"今天下雨": -9}), second, addressed=False).text == "今天下雨"
    assert not second.used
    assert hear(Scripted({"去书房": -9}), second).text == "去卧室"


def test_two_unsure_models_that_differ_give_a_question(hear):
    assert hear(Scripted({"向左转": -6}), Scripted({"向右转": -5})).doubt == "direction"
    assert hear(Scripted({"向左转": -6}), Scripted({"向左转": -5})).sure


def test_a_place_taught_meanwhile_is_known(catalog, tmp_path):
    model = Scripted({"去羊台": -1}, {"去阳台": -2})
    recogniser = Recogniser(
        [lambda: model], Dialogue(catalog, tmp_path / "taught.yaml"), catalog, WakeWords(""), pytest.fail
    )
    Dialogue(catalog, tmp_path / "taught.yaml").knowledge.apply(LearnPlace("阳台", Place(pose=(1, 1, 0)).pose))
    assert recogniser.recognise([0] * FRAME * 60, True).text == "去阳台"
    assert "阳台" in model.prompt


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("小飞小飞,去厨房", "去厨房"),
        ("校菲,小肥去厨房", "去厨房"),
        ("小杯小杯去厨房", "去厨房"),
        ("Xiao Fei Xiao Fei, turn left.", "turn left."),
        ("左转那个小飞小飞", ""),
        ("Hey, robot! Stop.", "Stop."),
    ],
)
def test_the_wake_word_is_matched_by_sound(text, rest):
    assert WakeWords("").split(text) == (text.removesuffix(rest), rest)


@pytest.mark.parametrize("text", ["小飞去厨房", "小白小白", "小黑小黑", "消费水平", "Hey Robert", "a robot", ""])
def test_other_words_do_not_wake(text):
    assert WakeWords("").split(text) == ("", text)


def test_chosen_wake_words_replace_the_shipped_ones():
    wake = WakeWords("旺财旺财，hello rover")
    assert wake.split("Hello Rover turn")[1] == wake.split("望才望才turn")[1] == "turn"
    assert wake.split("小飞小飞")[0] == ""
    with pytest.raises(ConfigError, match="too short"):
        WakeWords("yo")


@pytest.mark.parametrize(
    ("guess", "forbidden"),
    [("去厨房", "别去厨房"), ("你拿杯子", "别拿杯子"), ("请向左转", "请别向左转"), ("Turn left", "Don't turn left")],
)
def test_a_command_that_may_have_been_forbidden_is_asked_about(hear, guess, forbidden):
    assert hear(Scripted({guess: -1})).sure
    assert hear(Scripted({guess: -1}, {forbidden: -4})).doubt == "negation"


def test_a_negation_that_only_the_first_model_heard_is_asked_about(hear):
    assert hear(Scripted({"不用过来": -6}), Scripted({"过来": -0.5})).doubt == "negation"


def test_in_noise_the_second_model_checks_a_fair_guess(dialogue, catalog):
    models = [Scripted({"向前走0.5米": -2}), Scripted({"向前走0.8米": -3})]
    recogniser = Recogniser(
        [lambda model=model: model for model in models], dialogue, catalog, WakeWords(""), pytest.fail
    )
    noise = np.random.default_rng(0).normal(0, 0.1, 60 * FRAME)
    assert recogniser.recognise(noise * (np.arange(len(noise)) > 20 * FRAME), True).sure
    assert recogniser.recognise(noise, True).doubt == "number"
