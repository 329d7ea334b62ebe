import math

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import JointState, LaserScan

from car1_common.errors import Car1Error
from car1_common.geometry import Pose, Velocity
from car1_common.ros import messages
from car1_common.sensors import ArmPose, Detection, Grid, Odometry, Sighting


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


@pytest.mark.parametrize(
    ("there", "back", "value"),
    [
        (
            messages.odometry_message,
            messages.odometry_from,
            Odometry(2.5, (1, 2, 0.3), (0, 0, 0.6, 0.8), Velocity(1, 2, 3)),
        ),
        (messages.twist_message, messages.velocity_from, Velocity(1, -2, 3)),
        (messages.arm_message, messages.arm_from, ArmPose((1, 2, 3, 4, 5, 6), 0.05)),
        (messages.pose_message, messages.pose_from, Pose(1, 2, 0)),
        (
            messages.sighting_message,
            messages.sighting_from,
            Sighting(3, (Detection("box", "red", (1, 2, 3), 0.5, (0.3, 0.2, 0.1)),)),
        ),
    ],
)
def test_data_survives_the_wire(there, back, value):
    assert back(sent(there(value))) == value


def test_a_grid_survives_the_wire_and_unknown_cells_are_occupied():
    message = messages.grid_message(Grid(np.array([[True, False, False], [False, False, True]]), 0.05, (-1, 2)))
    message.data[1] = -1
    grid = messages.grid_from(sent(message))
    assert grid.occupied.tolist() == [[True, True, False], [False, False, True]]
    assert (grid.resolution_m, grid.origin) == (0.05, (-1, 2))


def test_a_real_lidars_invalid_readings_are_no_return_and_too_close_is_near():
    message = LaserScan(range_min=0.125, range_max=5.0, ranges=[1.0, 0.0, math.nan, 9.0, -math.inf])
    assert messages.scan_from(message).ranges_m.tolist() == [1, math.inf, math.inf, math.inf, 0.125]


def test_an_arm_message_that_lacks_a_joint_is_refused():
    with pytest.raises(Car1Error, match="gripper"):
        messages.arm_from(JointState(name=["arm_yaw"], position=[0.0]))
