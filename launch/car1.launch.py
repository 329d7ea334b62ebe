"""The whole pipeline: hearing, chat, speaking and the body."""

from launch import LaunchDescription

from car1_app.launching import describe


def generate_launch_description() -> LaunchDescription:
    return describe("body,chat,voice")
