"""The page's picture of a robot that has only its own stack's topics, served over HTTPS."""

import json
import shutil
import ssl
import subprocess
from base64 import b64decode

import numpy as np
import pytest
from geometry_msgs.msg import TransformStamped
from nav_msgs.msg import OccupancyGrid, Odometry
from tf2_msgs.msg import TFMessage
from websockets.sync.client import connect

from car1_app.graph import CHAT
from car1_app.page.server import serve_page
from car1_app.session import open_session
from car1_app.settings import graph_settings
from car1_common import sensors
from car1_common.geometry import Velocity
from car1_common.ros.messages import grid_message, odometry_message
from car1_common.ros.node import LATCHED


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not on the PATH")
def test_a_real_robot_is_a_block_at_its_place_on_its_map(own_world, tmp_path):
    pem = tmp_path / "page.pem"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=car1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*certify.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    map_to_odom = TransformStamped(child_frame_id="odom")
    map_to_odom.header.frame_id, map_to_odom.transform.translation.x = "map", 2.0
    odometry = odometry_message(sensors.Odometry(0.0, (1.0, 0.5, 0.0), (0, 0, 0, 1), Velocity()))

    settings = graph_settings({"config": "nav2", "parts": "chat"})
    with (
        open_session(settings, isolated=True, without=[CHAT]) as session,
        serve_page(session, "127.0.0.1", [0], pem) as url,
    ):
        node = session.robot.node
        room = sensors.Grid(np.zeros((30, 40), bool), 0.1, (0.0, 0.0))
        node.create_publisher(OccupancyGrid, "map", LATCHED).publish(grid_message(room))
        odom, tf = node.create_publisher(Odometry, "odom", 1), node.create_publisher(TFMessage, "tf", 1)
        node.create_timer(0.02, lambda: (odom.publish(odometry), tf.publish(TFMessage(transforms=[map_to_odom]))))
        shown = {}
        with connect(url.replace("https", "wss") + "live", ssl=ssl.create_default_context(cafile=pem)) as live:
            while "moving" not in shown or shown["home"]["bounds"][0] < -1:
                message = json.loads(live.recv(timeout=60))
                shown[message["kind"]] = message["data"]
                live.send('{"do": "beat"}')
    assert shown["home"]["bounds"] == pytest.approx([-0.1, -0.1, 4.1, 3.1])
    assert np.frombuffer(b64decode(shown["moving"]["shapes"]["box"]), "<f4")[:2] == pytest.approx([3.0, 0.5])
