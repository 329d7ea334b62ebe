"""Handing ROS's callbacks over to asyncio."""

from asyncio import AbstractEventLoop
from collections.abc import Callable


def on_loop(loop: AbstractEventLoop, function: Callable[..., object]) -> Callable[..., None]:
    """`function`, to be called from any thread. It returns at once, and the work is done on the loop."""

    def call_soon(*arguments: object) -> None:
        loop.call_soon_threadsafe(function, *arguments)

    return call_soon
