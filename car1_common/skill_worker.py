"""The process in which one call of a user's function runs. It talks to the chat node in lines of JSON."""

import importlib.util
import json
import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO, get_args, get_type_hints

from car1_common import skill_api
from car1_common.skill_api import Robot, StepFailed

CLEAN_UP_S = 1.0  # for `finally` blocks, once it is canceled


class _NoRos:
    """A function that published a velocity itself would not be slowed or stopped by the gate."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "rclpy":
            raise ImportError("A skill cannot use rclpy. Give the topic a binding, and call that with robot.do()")


def _load(reference: str) -> Callable[..., object]:
    file, _, name = reference.rpartition(":")
    sys.path.insert(0, str(Path(file).parent))
    spec = importlib.util.spec_from_file_location(f"skills_of_{Path(file).stem}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, name)


def _as_typed(name: str, value: str | float, hint: Any) -> object:
    """Slots hold only text and floats."""
    options = get_args(hint) or (hint,)
    if bool in options:
        return value in ("on", "true", "yes")
    if int in options and float not in options:
        if float(value) % 1:
            raise StepFailed(f"{name} must be a whole number")
        return int(float(value))
    return next((one for one in options if isinstance(one, int | float) and str(one).lower() == value), value)


def _call(call: dict[str, Any], robot: Robot) -> dict[str, Any]:
    try:
        function = _load(call["function"])
        hints = get_type_hints(function, localns=vars(skill_api))  # its file may import these only for a type checker
        slots = {name: _as_typed(name, value, hints.get(name)) for name, value in call["slots"].items()}
        return {"returned": json.loads(_json(function(robot, **slots)))}
    except StepFailed as failure:
        return {"raised": str(failure) if failure.error == "refused" else failure.error, "values": failure.values}
    except Exception as error:
        traceback.print_exc()
        is_worded = type(error) in (Exception, RuntimeError, ValueError) and str(error)
        return {"raised": str(error) if is_worded else f"{type(error).__name__}: {error}".rstrip(": "), "values": {}}


def _json(data: object) -> str:
    def plain(value: Any) -> object:
        if not hasattr(value, "tolist"):  # as numpy's have
            raise ValueError(f"a {type(value).__name__} is not a number, text, list or dict")
        return value.tolist()

    return json.dumps(data, allow_nan=False, default=plain)


def _listen(incoming: TextIO, answers: "queue.SimpleQueue[dict[str, Any]]") -> None:
    for line in incoming:
        answers.put(json.loads(line))
    # The call is over, or the chat node has died.
    time.sleep(CLEAN_UP_S)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    incoming, outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # the function's `print` goes to the terminal
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    sys.meta_path.insert(0, _NoRos())
    answers: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, answers), daemon=True).start()
    one_at_a_time = threading.Lock()

    def ask(request: dict[str, Any]) -> dict[str, Any]:
        line = _json(request)
        with one_at_a_time:
            try:
                print(line, file=outgoing, flush=True)
            except BrokenPipeError:
                sys.exit()
            return answers.get()

    call = answers.get()
    ask(_call(call, Robot(ask, call["language"])))


if __name__ == "__main__":
    main()
