"""`car1 mcp`, with the official client and the whole graph."""

import asyncio
import base64
import io
import math
import subprocess
import sys
from contextlib import suppress

import PIL.Image
import pytest
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError
from sensor_msgs.msg import Image

from car1_app.client import Robot
from car1_app.session import open_session
from car1_app.settings import graph_settings
from car1_common.catalog import load_catalog
from car1_common.settings import Settings

SLOW_WALK = {"direction": "forward", "distance_m": 2, "speed_mps": 0.05}
CLIENT_THAT_IS_KILLED = """
import asyncio, os, sys
from mcp import Client, StdioServerParameters

async def main():
    async def die(*_):
        os.kill(os.getpid(), 9)

    async with Client(StdioServerParameters(command=sys.argv[1], args=sys.argv[2:], env=dict(os.environ))) as client:
        await client.call_tool("turn", {"angle_deg": 720}, progress_callback=die)

asyncio.run(main())
"""


def statuses(events):
    return [
        event.data["status"] for event in events if event.kind == "result" and event.data["intent"] in ("walk", "turn")
    ]


def test_the_official_client_cancels_a_walk_and_fetches_an_object(car1, own_world, until, capfd):
    events, progress = [], []

    async def note(done, total, _message):
        progress.append(done / total)

    async def cancel_a_walk(client):
        under_way = asyncio.Event()

        async def notice_motion(done, *_):
            if done > 0.02:
                under_way.set()

        call = asyncio.create_task(client.call_tool("walk", SLOW_WALK, progress_callback=notice_motion))
        await under_way.wait()
        call.cancel()
        with suppress(asyncio.CancelledError):
            await call
        assert await asyncio.to_thread(until, lambda: statuses(events)) == ["canceled"]

    async def see_a_picture(client, node):
        camera = node.create_publisher(Image, "camera/color/image_raw", 1)
        red = Image(width=8, height=4, step=24, encoding="rgb8", data=[255, 0, 0] * 32)
        timer = node.create_timer(0.1, lambda: camera.publish(red))
        taken = await client.call_tool("take_picture", {})
        timer.cancel()
        picture = PIL.Image.open(io.BytesIO(base64.b64decode(taken.content[1].data)))
        assert (picture.size, picture.getpixel((0, 0))) == ((8, 4), pytest.approx((255, 0, 0), abs=4))

    async def use(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        skills = load_catalog(Settings()).skills
        assert {name: tool.annotations.read_only_hint for name, tool in tools.items()} == {
            name: skill.read_only for name, skill in skills.items()
        }
        assert tools["turn"].input_schema["properties"]["angle_deg"]["maximum"] == 720
        with pytest.raises(MCPError, match="Unknown tool"):
            await client.call_tool("remember_place", {"name": "here", "x": 0, "y": 0})
        for name, slots in (("navigate_to", {"location": "garage"}), ("turn", {"angle_deg": 1e9}), ("turn", {})):
            refused = await client.call_tool(name, slots)
            assert (refused.is_error, refused.structured_content["status"]) == (True, "rejected")

        pose = (await client.call_tool("get_pose", {})).structured_content["values"]
        assert (pose["x"], pose["y"]) == pytest.approx((0, 0), abs=0.1)

        with Robot() as observer, observer.listening(events.append):
            observer.wait_until_ready()
            await see_a_picture(client, observer.node)
            await cancel_a_walk(client)
            with pytest.raises(MCPError):
                await client.call_tool("walk", SLOW_WALK, read_timeout_seconds=1)
            await asyncio.to_thread(until, lambda: statuses(events) == ["canceled"] * 2)

        fetched = await client.call_tool("transport", {"object": "cube", "to": "user"}, progress_callback=note)
        assert (fetched.is_error, fetched.structured_content["status"]) == (False, "succeeded")
        assert progress == sorted(progress) and progress[0] < 0.1 and math.isclose(progress[-1], 1, abs_tol=0.1)

    async def connect():
        server = StdioServerParameters(command=car1[0], args=[*car1[1:], "mcp", "--no-page"], env=own_world)
        async with Client(server) as client:
            await asyncio.wait_for(use(client), 240)

    asyncio.run(connect())
    assert "Traceback" not in capfd.readouterr().err


def test_a_client_that_vanishes_cancels_its_goal_on_the_robot_that_it_joined(car1, own_world, until):
    events = []
    with open_session(graph_settings({"speed": 1}), isolated=False) as session, session.robot.listening(events.append):
        client = subprocess.run([sys.executable, "-c", CLIENT_THAT_IS_KILLED, *car1, "mcp"], check=False, timeout=120)
        assert client.returncode == -9
        assert until(lambda: statuses(events)) == ["canceled"]
