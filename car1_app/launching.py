"""The graph as a ROS 2 launch description."""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction

from car1_app.graph import environment, nodes_for, ros_arguments
from car1_app.settings import GraphSettings, graph_settings
from car1_common.catalog import load_catalog


def describe(parts: str) -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=parts if name == "parts" else "", description=field.description)
        for name, field in GraphSettings.model_fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_processes)])


def _processes(context: LaunchContext) -> list[ExecuteProcess]:
    settings = graph_settings(context.launch_configurations)
    catalog = load_catalog(settings)
    return [
        ExecuteProcess(
            # python3 from the PATH is the active virtual environment's, which `ros2` itself may not run in.
            cmd=["python3", "-m", node.module, *ros_arguments(settings, catalog)],
            name=node.name,
            additional_env=environment(settings),
            output="screen",
            respawn=True,
            respawn_delay=1.0,
        )
        for node in nodes_for(settings, catalog)
    ]
