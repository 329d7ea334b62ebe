from car1_llm.hearing.wake_state import MAX_IDLE_TURNS, TALK_LAPSES_S, WakeState


def exchange(wake_state, utterance_id, kind, now_s):
    wake_state.uttered(utterance_id)
    wake_state.understood(utterance_id, kind)
    wake_state.replied(utterance_id, now_s)


def test_follow_ups_count_from_the_end_of_the_last_reply():
    wake_state = WakeState(8, push_to_talk=False)
    assert not wake_state.is_open(0)
    wake_state.woke(0)
    exchange(wake_state, "fetch", "control", 1)
    assert wake_state.is_open(8.9) and not wake_state.is_open(9.1)
    wake_state.replied("fetch", 40)
    wake_state.speaks_until(43)
    assert wake_state.is_open(50.9) and not wake_state.is_open(51.1)


def test_a_reply_to_a_typed_command_opens_nothing():
    wake_state = WakeState(8, push_to_talk=False)
    wake_state.understood("typed", "control")
    wake_state.replied("typed", 0)
    wake_state.speaks_until(2)
    assert not wake_state.is_open(1)


def test_a_television_cannot_keep_the_conversation_open():
    wake_state = WakeState(8, push_to_talk=False)
    wake_state.woke(0)
    for turn in range(MAX_IDLE_TURNS):
        assert wake_state.is_open(5 * turn)
        exchange(wake_state, str(turn), "chat", 5 * turn)
    assert not wake_state.is_open(5 * MAX_IDLE_TURNS)


def test_with_push_to_talk_only_the_button_opens_and_it_lapses():
    wake_state = WakeState(8, push_to_talk=True)
    wake_state.woke(0)
    assert not wake_state.is_open(1)
    wake_state.talk_button(True, 2)
    assert wake_state.is_open(3) and not wake_state.is_open(2 + TALK_LAPSES_S)
    wake_state.talk_button(False, 4)
    assert not wake_state.is_open(4)


def test_an_answer_needs_no_wake_word_until_it_has_come():
    wake_state = WakeState(8, push_to_talk=False)
    wake_state.questioned(until_s=30)
    assert wake_state.is_open(29) and not wake_state.is_open(31)
    wake_state.understood("the answer", "chat")
    assert not wake_state.is_open(10)
