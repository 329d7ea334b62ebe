"""A real `car1 run` on a terminal, and each way in which a user or a program reaches it."""

import json
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import pexpect
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bench.graph import CAR1
from bench.probe import wait_for
from car1_app.client import Robot
from car1_app.domains import claim_private_domain
from car1_app.page.server import SOCKET_NAME

WHERE_IS_THE_CURSOR, CURSOR_IS_AT = "\x1b[6n", "\x1b[5;1R"
PASTE_BEGINS, PASTE_ENDS = "\x1b[200~", "\x1b[201~"

Say = Callable[[str], object]


@dataclass(frozen=True)
class Interfaces:
    """Each function returns at once."""

    robot: Robot
    says: dict[str, Say]
    call_tool: Callable[[str, dict[str, Any]], object]


@contextmanager
def interfaces(flags: Sequence[str]) -> Iterator[Interfaces]:
    domain, lock = claim_private_domain()
    environment = {**os.environ, "ROS_DOMAIN_ID": str(domain), "TERM": "xterm"}
    server = StdioServerParameters(command=CAR1[0], args=[*CAR1[1:], "mcp", "--join", *flags], env=environment)
    with (
        lock,
        _prompt(flags, environment) as (url, type_in),
        _page(url) as send,
        Robot(domain=domain) as robot,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as mcp,
    ):
        robot.wait_until_ready(60)
        portal.call(mcp.list_tools)
        says = {"prompt": type_in, "page": send, "Python client": robot.say}
        yield Interfaces(robot, says, lambda name, slots: portal.start_task_soon(mcp.call_tool, name, slots))


@contextmanager
def _prompt(flags: Sequence[str], environment: dict[str, str]) -> Iterator[tuple[str, Say]]:
    """The page's address, and a way to type."""
    words = [*CAR1[1:], "run", "--parts=body,chat", "--page-port=0", *flags]
    with pexpect.spawn(CAR1[0], words, env=environment, encoding="utf-8", timeout=120) as terminal:
        terminal.delaybeforesend = None
        terminal.expect(r"(http://\S+/)\s")
        url = terminal.match[1]
        terminal.expect_exact(WHERE_IS_THE_CURSOR)
        terminal.send(CURSOR_IS_AT)

        def read() -> None:
            with suppress(pexpect.EOF):
                while True:
                    terminal.expect_exact(WHERE_IS_THE_CURSOR, timeout=None)
                    terminal.send(CURSOR_IS_AT)

        reader = threading.Thread(target=read, daemon=True)
        reader.start()
        try:
            yield url, lambda text: terminal.send(f"{PASTE_BEGINS}{text}{PASTE_ENDS}\r")
        finally:
            terminal.sendeof()
            reader.join(20)


@contextmanager
def _page(url: str) -> Iterator[Say]:
    """What the page's script does over its socket. Drawing is `bench.page`'s to time."""
    beats: list[float] = []
    with connect(url.replace("http", "ws") + SOCKET_NAME, max_size=None, proxy=None) as page:

        def answer_beats() -> None:
            with suppress(ConnectionClosed):
                for message in map(json.loads, page):
                    if message["kind"] == "beat":
                        beats.append(message["data"])
                        page.send(json.dumps({"do": "beat"}))

        threading.Thread(target=answer_beats, daemon=True).start()
        wait_for(lambda: beats)
        yield lambda text: page.send(json.dumps({"do": "say", "text": text, "seen_s": beats[-1], "language": "en"}))
