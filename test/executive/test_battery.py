import math

import pytest

from car1_common.bindings import RobotProfile
from car1_llm.chat.battery import BatteryGauge


@pytest.mark.parametrize(
    ("robot", "percentages", "charge"),
    [
        ({}, [0.5], 0.5),
        ({}, [1.02], 1),
        ({}, [87], 0.87),
        ({}, [111], 1),
        ({}, [2, 1], 0.01),
        ({"battery_scale": 100}, [1], 0.01),
        ({}, [0], None),
        ({}, [math.nan], None),
        ({}, [0.01, 0], 0),
        ({"battery_volts": [11, 13]}, [0], 0.5),
    ],
)
def test_each_drivers_way_of_giving_the_charge(robot, percentages, charge):
    gauge = BatteryGauge(RobotProfile(**robot))
    for percentage in percentages:
        gauge.read(percentage, volts=12)
    assert (gauge.charge, gauge.volts) == (charge, 12)
