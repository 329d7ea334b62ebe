"""Two hosts, as two network namespaces joined by a virtual cable. It needs root, and iproute2."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

from bench.probe import Probe, wait_for
from car1_app.client import Robot
from car1_common.errors import Car1Error

BOX, LAPTOP = f"car1-box-{os.getpid()}", f"car1-laptop-{os.getpid()}"
BOX_ADDRESS, LAPTOP_ADDRESS = "192.0.2.1", "192.0.2.2"


def ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True)


@contextmanager
def two_hosts() -> Iterator[None]:
    try:
        ip(f"netns add {BOX}")
        ip(f"netns add {LAPTOP}")
        ip(f"link add cable netns {BOX} type veth peer name cable netns {LAPTOP}")
        for host, address in ((BOX, BOX_ADDRESS), (LAPTOP, LAPTOP_ADDRESS)):
            for setting in ("link set lo up", f"address add {address}/24 dev cable", "link set cable up"):
                ip(f"-n {host} {setting}")
            ip(f"-n {host} route add default dev cable")
        yield
    finally:
        for host in (BOX, LAPTOP):
            with suppress(subprocess.CalledProcessError):
                ip(f"netns delete {host}")


def on(host: str, *words: str) -> list[str]:
    """As a user's shell would run it, with no DDS settings of this one's."""
    clean = [
        "env",
        "-u",
        "FASTRTPS_DEFAULT_PROFILES_FILE",
        "-u",
        "ROS_AUTOMATIC_DISCOVERY_RANGE",
        "-u",
        "ROS_DOMAIN_ID",
    ]
    return ["ip", "netns", "exec", host, *clean, *words]


@contextmanager
def car1_run(host: str, *flags: str) -> Iterator[None]:
    with TemporaryDirectory() as data_dir:
        command = on(host, sys.executable, "-m", "car1_app", "run", "--no-page", "--data-dir", data_dir, *flags)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
            try:
                yield
            finally:
                run.terminate()


def play(host: str, *role: str) -> str:
    command = on(host, f"ROS_STATIC_PEERS={BOX_ADDRESS}", sys.executable, "-m", "bench.network", *role)
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def look(limit_s: float) -> str:
    """As a plain ROS node, which also names the box as its peer."""
    with Robot(network=True) as robot:
        with suppress(Car1Error):
            robot.wait_until_ready(limit_s)
        return f"{len(robot.node.get_node_names()) - 1} nodes"


def cut(laptop: str) -> str:
    with Robot(network=True) as robot:
        robot.wait_until_ready(60)
        probe = Probe(robot)
        robot.say("go to the kitchen")
        wait_for(lambda: probe.commanded > 0.45)
        began_s = time.perf_counter()
        ip(f"-n {laptop} link set cable down")
        wait_for(lambda: not probe.commanded)
        return f"{probe.changed_s - began_s:.2f} s"


def main() -> None:
    if sys.argv[1:]:
        role, argument = sys.argv[1:]
        print(look(float(argument)) if role == "look" else cut(argument))
        return
    print("| two hosts | result |\n|---|---|")
    with two_hosts():
        with car1_run(BOX, "--parts=body,chat"):
            print(f"| by default, another terminal on the box sees | {play(BOX, 'look', '60')} |")
            print(f"| by default, the other host sees | {play(LAPTOP, 'look', '8')} |")
        with car1_run(BOX, "--network", "--parts=body"), car1_run(LAPTOP, "--network", "--parts=chat"):
            print(f"| with --network and chat on the other host, cut link to braking | {play(BOX, 'cut', LAPTOP)} |")


if __name__ == "__main__":
    main()
