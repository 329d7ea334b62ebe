import os
import signal
import subprocess
import sys

from car1_app.domains import claim_private_domain

HANGS_AS_IT_CLOSES = """
import os, signal, threading
from car1_common.ros import node
from car1_common.settings import Settings

class Hanging(node.Car1Node):
    def __init__(self):
        super().__init__("hanging", Settings)
        os.kill(os.getpid(), signal.SIGTERM)

    def close(self):
        threading.Event().wait()

node.ENDS_WITHIN_S = 1
node.run_node(Hanging)
"""


def test_a_node_that_hangs_after_its_signal_ends_and_says_where_it_was():
    domain, lock = claim_private_domain()
    with lock:
        environment = {**os.environ, "ROS_DOMAIN_ID": str(domain)}
        command = [sys.executable, "-c", HANGS_AS_IT_CLOSES]
        ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    assert ended.returncode == -signal.SIGALRM
    assert "most recent call first" in ended.stderr
