"""What is kept for each open microphone."""

import math
from dataclasses import dataclass

from car1_llm.hearing.turn_detector import TurnDetector
from car1_llm.speaking.echo import EchoCanceller

STREAM_ENDED_S = 0.3
MAX_STALL_S = 5.0  # a phone on Wi-Fi can stall for seconds and lose no sound


@dataclass(eq=False)
class Channel:
    source: str  # microphone or topic. The topic's microphones share one conversation.
    turn_detector: TurnDetector
    echo: EchoCanceller
    epoch: int = 0  # the gate's when the present speech began, plus one for each time that it has braked
    block_s: float = -math.inf  # when its latest block came
    fed_s: float = -math.inf
    over_robot: bool = False  # the present turn overlaps the robot's own speech
    by_person: bool = False  # some of the present turn's sound was surely no echo
    resumes_late: bool = False  # its next block may hold the rest of a sentence that was dropped
    held: bool = False
    pressed_s: float = -math.inf
    released: bool = False  # its latest block was the first with the talk button up

    @property
    def broke_off(self) -> bool:
        """Whether what has come so far may be half a sentence."""
        return self.turn_detector.is_mid_speech and not self.released

    def is_streaming(self, now_s: float) -> bool:
        return now_s - self.block_s < (MAX_STALL_S if self.broke_off else STREAM_ENDED_S)

    def take_block(self, captured_s: float, held: bool) -> None:
        if not self.is_streaming(captured_s) or (self.released and held):
            self.turn_detector.stream_began()
        if held and not self.held:
            self.pressed_s = captured_s
            self.turn_detector.button_pressed()
        if self.resumes_late:
            self.resumes_late = False
            self.turn_detector.lost_sound()
        self.block_s = self.fed_s = captured_s
        self.released, self.held = self.held and not held, held
