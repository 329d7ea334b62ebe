"""Sound played into a running graph at its real pace."""

import json
import math
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from car1.msg import Audio, Speech, SpokenAudio
from geometry_msgs.msg import Twist
from numpy.typing import NDArray
from std_msgs.msg import String

from car1_app.session import Session
from car1_common.ros.node import LATCHED
from car1_llm.mel import RATE_HZ

LOADING_S = 900  # the models may have to download


class Room:
    """Plays sound to the robot, and logs with wall times what the robot does."""

    def __init__(self, session: Session, block_s: float = 0.02) -> None:
        self._block = round(block_s * RATE_HZ)
        self.robot, node = session.robot, session.robot.node
        self.log: dict[str, list[tuple[float, Any]]] = defaultdict(list)
        self._audio, self.speech = node.create_publisher(Audio, "audio", 50), node.create_publisher(Speech, "say", 1)
        self._hiss = np.random.default_rng(0)
        self._played_s = time.time()
        node.create_subscription(Twist, "cmd_vel", self._logger("speed", _commanded_speed), 50)
        node.create_subscription(String, "truth", self._logger("pose", lambda got: json.loads(got.data)["pose"]), 50)
        node.create_subscription(String, "hearing_state", self._logger("state", lambda got: got.data), LATCHED)
        node.create_subscription(SpokenAudio, "spoken", self._logger("spoken", lambda got: len(got.samples)), 10)
        self.wait_for(lambda: self.latest("state") in ("asleep", "failed"), LOADING_S)
        if self.latest("state") != "asleep":
            raise SystemExit(f"Hearing is {self.latest('state')}.")

    def _logger(self, name: str, read: Callable[[Any], Any]) -> Callable[[Any], None]:
        return lambda message: self.log[name].append((time.time(), read(message)))

    def latest(self, name: str) -> Any:
        return self.log[name][-1][1] if self.log[name] else None

    def first_s(self, name: str, after_s: float, test: Callable[[Any], bool]) -> float:
        return next((at_s for at_s, value in self.log[name] if at_s >= after_s and test(value)), math.inf)

    def position(self, at_s: float) -> tuple[float, float]:
        pose = next(pose for logged_s, pose in reversed(self.log["pose"]) if logged_s <= at_s)
        return pose["x"], pose["y"]

    def play(self, samples: NDArray[np.float32], addressed: bool = False) -> float:
        """Each block is sent when a microphone would have finished capturing it. Returns when the sound began."""
        began_s = self._played_s = max(self._played_s, time.time() - self._block / RATE_HZ)
        for first in range(0, len(samples), self._block):
            block = samples[first : first + self._block]
            self._played_s += len(block) / RATE_HZ
            time.sleep(max(0, self._played_s - time.time()))
            self._audio.publish(
                Audio(sample_rate_hz=RATE_HZ, channels=1, encoding="f32", data=block.tobytes(), addressed=addressed)
            )
        return began_s

    def wait_for(self, condition: Callable[[], Any], limit_s: float) -> None:
        deadline_s = time.time() + limit_s
        while not condition() and time.time() < deadline_s:
            self.play(self._hiss.normal(0, 0.001, self._block).astype(np.float32))

    def pause(self, duration_s: float) -> None:
        self.wait_for(lambda: False, duration_s)

    def halt(self) -> None:
        self.robot.stop()
        self.pause(0.7)


def _commanded_speed(twist: Twist) -> float:
    return math.hypot(twist.linear.x, twist.linear.y, twist.angular.z / 4)
