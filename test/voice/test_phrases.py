import random

import pytest

from car1_llm.speaking.backchannel import is_backchannel
from car1_llm.speaking.phrases import LONGEST_PHRASE, letters_of, phrases_of, usual_phrases


@pytest.mark.parametrize(
    ("text", "language", "phrases"),
    [
        ("好的，向前走1.5米。", "zh", [("好的，", "zh"), ("向前走1.5米。", "zh")]),
        ("OK, 1,200.5 m at 10:30.", "en", [("OK,", "en"), ("1,200.5 m at 10:30.", "en")]),
        ("去loading_dock。", "zh", [("去", "zh"), ("loading dock", "en")]),
        ("Going to 实验室 now.", "en", [("Going to", "en"), ("实验室", "zh"), ("now.", "en")]),
        ("坐标x是2", "zh", [("坐标x是2", "zh")]),
        ("**Done** [[x]]", "en", [("Done   x", "en")]),
        ("…… 🙂\x00", "zh", []),
    ],
)
def test_replies_are_cut_at_clauses_and_languages(text, language, phrases):
    assert phrases_of(text, language) == phrases


@pytest.mark.parametrize("seed", range(20))
def test_no_word_is_lost_and_no_phrase_is_long(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices(["去", "厨房" * 70, "go", "x" * 150, " ", "，", ". ", "3.5", "_", "\n"], k=40))
    phrases = phrases_of(text, rng.choice(["zh", "en"]))
    assert "".join(letters_of(phrase.text) for phrase in phrases) == letters_of(text)
    assert max(len(phrase.text) for phrase in phrases) <= LONGEST_PHRASE


@pytest.mark.parametrize("language", ["zh", "en"])
def test_usual_phrases_come_from_the_replies_and_have_no_blanks(language):
    assert usual_phrases(language)
    assert not any("{" in phrase.text for phrase in usual_phrases(language))


@pytest.mark.parametrize("text", ["嗯", "嗯嗯，好的。", "Okay.", "Mm-hmm", "uh-huh", "OK, got it!", "对对对"])
def test_a_murmur_is_a_backchannel(text):
    assert is_backchannel(text)


@pytest.mark.parametrize(
    "text", ["", "停", "好，停下", "不对", "不行", "okay stop", "no", "right", "go", "好的去厨房", "home"]
)
def test_anything_else_takes_the_turn(text):
    assert not is_backchannel(text)
