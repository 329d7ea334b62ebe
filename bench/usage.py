"""What a running graph's processes take of the machine."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from car1_app.session import Session

PERIOD_S = 0.02


def processes_of(session: Session) -> dict[str, list[psutil.Process]]:
    """Each node's process, with those that it started."""
    nodes = {node.name: psutil.Process(process.pid) for node, process in session.processes.running.items()}
    return {name: [process, *process.children(recursive=True)] for name, process in nodes.items()}


def cpu_s(session: Session) -> dict[str, float]:
    return {name: sum(sum(one.cpu_times()[:2]) for one in group) for name, group in processes_of(session).items()}


def memory_mb(session: Session) -> dict[str, float]:
    """Pages that processes share are divided between them, so the figures add up."""
    groups = processes_of(session).items()
    return {name: sum(one.memory_full_info().pss for one in group) / 1e6 for name, group in groups}


@contextmanager
def held_to(share: float, session: Session) -> Iterator[None]:
    """Lets each node but the simulator run for only that share of the time, as on a slower core."""
    over = threading.Event()

    def loop() -> None:
        while not over.is_set():
            held = [one for name, group in processes_of(session).items() if "sim" not in name for one in group]
            for _ in range(50):
                for act, part in ((psutil.Process.suspend, 1 - share), (psutil.Process.resume, share)):
                    for process in held:
                        with suppress(psutil.NoSuchProcess):
                            act(process)
                    time.sleep(part * PERIOD_S)

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
