"""A battery's charge, from drivers that each fill BatteryState in their own way."""

import math

from car1_common.bindings import RobotProfile

MOST_OF_A_FRACTION = 1.5  # a full battery may read a little over 1


class BatteryGauge:
    def __init__(self, robot: RobotProfile) -> None:
        self._robot = robot
        self._scale = robot.battery_scale  # None until a reading shows it
        self._gives_percentage = False
        self.charge: float | None = None  # 0 to 1
        self.volts: float | None = None

    def read(self, percentage: float, volts: float) -> None:
        self.volts = volts if 0 < volts < math.inf else None
        # A driver that fills in only the voltage leaves the percentage at 0, which is not an empty battery.
        self._gives_percentage |= percentage > 0
        if percentage > MOST_OF_A_FRACTION:
            self._scale = self._scale or 100
        if self._robot.battery_volts and self.volts:
            empty, full = self._robot.battery_volts
            self.charge = min(max((self.volts - empty) / (full - empty), 0.0), 1.0)
        elif (self._gives_percentage or self._robot.battery_scale) and 0 <= percentage < math.inf:
            self.charge = min(percentage / (self._scale or 1), 1.0)
        else:
            self.charge = None
