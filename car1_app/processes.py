"""The graph's nodes as child processes that come back when they die or freeze, and never outlive this one."""

import gc
import importlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

from car1_app.graph import NodeSpec
from car1_common.errors import REFUSED_TO_START
from car1_common.notices import notice

CHECK_EVERY_S = 0.1
FROZEN_AFTER_CHECKS = 60  # counted in checks, so that a pause of this process itself condemns no one
MAX_RESTARTS_A_MINUTE = 3
EXIT_WITHIN_S = 3.0
# Imported once and shared by forking, instead of once a node.
PRELOADED = ["car1_common.catalog", "car1_common.ros.node", "car1_common.ros.messages", "car1.action", "rclpy.action"]


def run_here(node: NodeSpec, arguments: Sequence[str], environment: dict[str, str]) -> None:
    """Make this process the node."""
    os.environ.update(environment)
    sys.argv = [node.module, *arguments]
    importlib.import_module(node.module).main()


def _run(node: NodeSpec, arguments: Sequence[str], environment: dict[str, str]) -> None:
    gc.disable()  # until the node is up
    os.setpgrp()  # Ctrl-C is for the parent, which stops the robot first
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    run_here(node, arguments, environment)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(EXIT_WITHIN_S)
    os.killpg(0, signal.SIGKILL)


class Processes:
    def __init__(self, nodes: Sequence[NodeSpec], arguments: Sequence[str], environment: dict[str, str]) -> None:
        self._arguments, self._environment = arguments, environment
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(PRELOADED)
        self._silent_checks: dict[str, int] = {}
        self._restarts_s: dict[NodeSpec, list[float]] = {node: [] for node in nodes}
        self.failed: list[NodeSpec] = []  # ended for good
        self.interrupted: list[NodeSpec] = []  # ended at least once
        self.running = {node: self._start(node) for node in nodes}

    def heard_from(self, name: str) -> None:
        self._silent_checks[name] = 0

    def has_run(self, node: NodeSpec) -> bool:
        """Whether it has been heard from since it was last started."""
        return node.name in self._silent_checks

    @contextmanager
    def watched(self, tell: Callable[[str], None]) -> Iterator[None]:
        """Within the block, a node that dies or freezes is restarted, and `tell` hears of it."""
        over = threading.Event()

        def loop() -> None:
            while not over.wait(CHECK_EVERY_S):
                for node in list(self.running):
                    self._check(node, tell)

        watcher = threading.Thread(target=loop, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            over.set()
            watcher.join()

    def close(self) -> None:
        for process in self.running.values():
            process.terminate()
        deadline_s = time.monotonic() + EXIT_WITHIN_S
        for process in self.running.values():
            process.join(max(0.0, deadline_s - time.monotonic()))
            process.kill()
            process.join()

    def _start(self, node: NodeSpec) -> BaseProcess:
        process = self._context.Process(target=_run, args=(node, self._arguments, self._environment))
        process.start()
        return process

    def _check(self, node: NodeSpec, tell: Callable[[str], None]) -> None:
        process = self.running[node]
        if process.is_alive():
            if self.has_run(node):
                self._silent_checks[node.name] += 1
            if self._silent_checks.get(node.name, 0) < FROZEN_AFTER_CHECKS:
                return
        what = "froze" if process.is_alive() else "died"
        process.kill()
        process.join()
        self._silent_checks.pop(node.name, None)
        self.interrupted.append(node)
        restarts_s = self._restarts_s[node] = [at_s for at_s in self._restarts_s[node] if time.monotonic() - at_s < 60]
        if process.exitcode == REFUSED_TO_START or len(restarts_s) >= MAX_RESTARTS_A_MINUTE:
            del self.running[node]
            self.failed.append(node)
            tell(notice("notice_node_failed", node=node.name))
        else:
            restarts_s.append(time.monotonic())
            tell(notice(f"notice_node_{what}", node=node.name))
            self.running[node] = self._start(node)
