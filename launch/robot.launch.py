"""The body alone: the action servers, the gate and, unless a profile names a real robot, the simulator."""

from launch import LaunchDescription

from car1_app.launching import describe


def generate_launch_description() -> LaunchDescription:
    return describe("body")
