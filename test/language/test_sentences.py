import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.corpus import FOLDER, cases, plan
from language.worlds import FLAT

from car1_app.cases import read_cases
from car1_app.evaluate import evaluate
from car1_common.objects import ANY
from car1_llm.dialogue import Context
from car1_llm.language.reader import MAX_TEXT_CHARS
from car1_llm.plans import leaves

CASES = list(cases())
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=80)
PIECES = sorted({piece for text, _ in CASES for piece in (text, text[: len(text) // 2], text[len(text) // 2 :])})
ACTING = [text for text, wanted in CASES if wanted.startswith(("navigate_to", "walk", "turn", "transport"))]
FRAMES = {  # by whether the command is in English
    True: "she said, {} / did you {} / {} tomorrow / what if I say {} / I'm about to {} / {}, but not yet"
    " / {}, it's forbidden / it's a bad idea to {} / {}, is what he said",
    False: "他说，{} / 昨天{} / {}是什么意思 / 你为什么{} / 明天{} / 我正在{} / 我很想{} / {}，太危险了 / 假如我说{}呢",
}


def test_labelled_sentences_give_their_plans(dialogue):
    got = ((text, wanted, plan(dialogue.peek(text).intents)) for text, wanted in CASES)
    assert [case for case in got if case[1] != case[2]] == []


def test_the_sentences_that_the_grammar_was_tuned_on_stay_right(dialogue, catalog):
    results = evaluate(read_cases(FOLDER / "mixed.jsonl", catalog.skills), dialogue.peek, catalog.skills)
    assert [(result.case.text, result.verdict) for result in results if result.verdict != "right"] == []


@SEEDED
@given(texts=st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=3).map(", ".join), max_size=3))
def test_no_dialogue_yields_an_intent_outside_the_skills_file(shared, catalog, texts):
    shared.context = Context()
    for text in texts:
        turn = shared.hear(text, FLAT)
        assert bool(turn.intents) == (turn.kind == "control") or turn.kind == "query"
        for intent in leaves(turn.intents):
            for name, value in intent.slots.items():
                slot = catalog.skills[intent.name].slots[name]
                if slot.type == "number":
                    assert math.isfinite(value) and slot.min <= value <= slot.max
                elif slot.type != "text":
                    known = {"place": shared.places, "object": catalog.objects, "color": catalog.colors}
                    assert value == ANY or value in known.get(slot.type, slot.choices)


@SEEDED
@given(text=st.sampled_from(ACTING), word=st.sampled_from([" zorp", "，炒菜", " and then juggle"]))
def test_a_command_with_an_unknown_part_moves_nothing(shared, text, word):
    assert plan(shared.peek(text + word).intents) in ("nothing", "stop")


@SEEDED
@given(text=st.sampled_from([text for text in ACTING if text.replace(" ", "").isalnum()]), data=st.data())
def test_a_command_that_is_reported_or_asked_about_moves_nothing(shared, text, data):
    frame = data.draw(st.sampled_from(FRAMES[text.isascii()].split(" / ")))
    assert plan(shared.peek(frame.format(text)).intents) in ("nothing", "stop")


@SEEDED
@given(text=st.sampled_from(PIECES), stop=st.sampled_from(["... no, stop!", "，不对，停下！", ", stop stop"]))
def test_a_stop_at_the_end_overrides_whatever_came_before(shared, text, stop):
    names = [intent.name for intent in shared.peek(text + stop).intents]
    assert names[:1] == ["stop"] and all(name.startswith(("stop", "get_", "find_", "calc")) for name in names)


@pytest.mark.parametrize(
    "text", ["", " ", "\x00", "\ud800", "😀", "……", "左转" * 500, "1 " * 500, "嗯" * 999, "(" * 999]
)
def test_odd_input_is_answered(dialogue, text):
    assert len(dialogue.peek(text).intents) <= 1


def test_text_over_the_limit_is_refused_unread(dialogue):
    turn = dialogue.peek("turn left, " * MAX_TEXT_CHARS)
    assert (turn.kind, turn.intents, str(MAX_TEXT_CHARS) in turn.reply) == ("clarify", (), True)
    assert plan(dialogue.peek("stop " * MAX_TEXT_CHARS).intents) == "stop"


def test_alternatives_are_used_only_to_make_a_sentence_whole(dialogue):
    alternatives = {1: [(("卧", "室"), 7.0)], 3: [(("右",), 7.0)], 4: [(("砖",), 7.0)]}
    assert dialogue.respell("去我是又转", alternatives) == "去卧室右转"
    assert dialogue.respell("学工专业", {2: [(("转",), 7.0)]}) is None
