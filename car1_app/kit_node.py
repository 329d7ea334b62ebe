"""Serves a real robot's interfaces on the simulator, so that the shipped profiles can be tried with --sim."""

import importlib.util
import math
from typing import Any

from action_msgs.msg import GoalStatus
from car1.action import Grasp, MoveArm, Navigate, Place
from car1.msg import Scene
from nav_msgs.msg import Odometry
from rclpy.action import ActionClient, ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from std_srvs.srv import Trigger

from car1_common.ros.node import LATCHED, Car1Node, run_node
from car1_common.settings import Settings

ACTIONS = {"navigate": Navigate, "grasp": Grasp, "place": Place, "move_arm": MoveArm}
NAV2_ERROR_CODES = {"no_path": 208, "blocked": 104, "object_in_the_way": 104, "stuck": 105}


class KitNode(Car1Node[Settings]):
    """The kit's triggers carry no object, so here they take the nearest one."""

    def __init__(self) -> None:
        super().__init__("kit", Settings)
        self._skills = {kind: ActionClient(self, kind, name) for name, kind in ACTIONS.items()}
        self._latest: dict[type, Any] = {Scene: Scene(), Odometry: Odometry()}
        for kind, topic, qos in ((Scene, "scene", LATCHED), (Odometry, "odom", 1)):
            self.create_subscription(kind, topic, lambda message: self._latest.update({type(message): message}), qos)
        group = ReentrantCallbackGroup()
        self.create_service(Trigger, "visual_grasp/start", self._grasp, callback_group=group)
        self.create_service(Trigger, "arm_controller/go_home", self._go_home, callback_group=group)
        self.create_service(Trigger, "navigation_grasp_transport/start", self._transport, callback_group=group)
        if importlib.util.find_spec("nav2_msgs"):
            from nav2_msgs.action import NavigateToPose

            self._nav2 = NavigateToPose
            self._server = ActionServer(
                self,
                NavigateToPose,
                "navigate_to_pose",
                self._navigate,
                cancel_callback=lambda _: CancelResponse.ACCEPT,
                callback_group=group,
            )

    async def _grasp(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        return await self._perform(response, (Grasp, self._grasp_nearest()))

    async def _go_home(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        return await self._perform(response, (MoveArm, MoveArm.Goal()))

    async def _transport(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        return await self._perform(response, (Grasp, self._grasp_nearest()), (Place, Place.Goal(location="user")))

    def _grasp_nearest(self) -> Grasp.Goal:
        here = self._latest[Odometry].pose.pose.position
        objects = self._latest[Scene].objects
        nearest = min(objects, key=lambda o: math.hypot(o.position.x - here.x, o.position.y - here.y), default=None)
        return Grasp.Goal(object=nearest.kind, color=nearest.color) if nearest else Grasp.Goal()

    async def _perform(self, response: Trigger.Response, *goals: tuple[type, Any]) -> Trigger.Response:
        for kind, goal in goals:
            handle = await self._skills[kind].send_goal_async(goal)
            result = (await handle.get_result_async()).result
            response.success, response.message = result.success, result.reason
            if not result.success:
                break
        return response

    async def _navigate(self, asked: Any) -> Any:
        handle = None

        def relay(message: Any) -> None:
            if asked.is_cancel_requested and handle:
                handle.cancel_goal_async()
            elif asked.is_active:
                asked.publish_feedback(self._nav2.Feedback(distance_remaining=message.feedback.distance_remaining_m))

        handle = await self._skills[Navigate].send_goal_async(Navigate.Goal(pose=asked.request.pose.pose), relay)
        ended = await handle.get_result_async()
        if ended.status == GoalStatus.STATUS_SUCCEEDED:
            asked.succeed()
        elif asked.is_cancel_requested:
            asked.canceled()
        else:
            asked.abort()
        result = self._nav2.Result()
        if hasattr(result, "error_code"):  # not on Humble
            result.error_code = NAV2_ERROR_CODES.get(ended.result.reason, 0)
        return result


def main() -> None:
    run_node(KitNode)


if __name__ == "__main__":
    main()
