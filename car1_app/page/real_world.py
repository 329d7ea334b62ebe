"""A real robot, as a block on the map that its own stack publishes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node

from car1_app.page.shapes import home_message, packed, shape
from car1_app.session import Session
from car1_common.errors import Car1Error
from car1_common.geometry import Pose
from car1_common.ros.messages import grid_from
from car1_common.ros.node import LATCHED
from car1_llm.chat.senses import Senses
from sim_bridge.home import Rectangle, walls_of_grid

LOOK_EVERY_S = 0.1
FLOOR_WITHOUT_A_MAP = Rectangle((-5, 5), (-5, 5))
FLOOR_RGB, WALL_RGB, BODY_RGB, NOSE_RGB = (0.85, 0.73, 0.56), (0.94, 0.9, 0.82), (0.96, 0.72, 0.12), (0.2, 0.26, 0.32)


class RealWorld:
    def __init__(
        self, node: Node, session: Session, post: Callable[[str, Any], None], on_fault: Callable[[Car1Error], None]
    ) -> None:
        self._post, self._on_fault, self._robot = post, on_fault, session.catalog.robot
        self._senses = Senses(node, self._robot)
        self._shown: Pose | None = None
        self._show_home([])
        node.create_subscription(OccupancyGrid, "map", self._on_map, LATCHED)
        node.create_timer(LOOK_EVERY_S, self._look)

    def _on_map(self, message: OccupancyGrid) -> None:
        try:
            self._show_home(walls_of_grid(grid_from(message)))
        except Car1Error as error:
            self._on_fault(error)

    def _show_home(self, walls: list[Rectangle]) -> None:
        xs, ys = [x for wall in walls for x in wall.x], [y for wall in walls for y in wall.y]
        floor = Rectangle((min(xs), max(xs)), (min(ys), max(ys))) if walls else FLOOR_WITHOUT_A_MAP
        blocks = [(floor, (-0.05, 0.0), FLOOR_RGB), *((wall, (0.0, 0.4), WALL_RGB) for wall in walls)]
        spans = [(np.array([base.x, base.y, z]), rgb) for base, z, rgb in blocks]
        boxes = [shape(span.mean(axis=1), np.diff(span)[:, 0] / 2, rgb) for span, rgb in spans]
        self._post("home", home_message(np.array(boxes)) | {"unmapped": not walls})

    def _look(self) -> None:
        self._senses.refresh()
        pose = self._senses.world().pose
        if not pose or pose == self._shown:
            return
        self._shown = pose
        cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
        rotation = (cos, -sin, 0, sin, cos, 0, 0, 0, 1)
        half_length, half_width = self._robot.length_m / 2, self._robot.width_m / 2
        body = shape((pose.x, pose.y, 0.15), (half_length, half_width, 0.12), BODY_RGB, rotation)
        nose = shape((*pose.to_map(half_length, 0), 0.2), (0.04, half_width / 2, 0.09), NOSE_RGB, rotation)
        self._post("moving", {"shapes": packed(box=[body, nose]), "robot": pose[:2], "things": []})
