"""Keeping the graph on this machine."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from car1_common.settings import CONFIG_DIR

PROFILE = CONFIG_DIR / "loopback_fastdds.xml"
_PROFILE_IN_FOLDER = "DEFAULT_FASTRTPS_PROFILES.xml"  # Fast DDS loads it from the working directory
# Cyclone DDS finds only ten processes on the loopback interface unless it is told of more.
_CYCLONE_URI = "<Discovery><MaxAutoParticipantIndex>99</MaxAutoParticipantIndex></Discovery>"
_USERS_OWN = (
    "FASTRTPS_DEFAULT_PROFILES_FILE",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "FASTDDS_ENVIRONMENT_FILE",
    "ROS_DISCOVERY_SERVER",
    "ROS_STATIC_PEERS",
    "CYCLONEDDS_URI",
)


class Confinement(NamedTuple):
    variables: dict[str, str]  # to set in the environment
    notes: list[str]  # what the user must know of that


def confinement(environment: Mapping[str, str]) -> Confinement:
    """How to make DDS listen on 127.0.0.1 alone. Once that is done, there is nothing more to note."""
    middleware, notes = environment.get("RMW_IMPLEMENTATION") or "rmw_fastrtps_cpp", []
    if "fastrtps" in middleware:
        # Jazzy's LOCALHOST range still listens on every interface, and answers a host that names this one as a peer.
        # The last two values make Jazzy and Humble leave the profile's transports as they are.
        variables = {name: "" for name in _USERS_OWN if name != "CYCLONEDDS_URI" and environment.get(name)} | {
            "FASTRTPS_DEFAULT_PROFILES_FILE": str(PROFILE),
            "SKIP_DEFAULT_XML_FILE": "1",
            "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
            "ROS_LOCALHOST_ONLY": "",
        }
    else:
        variables = {"ROS_LOCALHOST_ONLY": "1", "ROS_STATIC_PEERS": ""}
    if "cyclonedds" in middleware:
        variables["CYCLONEDDS_URI"] = _CYCLONE_URI
        if environment.get("ROS_LOCALHOST_ONLY") != "1" or environment.get("CYCLONEDDS_URI") != _CYCLONE_URI:
            notes.append(
                "Under Cyclone DDS, car1 meets only nodes that also keep to this machine. Before you start the robot's "
                "software or `ros2`, run this in each terminal:\n"
                f"    export ROS_LOCALHOST_ONLY=1 CYCLONEDDS_URI='{_CYCLONE_URI}'\n"
                "Or give car1 --network, which lets every host on the subnet move the robot."
            )
    unused = [
        name for name in _USERS_OWN if name in variables and environment.get(name, "") not in ("", variables[name])
    ]
    if (
        "fastrtps" in middleware
        and environment.get("SKIP_DEFAULT_XML_FILE") != "1"
        and Path(_PROFILE_IN_FOLDER).exists()
    ):
        unused.append(_PROFILE_IN_FOLDER)
    if unused:
        notes.append(
            f"car1 keeps to this machine, so it does not use your {' and '.join(unused)}. If your robot cannot be "
            "reached without that, add --network, which also lets other hosts move the robot."
        )
    return Confinement(variables, notes)


def confine_to_loopback() -> dict[str, str]:
    """Call before rclpy.init(). Ordinary nodes on this machine, and `ros2`, still find it. Returns what it set."""
    variables, notes = confinement(os.environ)
    os.environ.update(variables)
    for note in notes:
        print(f"car1: {note}", file=sys.stderr)
    return variables
