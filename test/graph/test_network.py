"""Who reaches the graph. The other nodes here have none of car1's DDS settings."""

import os
import shutil
import subprocess
import sys

import pytest
from scenarios import PATIENCE_S

from bench.network import BOX, BOX_ADDRESS, LAPTOP, on, two_hosts
from car1_common.ros.network import confinement

# It ends once it has heard the other kind of node, or after that many seconds.
NODE = """
import sys, time, rclpy
from std_msgs.msg import String
name, limit_s = sys.argv[1], float(sys.argv[2])
if name == "car1":
    from car1_common.ros.network import confine_to_loopback
    confine_to_loopback()
rclpy.init(args=[])
node, heard = rclpy.create_node(name), set()
node.create_subscription(String, "hello", lambda hello: heard.add(hello.data), 10)
hello, until_s = node.create_publisher(String, "hello", 10), time.monotonic() + limit_s
node.create_timer(0.1, lambda: hello.publish(String(data=name)))
told = {name}
while time.monotonic() < until_s:
    rclpy.spin_once(node, timeout_sec=0.1)
    for other in heard - told:
        print(other, flush=True)
    told |= heard
"""
CYCLONE = {"RMW_IMPLEMENTATION": "rmw_cyclonedds_cpp"}


@pytest.mark.skipif(os.geteuid() or not shutil.which("ip"), reason="network namespaces need root and iproute2")
def test_an_ordinary_node_on_this_machine_is_met_and_one_on_another_is_not():
    def start(host, name, limit_s, *variables):
        command = on(host, *variables, sys.executable, "-c", NODE, name, str(limit_s))
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with two_hosts(), start(BOX, "car1", PATIENCE_S) as car1, start(BOX, "robot", PATIENCE_S) as robot:
        try:
            assert (car1.stdout.readline(), robot.stdout.readline()) == ("robot\n", "car1\n")
            with start(LAPTOP, "stranger", 4, f"ROS_STATIC_PEERS={BOX_ADDRESS}") as stranger:
                assert stranger.stdout.read() == "robot\n"
        finally:
            car1.kill()
            robot.kill()
        assert car1.stdout.read() == ""


@pytest.mark.parametrize(
    "given",
    [
        {"FASTRTPS_DEFAULT_PROFILES_FILE": "mine.xml"},
        {"ROS_DISCOVERY_SERVER": "127.0.0.1:11811"},
        {"CYCLONEDDS_URI": "mine.xml", **CYCLONE},
    ],
)
def test_a_users_own_setting_is_named_once_when_it_is_set_aside(given):
    variables, notes = confinement(given)
    name = next(iter(given))
    assert variables[name] != given[name]
    assert any(f"does not use your {name}" in note and "--network" in note for note in notes)
    assert confinement(given | variables).notes == []


def test_under_cyclone_the_note_gives_exactly_what_to_set():
    variables, (note,) = confinement(CYCLONE)
    assert f"export ROS_LOCALHOST_ONLY=1 CYCLONEDDS_URI='{variables['CYCLONEDDS_URI']}'" in note
    assert confinement({}).notes == []
