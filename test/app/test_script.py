import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from car1_app.prompt.script import MAX_WAITING_LINES, Scripts
from car1_common.errors import Car1Error


def done(error="", *, ok=True, reply="OK."):
    return {"text": "said", "ok": ok and not error, "reply": reply, "results": [{"error": error}]}


class Pipe:
    def __init__(self):
        self.said, self.dropped = [], []
        self.scripts = Scripts(
            lambda text: self.said.append(text) or text, lambda text: text.startswith("stop"), self.dropped.append
        )

    def write(self, at_s, *lines):
        for line in lines:
            self.scripts.take_line(line, at_s)


def test_lines_that_arrive_together_run_in_order():
    pipe = Pipe()
    pipe.write(0, "walk", "turn")
    assert pipe.said == ["walk"]
    pipe.scripts.take_done("someone else's", done())
    assert pipe.said == ["walk"]
    pipe.scripts.take_done("walk", done())
    assert (pipe.said, pipe.scripts.finished) == (["walk", "turn"], False)
    pipe.scripts.take_done("turn", done())
    assert pipe.scripts.finished


def test_a_later_command_replaces_the_script_and_keeps_its_own():
    pipe = Pipe()
    pipe.write(0, "walk", "turn")
    pipe.write(3, "come back", "sit")
    pipe.scripts.take_done("walk", done("preempted"))
    pipe.scripts.take_done("come back", done())
    assert (pipe.said, pipe.dropped) == (["walk", "come back", "sit"], ["turn"])


def test_a_later_question_leaves_the_script_running():
    pipe = Pipe()
    pipe.write(0, "walk", "turn")
    pipe.write(3, "where are you")
    pipe.scripts.take_done("where are you", done())
    pipe.scripts.take_done("walk", done())
    assert pipe.said == ["walk", "where are you", "turn"]


@pytest.mark.parametrize("ending", [done("stopped"), done(ok=False, reply=""), {**done(ok=False), "text": ""}])
def test_a_stop_from_elsewhere_or_a_lost_task_ends_the_script(ending):
    pipe = Pipe()
    pipe.write(0, "walk", "turn")
    pipe.scripts.take_done("walk", ending)
    assert (pipe.said, pipe.scripts.finished) == (["walk"], True)


def test_the_next_line_may_answer_a_question():
    pipe = Pipe()
    pipe.write(0, "bring the box", "the red one")
    pipe.scripts.take_done("bring the box", done(ok=False, reply="Which one?"))
    assert pipe.said[-1] == "the red one"


def test_endless_input_is_refused():
    with pytest.raises(Car1Error, match="lines"):
        Pipe().write(0, *["walk"] * (MAX_WAITING_LINES + 2))


@seed(1)
@given(st.lists(st.tuples(st.sampled_from(["walk", "stop", "finish"]), st.sampled_from([0, 1]))))
def test_a_stop_is_said_at_once_and_no_earlier_line_after_it(happenings):
    pipe, now_s, finished = Pipe(), 0, 0
    for number, (what, pause_s) in enumerate(happenings):
        now_s += pause_s
        if what != "finish":
            pipe.write(now_s, f"{what} {number}")
            assert what != "stop" or pipe.said[-1] == f"stop {number}"
        elif finished < len(pipe.said):
            pipe.scripts.take_done(pipe.said[finished], done())
            finished += 1
    last_stop = -1
    for what, number in map(str.split, pipe.said):
        assert int(number) > last_stop
        last_stop = int(number) if what == "stop" else last_stop


def test_the_next_line_answers_a_plans_question_and_the_rest_wait():
    pipe = Pipe()
    pipe.write(0, "ask him", "yes", "turn")
    pipe.scripts.take_question("ask him")
    pipe.scripts.take_done("yes", done(reply=""))
    assert pipe.said == ["ask him", "yes"]
    pipe.scripts.take_done("ask him", done())
    assert pipe.said[-1] == "turn"
