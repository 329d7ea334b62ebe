"""The latest link between each frame and its parent, from `tf` and `tf_static`."""

import math
from functools import partial

import numpy as np
from geometry_msgs.msg import Point, Quaternion, Vector3
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from tf2_msgs.msg import TFMessage

from car1_common.frames import Transform, transform
from car1_common.geometry import Pose

_QUALITY = {
    "tf": QoSProfile(depth=100, reliability=ReliabilityPolicy.BEST_EFFORT),
    "tf_static": QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL),
}

Link = tuple[str, Point | Vector3, Quaternion]  # a frame's parent, and its pose there


def _name(frame: str) -> str:
    return frame.removeprefix("/")  # as tf2 does


def planar(matrix: Transform) -> Pose:
    return Pose(float(matrix[0, 3]), float(matrix[1, 3]), math.atan2(matrix[1, 0], matrix[0, 0]))


class Transforms:
    def __init__(self, node: Node, topics: tuple[str, ...] = ("tf", "tf_static")) -> None:
        # A robot in a namespace has a tree of its own there, or else shares the global one. Its own comes first.
        self._own: dict[str, Link] = {}
        self._global: dict[str, Link] = {}
        self._assumed: dict[str, Link] = {}
        for topic in topics:
            for name, links in {f"/{topic}": self._global, node.resolve_topic_name(topic): self._own}.items():
                node.create_subscription(TFMessage, name, partial(self._take, links), _QUALITY[topic])

    def assume(self, parent: str, child: str, position: Point, orientation: Quaternion) -> None:
        """A link to use while tf itself gives the child no parent."""
        self._assumed[_name(child)] = _name(parent), position, orientation

    def lookup(self, frame: str, within: str) -> Transform | None:
        """`frame`'s pose in `within`; None if nothing joins them."""
        links = self._assumed | (self._own or self._global)
        (root, pose), (other_root, other) = _from_root(links, frame), _from_root(links, within)
        return np.linalg.solve(other, pose) if root == other_root and np.isfinite([pose, other]).all() else None

    @staticmethod
    def _take(links: dict[str, Link], message: TFMessage) -> None:
        for link in message.transforms:
            pose = link.transform
            links[_name(link.child_frame_id)] = _name(link.header.frame_id), pose.translation, pose.rotation


def _from_root(links: dict[str, Link], frame: str) -> tuple[str, Transform]:
    frame, matrix = _name(frame), np.eye(4)
    for _ in links:  # bounded, in case the frames form a loop
        if frame not in links:
            break
        frame, at, turn = links[frame]
        matrix = transform((at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w)) @ matrix
    return frame, matrix
