"""A graph of its own, and a log of what its body is told and does."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from geometry_msgs.msg import Twist
from std_msgs.msg import String

from car1_app.client import Robot
from car1_app.graph import HEARING, SPEAKING
from car1_app.session import Session, open_session
from car1_app.settings import graph_settings


@contextmanager
def typed_session(voice: bool = False, **given: object) -> Iterator[Session]:
    """With nothing taught, and no voice nodes unless asked."""
    with TemporaryDirectory() as data_dir:
        settings = graph_settings({"data_dir": data_dir, **given})
        with open_session(settings, isolated=True, without=[] if voice else [HEARING, SPEAKING]) as session:
            yield session


def wait_for(condition: Callable[[], Any], limit_s: float = 120) -> None:
    deadline_s = time.monotonic() + limit_s
    while not condition():
        if time.monotonic() > deadline_s:
            raise TimeoutError("The graph did not get there.")
        time.sleep(0.002)


def spread(values: Sequence[float], unit: str = "ms") -> str:
    """The median, with p95 beside it."""
    return f"{np.median(values):.3g} {unit} ({np.percentile(values, 95):.3g})"


class Probe:
    def __init__(self, robot: Robot) -> None:
        self.truth: dict[str, Any] = {}
        self.commanded = 0.0  # the size of the latest cmd_vel
        self.changed_s = 0.0  # when that last became zero, or ceased to be
        robot.node.create_subscription(Twist, "cmd_vel", self._on_velocity, 10)
        robot.node.create_subscription(String, "truth", lambda text: self.truth.update(json.loads(text.data)), 1)
        wait_for(lambda: self.truth)

    @property
    def position(self) -> tuple[float, float]:
        return self.truth["pose"]["x"], self.truth["pose"]["y"]

    def pass_time(self, duration_s: float) -> None:
        until_s = self.truth["sim_s"] + duration_s
        wait_for(lambda: self.truth["sim_s"] >= until_s)

    def _on_velocity(self, twist: Twist) -> None:
        commanded = math.hypot(twist.linear.x, twist.linear.y, twist.angular.z)
        if bool(commanded) != bool(self.commanded):
            self.changed_s = time.perf_counter()
        self.commanded = commanded
