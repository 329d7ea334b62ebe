from car1_llm.hearing.attention import MAX_IDLE_TURNS, TALK_LAPSES_S, Attention


def exchange(attention, utterance_id, kind, now_s):
    attention.uttered(utterance_id)
    attention.understood(utterance_id, kind)
    attention.replied(utterance_id, now_s)


def test_follow_ups_count_from_the_end_of_the_last_reply():
    attention = Attention(8, push_to_talk=False)
    assert not attention.is_open(0)
    attention.woke(0)
    exchange(attention, "fetch", "control", 1)
    assert attention.is_open(8.9) and not attention.is_open(9.1)
    attention.replied("fetch", 40)
    attention.speaks_until(43)
    assert attention.is_open(50.9) and not attention.is_open(51.1)


def test_a_reply_to_a_typed_command_opens_nothing():
    attention = Attention(8, push_to_talk=False)
    attention.understood("typed", "control")
    attention.replied("typed", 0)
    attention.speaks_until(2)
    assert not attention.is_open(1)


def test_a_television_cannot_keep_the_conversation_open():
    attention = Attention(8, push_to_talk=False)
    attention.woke(0)
    for turn in range(MAX_IDLE_TURNS):
        assert attention.is_open(5 * turn)
        exchange(attention, str(turn), "chat", 5 * turn)
    assert not attention.is_open(5 * MAX_IDLE_TURNS)


def test_with_push_to_talk_only_the_button_opens_and_it_lapses():
    attention = Attention(8, push_to_talk=True)
    attention.woke(0)
    assert not attention.is_open(1)
    attention.talk_button(True, 2)
    assert attention.is_open(3) and not attention.is_open(2 + TALK_LAPSES_S)
    attention.talk_button(False, 4)
    assert not attention.is_open(4)
