"""What the executive needs of the robot."""

from collections.abc import Callable
from typing import Any, Protocol

from car1_common.geometry import Area
from car1_llm.executive.steps import StepOutcome
from car1_llm.turns import Intent, World


class StepRunner(Protocol):
    def start(
        self,
        step: Intent,
        keep_out: tuple[Area, ...],
        report: Callable[[str, dict[str, Any]], None],
        end: Callable[[StepOutcome], None],
    ) -> None:
        """Run a step in place of the running one. `end` is called exactly once, and never from within this call."""

    def start_aside(
        self, step: Intent, report: Callable[[str, dict[str, Any]], None], end: Callable[[StepOutcome], None]
    ) -> Callable[[], None]:
        """The same for a step that runs beside any others. What it returns cancels that step."""

    def limit_speed(self, speed_mps: float | None) -> None:
        """For the running step and those that follow."""

    def cancel(self) -> None:
        """End the running step, and leave all else alone."""

    def stop(self) -> None:
        """Brake at once, and end the running step."""

    def unstoppable(self) -> Intent | None:
        """A step that may still be going on, and that a stop cannot recall."""

    def world(self) -> World: ...

    def time_s(self) -> float: ...
