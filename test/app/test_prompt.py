"""`car1 run` at a terminal and on a pipe."""

import json
import subprocess

import pexpect
import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from car1_app.prompt.completion import NameCompleter

NAMES = ["kitchen", "厨房", "living room", "lounge", "table", "书桌", "书房", "apple"]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("go to the Kit", ["go to the kitchen"]),
        ("go to the living r", ["go to the living room"]),
        ("去书", ["去书桌", "去书房"]),
        ("去kit", ["去kitchen"]),
        ("walk a meta", []),
        ("go to the kitchen", []),
    ],
)
def test_names_complete_in_either_script(typed, completed):
    found = NameCompleter(lambda: NAMES).get_completions(Document(typed), CompleteEvent(completion_requested=True))
    assert [typed[: len(typed) + one.start_position] + one.text for one in found] == completed


def test_a_pipe_is_read_to_its_end_and_finished_in_order(car1, own_world):
    lines = "\ufeff向前走半米\r\n\r\ngo to the garage\nturn left 30 degrees"
    run = subprocess.run([*car1, "run", "--page-port", "0"], input=lines, capture_output=True, text=True, timeout=120)
    turns = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(turn["text"], turn["ok"]) for turn in turns] == [
        ("向前走半米", True),
        ("go to the garage", False),
        ("turn left 30 degrees", True),
    ]
    assert (run.returncode, "http://127.0.0.1:" in run.stderr) == (0, True)


def test_the_prompt_helps_completes_shows_progress_and_stops_before_it_exits(car1, own_world, tmp_path):
    command = [*car1, "run", "--no-page", "--speed", "1"]
    terminal = pexpect.spawn(command[0], command[1:], env=own_world | {"TERM": "xterm"}, encoding="utf-8", timeout=90)

    def expect(text):
        while terminal.expect_exact([text, "\x1b[6n"]):
            terminal.send("\x1b[5;1R")  # as a terminal does, when asked where its cursor is

    try:
        expect("Ctrl-C stops the robot")
        terminal.send("help\r")
        expect("transport")
        expect("a second one exits")  # or a "bedroom" in the help would pass for the completion
        terminal.send("go to the bathr\t")
        expect("oom")
        terminal.send("\r")
        expect("█")
        terminal.send("what is 6 times 7\r")  # while it walks
        expect("42")
        terminal.sendintr()
        expect("again to exit")
        terminal.send("resume\r")
        expect("█")
        terminal.sendintr()
        expect("again to exit")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
        assert terminal.wait() == 0
    finally:
        terminal.close(force=True)
    assert "+go to the bathroom" in (tmp_path / "history").read_text()
