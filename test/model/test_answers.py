import pytest

from car1_llm.model.answers import AnswerReader, Completion, NativeCall, Unreadable
from car1_llm.model.prompts import chat_prompts_in
from car1_llm.model.spoken import SpokenReply

PLAN = [{"intent": "navigate_to", "slots": {"location": "sofa"}}, {"intent": "turn", "slots": {"angle_deg": -90}}]
FLAT = '[{"intent": "navigate_to", "location": "sofa"}, {"intent": "turn", "angle_deg": -90}]'
GO = '{"name": "navigate_to", "arguments": {"location": "sofa"}}'
TURN = '{"name": "turn", "arguments": "{\\"angle_deg\\": \\"-90\\"}"}'
FORMS = [
    FLAT,
    f"Here is the plan:\n```json\n{FLAT}\n```\nIt uses navigate_to first.",
    f"{FLAT} So the answer is {FLAT}",
    f'{{"intents": [{GO}, {TURN}], "reply": "ok"}}',
    f'<think>Maybe {{"intent": "reset"}}?</think>{FLAT}<|im_end|>',
    f'Maybe {{"intent": "reset"}}?</think>{FLAT}',
    f"<tool_call>{GO}</tool_call>\n<tool_call>\n{TURN}\n</tool_call>",
    "<tool_call><function=navigate_to><parameter=location>sofa</parameter></function></tool_call>"
    "<tool_call>\n<function=turn>\n<parameter=angle_deg>\n-90\n</parameter>\n</function>\n</tool_call>",
    "好的[SKILL:navigate_to|location:sofa]然后[SKILL:turn|angle_deg:-90]",
]


@pytest.fixture
def reader(catalog):
    return AnswerReader(catalog.skills)


@pytest.mark.parametrize("text", FORMS)
def test_every_written_form_gives_the_same_calls(reader, text):
    assert reader.calls(Completion(text, finished=True)) == PLAN


@pytest.mark.parametrize("text", ["[]", '{"intent": "none"}', "It is 3 < 4 [roughly].", "Wait, I follow you."])
def test_an_answer_may_have_no_calls(reader, text):
    assert reader.calls(Completion(text, finished=True)) == []


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>{GO}</tool_call><tool_call>{TURN}",
        f"<tool_call>{GO}</tool_call><tool_c",
        f"<tool_call>{GO}</tool_call><tool_call>and turn</tool_call>",
        f"{GO} then turn(-90)",
        f"{GO} or {GO}",
        f"{FLAT} or else [{GO}]",
        f'[{GO}, {{"intent": "unknown"}}]',
        "[SKILL:navigate_to|location:sofa][SKILL:turn|angle_deg:-9",
        "[SKILL:walk|direction:left|direction:right]",
        '{"intent": "navigate_to", "location": "sofa", "intent": "reset"}',
        '{"intent": "walk", "slots": {"direction": "left"}, "distance_m": 3}',
        '{"intent": "turn", "angle_deg": NaN}',
        "{'intent': 'reset'}",
        "<html>Bad gateway</html>",
        "[" * 5000,
    ],
)
def test_a_damaged_or_ambiguous_answer_is_not_read_in_part(reader, text):
    with pytest.raises(Unreadable):
        reader.calls(Completion(text, finished=True))


def test_a_condition_is_kept_for_the_judge(reader):
    text = '{"intent": "go_home", "if": {"test": "holding"}}'
    assert reader.calls(Completion(text, finished=True))[0]["if"] == {"test": "holding"}


def test_json_cut_at_any_point_is_never_completed(reader):
    for end in range(1, len(FLAT)):
        with pytest.raises(Unreadable):
            reader.calls(Completion(FLAT[:end], finished=True))


def test_one_broken_native_call_voids_the_others(reader):
    calls = [NativeCall("1", "reset", ""), NativeCall("2", "turn", '{"angle_deg": 9')]
    with pytest.raises(Unreadable):
        reader.calls(Completion(calls=calls, finished=True))


def spoken(reader, text):
    """What is said of a reply that streams one character at a time."""
    sentences = []
    reply = SpokenReply("en", sentences.append)
    for end in range(len(text)):
        reply.grow(reader.prose(text[:end]))
    reply.finish(reader.prose(text))
    return sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Pi is **3.14**. It never ends!", ["Pi is 3.14.", "It never ends!"]),
        ("<think>Hm. Be brief.</think>\n\n你好！我是机器人。", ["你好！", "我是机器人。"]),
        ("Hello. <think>Secret. Unclosed.", ["Hello."]),
        (f"Hello. <tool_call>{GO}</tool_call> Bye.", ["Hello."]),
        ("Hello.\n```\nls. rm.\n```", ["Hello."]),
        ("Robot: Hello.\nUser: Hi.\nRobot: Again.", ["Hello."]),
        ("Sure! Cats purr.", ["Sure!", "Cats purr."]),
        ("Cats purr. Cats purr. Cats purr.", ["Cats purr."]),
        ("Cats purr. I'll fetch you one. It is soft.", ["Cats purr.", "I have not taken that as a command."]),
        ("One billion is 1000000000000.", ["One billion is 1000000000000."]),
        ("好的。", []),
        (chat_prompts_in("zh").chat, []),
        (chat_prompts_in("en").chat, []),
        ("\x00\x01 junk", []),
        ("la" * 50, []),
    ],
)
def test_only_a_reply_s_own_words_are_spoken(reader, text, sentences):
    assert spoken(reader, text) == sentences


@pytest.mark.parametrize(
    "text",
    [
        "Sure! I'm on my way.",
        "Okay, heading to the kitchen now.",
        "I’ve just brought you the cup.",
        "I will now walk over.",
        "I'm going to the kitchen.",
        "Let me grab that for you.",
        "Done!",
        "I have stopped.",
        "Here is your water.",
        "好的，我这就去厨房。",
        "正在前往卧室。",
        "已经帮您把杯子拿过来了。",
        "没问题！马上到。",
        "我来给你倒杯水。",
        "我已經停下了。",
    ],
)
def test_a_claim_of_motion_is_not_spoken(reader, text):
    assert spoken(reader, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "I can walk and fetch things.",
        "I cannot go outside.",
        "I'm a home robot.",
        "I'm going to tell you a joke.",
        "I'm doing well, thanks.",
        "Walking is good for you.",
        "我不能出门。",
        "我可以帮你拿东西。",
        "你叫小明。",
        "我是家用机器人，很高兴认识你。",
        "地球绕着太阳转。",
    ],
)
def test_other_talk_of_motion_is_spoken(reader, text):
    assert spoken(reader, text) == [text]
