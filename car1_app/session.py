"""A graph that this process starts and ends, with a client connected to it."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from car1_app.domains import claim, claim_private_domain, users_domain
from car1_app.graph import NodeSpec, environment, nodes_for, ros_arguments
from car1_app.processes import Processes
from car1_app.settings import GraphSettings
from car1_common.catalog import Catalog, load_catalog
from car1_common.errors import Car1Error
from car1_common.notices import read_notice
from car1_common.ros.network import confine_to_loopback

if TYPE_CHECKING:
    from car1_app.client import Robot

READY_WITHIN_S = 120.0


class AlreadyRunning(Car1Error):
    """Another car1 on this machine has this domain and namespace."""


@dataclass(frozen=True)
class Session:
    robot: "Robot"
    catalog: Catalog
    settings: GraphSettings
    processes: Processes
    domain: int


@contextmanager
def open_session(settings: GraphSettings, *, isolated: bool, without: Sequence[NodeSpec] = ()) -> Iterator[Session]:
    """`isolated` keeps a simulation apart from every other graph. However the block ends, the robot stops first."""
    if settings.plain_base:
        raise Car1Error("--plain-base runs the simulator alone. Give it to `car1 run`, in a terminal of its own.")
    catalog = load_catalog(settings)
    nodes = [node for node in nodes_for(settings, catalog) if node not in without]
    with ExitStack() as stack:
        if isolated and catalog.robot.simulated:
            settings = settings.model_copy(update={"network": False})
            domain, lock = claim_private_domain()
            stack.enter_context(lock)
        else:
            domain = users_domain()
            for part in {node.part for node in nodes}:
                if not (held := claim(f"{part} {domain} {catalog.namespace}")):
                    raise AlreadyRunning(f"car1 already runs under {catalog.namespace}. End it, or give --namespace.")
                stack.enter_context(held)
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP):
                stack.callback(signal.signal, number, signal.signal(number, lambda got, _: sys.exit(128 + got)))

        if not settings.network:
            confine_to_loopback()  # here, so that the user is told once and not by every node
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # read when the nodes' common parent imports numpy
        processes = Processes(
            nodes, ros_arguments(settings, catalog), {**environment(settings), "ROS_DOMAIN_ID": str(domain)}
        )
        stack.callback(processes.close)
        robot = stack.enter_context(_connect(catalog, settings, domain, processes))
        if any(node.part == "body" for node in nodes):
            # An idle car1 leaves the robot to whoever else drives it.
            stack.callback(lambda: robot.stop("shutdown") if robot.busy else None)
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGTSTP, signal.signal(signal.SIGTSTP, lambda *_: _suspend(robot)))

        def check_started() -> None:
            if failed := [node.name for node in processes.failed if node.part != "voice"]:
                raise Car1Error(f"{' and '.join(failed)} could not start.")

        if "chat" in settings.parts and "body" in settings.parts:
            robot.wait_until_ready(READY_WITHIN_S, check_started)
        yield Session(robot, catalog, settings, processes, domain)


def _suspend(robot: "Robot") -> None:
    """Ctrl-Z. The nodes run on, and whoever could type "stop" is about to lose the prompt."""
    robot.stop("prompt")
    os.kill(os.getpid(), signal.SIGSTOP)


@contextmanager
def _connect(catalog: Catalog, settings: GraphSettings, domain: int, processes: Processes) -> Iterator["Robot"]:
    # Imported here, while the nodes start.
    from diagnostic_msgs.msg import DiagnosticArray
    from std_msgs.msg import String

    from car1_app.client import Robot

    def on_diagnostics(message: DiagnosticArray) -> None:
        for status in message.status:
            processes.heard_from(status.name)

    def show_notice(notice: String) -> None:
        print(read_notice(notice.data), file=sys.stderr)

    robot = Robot(catalog.namespace, network=settings.network, domain=domain)
    robot.node.create_subscription(DiagnosticArray, "diagnostics", on_diagnostics, 50)
    robot.node.create_subscription(String, "notice", show_notice, 10)
    notices = robot.node.create_publisher(String, "notice", 10)
    with robot, processes.watched(lambda text: notices.publish(String(data=text))):
        yield robot
