"""What is made of Whisper's guesses. Its scores are scripted here; test_speech_models.py uses the real model."""

import numpy as np
import pytest

from car1_common.errors import ConfigError
from car1_common.places import Place
from car1_llm.dialogue import Dialogue
from car1_llm.dialogue.effects import LearnPlace
from car1_llm.hearing.engines import Guess
from car1_llm.hearing.recogniser import Recogniser
from car1_llm.hearing.vad import FRAME
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.words import hearing_words


class Scripted:
    """The first guess is the best. A text that is not listed scores `otherwise`. `plain`: with no prompt."""

    def __init__(self, guesses, scores=None, otherwise=-30, no_speech=0.0, plain=None, languages=None):
        self._guesses, self._scores, self._otherwise = guesses, guesses | (scores or {}), otherwise
        self._plain, self.heard_languages = plain or guesses, languages
        self._no_speech, self.used = no_speech, False

    def listen(self, speech):
        self.used = True
        return self

    def languages(self, among):
        return self.heard_languages or {"en" if next(iter(self._guesses)).isascii() else "zh": 1.0}

    def guesses(self, language, prompt):
        self.prompt = prompt
        return [Guess(*guess) for guess in (self._guesses if prompt else self._plain).items()], self._no_speech

    def scores(self, language, prompt, texts):
        return [self._scores.get(text[:-1], self._otherwise) for text in texts]


class Ladder(list):
    engine = list.__getitem__


@pytest.fixture
def hear(dialogue, catalog):
    def recognise(*models, addressed=True, frames=60):
        return Recogniser(Ladder(models), dialogue, catalog, WakeWords("")).recognise([0] * FRAME * frames, addressed)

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
    recogniser = Recogniser(Ladder([model]), Dialogue(catalog, tmp_path / "taught.yaml"), catalog, WakeWords(""))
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
    recogniser = Recogniser(Ladder(models), dialogue, catalog, WakeWords(""))
    noise = np.random.default_rng(0).normal(0, 0.1, 60 * FRAME)
    assert recogniser.recognise(noise * (np.arange(len(noise)) > 20 * FRAME), True).sure
    assert recogniser.recognise(noise, True).doubt == "number"


def test_a_command_that_only_the_prompt_brings_out_is_none(hear):
    heard = hear(Scripted({"然后再往前走": -1}, plain={"她是我的女人": -9}))
    assert (heard.text, heard.acts) == ("她是我的女人", False)


@pytest.mark.parametrize(
    ("plain", "prompted", "doubt"),
    [
        ("气除房", "去厨房", ""),
        ("bring me the cap", "bring me the cup", "words"),
        ("他没去书房", "去书房", "negation"),
        ("向左转", "向右转", "direction"),
    ],
)
def test_a_prompted_command_is_held_against_the_unprompted_reading(hear, plain, prompted, doubt):
    assert hear(Scripted({prompted: -1}, plain={plain: -5})).doubt == doubt


def test_an_object_is_heard_against_the_words_that_differ_from_it_in_tone(hear):
    assert hear(Scripted({"把杯子拿过来": -1})).sure
    assert hear(Scripted({"把杯子拿过来": -1}, {"把被子拿过来": -1.5})).doubt == "tone"


def test_a_command_in_a_language_that_was_hardly_heard_is_asked_about(hear):
    assert hear(Scripted({"往前走": -1}, plain={"往前走": -6}, languages={"zh": 0.05})).doubt == "words"


@pytest.mark.parametrize(
    ("guess", "woken"), [("A robot walk forward", True), ("A robot is a machine", False), ("小白小白向前走", False)]
)
def test_a_misheard_wake_word_counts_only_before_a_command(hear, guess, woken):
    assert hear(Scripted({guess: -1}), addressed=False).woken == woken


@pytest.mark.parametrize(("score", "cries"), [(-3, True), (-12, False)])
def test_what_sounds_like_a_cry_is_heard_against_it(hear, score, cries):
    assert hear(Scripted({"I smell desk": -1}, {"I smell gas": score}), addressed=False).cries == cries


def test_the_grammar_reads_each_listed_cry_as_one(dialogue):
    cries = [cry for book in hearing_words().values() for cry in (*book.cries, *book.lone_cries.values())]
    assert [cry for cry in cries if dialogue.peek(cry).request != "help"] == []


@pytest.mark.parametrize(
    ("guesses", "is_talk"),
    [
        (["今天的天气挺好的"], True),
        (["we went to the shop on Monday"], True),
        (["听"], False),
        (["你给我听下"], False),
        (["we went to the shop", "we want you to stop"], False),
        (["他说不要停下来休息"], False),
    ],
)
def test_running_talk_has_no_stop_word_in_any_guess(dialogue, catalog, guesses, is_talk):
    recogniser = Recogniser(Ladder([Scripted(dict.fromkeys(guesses, -1))]), dialogue, catalog, WakeWords(""))
    assert recogniser.is_running_talk(np.zeros(FRAME), np.zeros(FRAME)) == is_talk
