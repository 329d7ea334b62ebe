"""What a running graph's processes take of the machine."""

import psutil

from car1_app.session import Session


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
