"""The launch files, under launch_testing. test/graph runs the same scenarios where that is absent."""

import unittest
from pathlib import Path

import pytest

pytest.importorskip("launch_testing", reason="launch_testing is not installed; source ROS 2 for it")

import launch_testing.actions
import launch_testing.asserts
import scenarios
from launch import LaunchDescription, actions
from launch.launch_description_sources import AnyLaunchDescriptionSource

from car1_app.client import Robot
from car1_app.domains import claim_private_domain

LAUNCH_DIR = Path(__file__).parents[2] / "launch"
QUIET = {"speed": "8", "eyes": "geometric", "microphone": "off", "loudspeaker": "off", "no_llm": "true"}


def include(name, **arguments):
    source = str(LAUNCH_DIR / f"{name}.launch.py")
    included = actions.IncludeLaunchDescription(
        AnyLaunchDescriptionSource(source), launch_arguments={**QUIET, **arguments}.items()
    )
    return actions.GroupAction([included])


@pytest.mark.launch_test
@launch_testing.parametrize("split", [False, True])
def generate_test_description(split):
    domain, lock = claim_private_domain()
    files = [include("robot"), include("car1", parts="chat")] if split else [include("car1")]
    own_domain = actions.SetEnvironmentVariable("ROS_DOMAIN_ID", str(domain))
    description = LaunchDescription([own_domain, *files, launch_testing.actions.ReadyToTest()])
    return description, {"domain": domain, "lock": lock}


class TestPipeline(unittest.TestCase):
    def test_fetch_cancel_and_preempt(self, domain):
        with Robot(domain=domain) as robot:
            robot.wait_until_ready(scenarios.PATIENCE_S)
            truth = scenarios.follow_truth(robot)
            for scenario in (scenarios.fetch, scenarios.cancel, scenarios.preempt):
                scenario(robot, truth)


@launch_testing.post_shutdown_test()
class TestExit(unittest.TestCase):
    def test_every_node_exits_cleanly(self, proc_info):
        launch_testing.asserts.assertExitCodes(proc_info)
