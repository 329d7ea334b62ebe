"""The skills node's topics for the simulated robot: the map, arm, eyes and places in; the arm and beliefs out."""

import math
import time
from contextlib import suppress

from car1.msg import Detections, NamedPoses, Scene, SceneObject
from geometry_msgs.msg import Point, PoseStamped
from nav_msgs.msg import OccupancyGrid, Path
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from sensor_msgs.msg import BatteryState, JointState
from std_msgs.msg import String
from std_srvs.srv import Trigger

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.geometry import Pose
from car1_common.ros.messages import (
    MAP_FRAME,
    arm_from,
    arm_message,
    grid_from,
    grid_message,
    pose_from,
    pose_message,
    sighting_from,
)
from car1_common.ros.node import LATCHED
from car1_common.sensors import Grid
from robot_skills.planner import resampled
from robot_skills.sensing import Backlog
from robot_skills.simulated_skills import SimulatedSkills
from robot_skills.skill import Reason

SCENE_S = 0.5  # between scenes that differ only in small ways
PATH_POINTS = 50  # at most


class WorldLink:
    def __init__(self, node: Node, catalog: Catalog) -> None:
        self.registry = SimulatedSkills(catalog)
        self._world = world = self.registry.world
        self._arm = node.create_publisher(JointState, "arm_command", 10)
        self._scenes = node.create_publisher(Scene, "scene", LATCHED)
        self._reachable = node.create_publisher(OccupancyGrid, "reachable", LATCHED)
        self._paths = node.create_publisher(Path, "path", LATCHED)
        self._drops = node.create_publisher(String, "dropped", 10)
        node.create_subscription(BatteryState, "battery", self._on_battery, 1)
        node.create_subscription(OccupancyGrid, "map", self._on_map, LATCHED)
        node.create_subscription(NamedPoses, "places", self._on_places, LATCHED)
        node.create_subscription(JointState, "joint_states", self._on_joints, 10)
        self._detections: Backlog[Detections] = Backlog()
        node.create_subscription(Detections, "detections", self._detections.keep, 10)
        # A group of their own, so that all else goes on while a reset waits for the simulator.
        waiting = ReentrantCallbackGroup()
        self._stand_up = node.create_client(Trigger, "stand_up", callback_group=waiting)
        node.create_service(Trigger, "reset", self._on_reset, callback_group=waiting)
        self._reachable_due = False
        self._path = world.path
        self._gist: object = None
        self._seen_s = self._scene_s = 0.0

    def tick(self) -> None:
        """Call after each odometry, so that a change in the scene goes out before the result that follows from it."""
        world = self._world
        for detections in self._detections.due(world.body.time_s):
            world.take_sighting(sighting_from(detections))
        if command := world.arm.new_command():
            self._arm.publish(arm_message(command, world.body.time_s))
        if self._reachable_due:  # it depends on where the robot is, so it waits for odometry
            self._reachable_due, grid = False, world.costmap.grid
            self._reachable.publish(grid_message(Grid(~world.costmap.reachable(), grid.resolution_m, grid.origin)))
        if world.path is not self._path:
            self._path = world.path
            self._publish_path()
        items = world.scene.items
        gist = (
            world.scene.held,
            self.registry.fallen,
            self.registry.arbiter.epoch,
            [(item.missing, item.searched) for item in items],
            sorted(world.scene.rooms.at(*xy) for xy, _ in world.scene.people),
        )
        seen_s = max([0.0, *(item.seen_s for item in items), *(seen_s for _, seen_s in world.scene.people)])
        if gist != self._gist or (seen_s != self._seen_s and time.monotonic() - self._scene_s > SCENE_S):
            self._gist, self._seen_s, self._scene_s = gist, seen_s, time.monotonic()
            self._publish_scene()
        while world.dropped and not self.registry.arbiter.busy:
            self._drops.publish(String(data=world.dropped.pop(0).name))

    def _publish_path(self) -> None:
        points = [] if self._path is None else resampled(self._path, min(len(self._path), PATH_POINTS)).tolist()
        path = Path(poses=[PoseStamped(pose=pose_message(Pose(x, y))) for x, y in points])
        for stamped in (path, *path.poses):
            stamped.header.frame_id = MAP_FRAME
        self._paths.publish(path)

    def _publish_scene(self) -> None:
        scene = self._world.scene
        objects = [
            SceneObject(
                name=item.name,
                kind=item.declared.kind,
                color=item.declared.color,
                surface=scene.surface_of(item),
                room=scene.room_of(item),
                position=Point(**dict(zip("xyz", map(float, item.position), strict=True))),
                seen_s=float(item.seen_s),
                missing=item.missing,
                searched=item.searched,
                volume_m3=math.prod(item.size),
            )
            for item in scene.items
        ]
        people = [
            SceneObject(position=Point(x=x, y=y), room=scene.rooms.at(x, y), seen_s=float(seen_s))
            for (x, y), seen_s in scene.people
        ]
        holding = scene.held.name if scene.held else ""
        self._scenes.publish(Scene(objects=objects, people=people, holding=holding, fallen=self.registry.fallen))

    def _on_joints(self, message: JointState) -> None:
        with suppress(Car1Error):  # another publisher's joints
            self._world.take_arm(arm_from(message))

    def _on_battery(self, message: BatteryState) -> None:
        self._world.battery_empty = message.percentage == 0

    def _on_map(self, message: OccupancyGrid) -> None:
        self._world.take_map(grid_from(message))
        self._reachable_due = True

    def _on_places(self, message: NamedPoses) -> None:
        self._world.places = {place.name: pose_from(place.pose) for place in message.places}

    async def _on_reset(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        if not self._stand_up.service_is_ready():
            response.message = Reason.NO_ODOMETRY.value
            return response
        response = await self._stand_up.call_async(Trigger.Request())
        if response.success:
            self.registry.stood_up()
            self.tick()
        return response
