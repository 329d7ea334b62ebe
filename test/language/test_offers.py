"""Sentences that cannot be read word for word: what is left is offered, and what was passed over is named."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language.corpus import plan
from language.test_sentences import ACTING, SEEDED
from language.worlds import FLAT, plan_of, play

CUP_TO_DESK = "transport object=cup to=desk"


@pytest.mark.parametrize(
    ("text", "offer", "named"),
    [
        ("put the cup on the desk lamp", CUP_TO_DESK, 'I don\'t know "lamp"'),
        ("To move the chipped cup from the window sill to the desk.", CUP_TO_DESK, '"from the window sill"'),
        ("put a cup on the far corner of a desk", CUP_TO_DESK, "far corner of"),
        ("schlep the cup to the desk", CUP_TO_DESK, "schlep"),
        ("put the cup under the desk", CUP_TO_DESK, "under"),
        ("put the cup on the desk near the sofa", CUP_TO_DESK, "exact spot"),
        ("put the cup on the desk, close the door", CUP_TO_DESK, "close the door"),
        ("go to the kitchn", "navigate_to location=kitchen", "kitchn"),
        ("my knees are killing me, be an angel and go to the study", "navigate_to location=study", "knees"),
        ("go to the study and juggle", "navigate_to location=study", "juggle"),
        ("go to the study after lunch", "navigate_to location=study", "after lunch"),
        ("move two feet towards the white door", "walk direction=forward distance_m=0.6096", "white"),
        ("turn right nine ninety degrees", "turn angle_deg=-90", "nine"),
        ("move forward two metres to the door", "walk direction=forward distance_m=2", "to the door"),
        ("move two metres ahead until you reach the door", "walk direction=forward distance_m=2", "until you reach"),
        ("the dog keeps licking the cup, so stash it on the desk", CUP_TO_DESK, "licking"),
        ("把保温杯放到书桌上", CUP_TO_DESK, "保温"),
        ("把杯子鼓捣到书桌上", CUP_TO_DESK, "鼓捣"),
        ("外面下雨啦，快去书房避雨", "navigate_to location=study", "避雨"),
    ],
)
def test_what_is_left_is_offered_and_one_yes_runs_it(dialogue, text, offer, named):
    turn = dialogue.hear(text, FLAT)
    assert (turn.intents, plan(turn.offer)) == ((), offer)
    assert named in turn.reply
    assert plan_of(dialogue, "yes") == offer


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Place a cup on top of a desk.", CUP_TO_DESK),
        ("put the cup on the wooden desk", CUP_TO_DESK),
        ("pick up the cup and place on the desk", CUP_TO_DESK),
        ("go forward tw ten feet", "walk direction=forward distance_m=3.048"),
        ("turn to your turn right uhhh thirty grees thirty degrees", "turn angle_deg=-30"),
        ("drive straight back three feet", "walk direction=backward distance_m=0.9144"),
        ("turn back to the left ninety degrees", "turn angle_deg=90"),
        ("take the cup to the study and put it on the desk", CUP_TO_DESK),
        ("把杯子拿到书房，放在书桌上", CUP_TO_DESK),
        ("carry the cup to the desk and set it down", CUP_TO_DESK),
        ("walk two metres up to the wall", "walk direction=forward distance_m=2"),
    ],
)
def test_scraps_of_speech_need_no_yes(dialogue, text, wanted):
    assert plan_of(dialogue, text) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "the cat likes to go to the kitchen",
        "grandma keeps telling me to go to the kitchen",
        "you had best never ever go to the blasted kitchen",
        "turn off the lights",
        "take the cup to where I cook",
        "bring the cup to the garage",
        "把盒装冰红茶放到书桌上",
        "奶奶老是催我去厨房帮忙",
    ],
)
def test_nothing_is_offered_for_what_was_not_asked(dialogue, text):
    turn = dialogue.hear(text, FLAT)
    assert (turn.intents, turn.offer) == ((), ())


@pytest.mark.parametrize("answer", ["ok do it", "yep go ahead thanks", "yeah go on", "sure, why not", "好，就这么办"])
def test_a_yes_that_sounds_like_another_command_runs_the_offer(dialogue, answer):
    assert plan_of(dialogue, f"turn left | schlep the cup to the desk | {answer}") == CUP_TO_DESK


def test_an_answer_about_one_slot_does_not_confirm_the_guess(dialogue):
    assert "Which box" in dialogue.hear("bring me the dented box", FLAT).reply
    turn = dialogue.hear("the red one", FLAT)
    assert (turn.intents, "dented" in turn.reply, bool(turn.offer)) == ((), True, True)


def test_a_thing_that_lies_at_the_first_place_is_taken_from_there(dialogue):
    assert plan_of(dialogue, "put the cube on the table near the sofa").endswith("from=table object=cube to=sofa")


@pytest.mark.parametrize("script", ["yes | remember that", "yes, and remember that", "remember that", "好的 | 记住"])
def test_a_guess_can_be_kept_as_a_routine(dialogue, script):
    play(dialogue, f"could you schlep the cup to the desk, please | {script}")
    turn = dialogue.hear("schlep the cup to the desk", FLAT)
    assert (plan(turn.intents), turn.made_by) == (CUP_TO_DESK, "routine")


@pytest.mark.parametrize("script", ["schlep the cup to the desk | no", "schlep the cup to the desk | yes | turn left"])
def test_only_the_last_plan_can_be_kept_and_only_if_it_was_guessed(dialogue, script):
    play(dialogue, f"{script} | remember that")
    assert not dialogue.taught.routines


def test_a_long_plan_is_summed_up(dialogue):
    turn = dialogue.hear("walk forward 1 m, turn left, " * 6 + "then sashay to the study", FLAT)
    assert "13 steps in all, in which I walk 6 metres, turn 6 times and go to the study?" in turn.reply


@SEEDED
@given(
    text=st.sampled_from([text for text in ACTING if text.isascii() and "," not in text]),
    word=st.sampled_from(["zorp", "seldom", "fortnightly", "barring"]),
    data=st.data(),
)
def test_an_unknown_word_anywhere_moves_nothing_and_is_named_in_any_offer(shared, text, word, data):
    words = text.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    turn = shared.peek(" ".join(words))
    assert not turn.offer or word in turn.reply
    assert not turn.acts or turn.intents == shared.peek(text).intents


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("bring me any box except the red one", "transport color=blue object=box to=user"),
        ("bring me a box, not the one in the kitchen", "transport color=blue object=box to=user"),
        ("拿个盒子过来，不要红色的", "transport color=blue object=box to=user"),
        ("take a step back about two feet", "walk direction=backward distance_m=0.6096"),
        ("go ahead um turn left ninety degrees", "turn angle_deg=90"),
        ("go to the desk and put the cup there", CUP_TO_DESK),
        ("on the desk, place the cup", CUP_TO_DESK),
        ("pick up the cup and the cube and put them on the desk", f"{CUP_TO_DESK}; transport object=cube to=desk"),
        ("药放在卧室，帮我拿来", "transport from=bedroom object=medicine to=user"),
        ("把盒子拿来，蓝色的", "transport color=blue object=box to=user"),
        ("move forward three feet wait", "stop"),
        ("no left turn", "nothing"),
        ("turn right uh turn left ninety degrees", "nothing"),
        ("move forward two feet uh move forward three feet", "nothing"),
        ("move two feet forward and to the right", "nothing"),
        ("put the cup next to the cube and the water", "nothing"),
        ("把药水拿过来", "nothing"),
        ("帮我拿几个杯子到书房", "nothing"),
    ],
)
def test_words_that_belong_together_make_no_second_motion(dialogue, text, wanted):
    assert plan_of(dialogue, text) == wanted
