from hypothesis import given, settings
from hypothesis import strategies as st

from car1_common.notices import notice, read_notice


def test_a_notice_holds_every_language_and_its_cause():
    read = read_notice(notice("notice_node_died", OSError("signal 9"), node="gate"))
    assert read.words == {"en": "gate died, and is being restarted.", "zh": "节点 gate 意外退出，正在重启。"}
    assert str(read).splitlines() == [*read.words.values(), "signal 9"]


def test_another_programs_notice_is_kept_whole():
    text = "[imu] is too hot\nLet it cool."
    assert str(read_notice(text)) == text


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(), st.sampled_from(["", "[en] Errno 2", "[usb] gone\nfor good"]))
def test_no_name_or_cause_can_displace_a_language(name, cause):
    read = read_notice(notice("notice_node_froze", cause, node=name))
    assert read.words["en"].endswith("restarted.") and read.words["zh"].endswith("正在重启。")
    assert read.cause == cause
