"""A drop is told of even when no skill is running."""

import queue

from scenarios import PATIENCE_S, statuses
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from car1_common.ros.messages import arm_from, arm_message
from car1_common.sensors import ArmPose


def test_a_drop_is_told_while_it_waits_and_while_it_is_idle(robot, truth):
    readings, notices = queue.SimpleQueue(), queue.SimpleQueue()
    robot.node.create_subscription(String, "notice", notices.put, 10)
    arm = robot.node.create_publisher(JointState, "arm_command", 10)

    def let_slip():
        """The fingers open and close behind the skills' back."""
        listener = robot.node.create_subscription(JointState, "joint_states", readings.put, 1)
        while not readings.empty():
            readings.get()
        joints = arm_from(readings.get(timeout=PATIENCE_S)).joints_rad
        for opening_m in (0.11, 0.0):
            while abs(arm_from(readings.get(timeout=PATIENCE_S)).opening_m - opening_m) > 0.005:
                arm.publish(arm_message(ArmPose(joints, opening_m), 0.0))
        robot.node.destroy_subscription(listener)

    assert statuses(robot.say("pick up the green cube")) == [("succeeded", "")]
    task = robot.say("等待五分钟")
    next(event for event in task.events() if event.kind == "turn")
    let_slip()
    assert any("方块从我手里掉了" in event.data["text"] for event in task.events() if event.kind == "reply")
    task.cancel()
    task.wait(PATIENCE_S)
    assert statuses(robot.say("pick up the remote")) == [("succeeded", "")]
    let_slip()
    assert "dropped" in notices.get(timeout=PATIENCE_S).data
    assert truth()["holding"] is None
