"""Claiming a DDS domain, so that two graphs on one machine do not meet."""

import os
import socket
from pathlib import Path

from car1_common.errors import Car1Error

# Domains whose ports lie outside Linux's ephemeral range; the rarely used ones first.
PRIVATE_DOMAINS = (*range(215, 232), *range(101, 50, -1))
FIRST_PORT, PORTS_A_DOMAIN = 7400, 250


def users_domain() -> int:
    value = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not value.isdecimal():
        raise Car1Error(f"ROS_DOMAIN_ID is '{value}', and must be a number.")
    return int(value)


def claim(name: str) -> socket.socket | None:
    """A lock among this machine's processes, held until the socket is closed or its process ends."""
    lock = socket.socket(socket.AF_UNIX)
    try:
        lock.bind(f"\0car1 {name}"[:100])
    except OSError:
        lock.close()
        return None
    return lock


def claim_private_domain() -> tuple[int, socket.socket]:
    """A domain that no process on this machine is in."""
    sockets = Path("/proc/net/udp").read_text().splitlines()[1:]
    ports = {int(line.split()[1].split(":")[1], 16) for line in sockets}
    in_use = {(port - FIRST_PORT) // PORTS_A_DOMAIN for port in ports} | {users_domain()}
    for domain in PRIVATE_DOMAINS:
        if domain not in in_use and (lock := claim(f"domain {domain}")):
            return domain, lock
    raise Car1Error(f"All {len(PRIVATE_DOMAINS)} private ROS domains are in use; end some `car1 do` runs.")
