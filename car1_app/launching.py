"""The graph as a ROS 2 launch description.

`ros2` runs in the system's Python, which lacks car1's dependencies. So this file imports none, and asks `car1 nodes`.
"""

import json
import os
import subprocess
from collections.abc import Mapping
from functools import partial
from typing import Any

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction


def describe(parts: str) -> LaunchDescription:
    settings = _ask_car1(["--list-settings"], {})
    arguments = [
        DeclareLaunchArgument(name, default_value=parts if name == "parts" else "", description=description)
        for name, description in settings.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=partial(_processes, list(settings)))])


def _processes(names: list[str], context: LaunchContext) -> list[Action]:
    given = {f"CAR1_{name.upper()}": value for name in names if (value := context.launch_configurations[name])}
    graph = _ask_car1([], given)
    return [
        ExecuteProcess(
            cmd=command,
            name=name,
            additional_env=graph["environment"],
            output="screen",
            respawn=True,
            respawn_delay=1.0,
        )
        for name, command in graph["nodes"].items()
    ]


def _ask_car1(flags: list[str], variables: Mapping[str, str]) -> dict[str, Any]:
    """Its errors and notes go straight to the terminal."""
    done = subprocess.run(["car1", "nodes", *flags], env={**os.environ, **variables}, stdout=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError("car1 cannot start; its error is above.")
    return json.loads(done.stdout)
