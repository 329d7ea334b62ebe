"""Detections worked out from geometry, with the head camera's field of view, occlusion and noise."""

import math

import mujoco
import numpy as np

from car1_common.flat import FlatObject
from car1_common.sensors import Detection
from sim_bridge.leg_kinematics import Array
from sim_bridge.world import CAMERA, object_body

RANGE_M = 3.5
_POSITION_NOISE = 0.003  # metres for each metre of distance
_YAW_NOISE_RAD = 0.03
_VISIBLE_GROUPS = np.array([1, 1, 1, 0, 0, 0], np.uint8)


class GeometricEyes:
    def __init__(
        self, model: mujoco.MjModel, data: mujoco.MjData, objects: dict[str, FlatObject], rng: np.random.Generator
    ) -> None:
        self._model, self._data, self._rng = model, data, rng
        self._objects = [(item, data.geom(object_body(name))) for name, item in objects.items()]
        self._camera, self._base = data.camera(CAMERA), data.body("base_link")
        width, height = model.cam_resolution[self._camera.id]
        self._half_view = math.tan(math.radians(model.camera(CAMERA).fovy[0]) / 2) * np.array([width / height, 1])

    def detect(self) -> tuple[Detection, ...]:
        found = []
        eye, view, base = self._camera.xpos, self._camera.xmat.reshape(3, 3), self._base.xmat.reshape(3, 3)
        for item, geom in self._objects:
            distance_m = math.dist(geom.xpos, eye)
            if distance_m > RANGE_M:
                continue
            seen = (geom.xpos - eye) @ view  # the camera looks along -z
            if (np.abs(seen[:2]) > -seen[2] * self._half_view).any():
                continue
            yaw, size = _outline(item, base.T @ geom.xmat.reshape(3, 3))
            if any(self._in_sight(geom.id, geom.xpos + np.array([0, 0, up * size[2]])) for up in (0.0, 0.4)):
                x, y, z = (geom.xpos - self._base.xpos) @ base + self._rng.normal(0, _POSITION_NOISE * distance_m, 3)
                yaw = math.remainder(yaw + self._rng.normal(0, _YAW_NOISE_RAD), math.pi)
                found.append(Detection(item.kind, item.color, (x, y, z), yaw, size))
        return tuple(found)

    def _in_sight(self, geom: int, point: Array) -> bool:
        hit, eye = np.empty(1, np.int32), self._camera.xpos
        mujoco.mj_ray(self._model, self._data, eye, point - eye, _VISIBLE_GROUPS, True, -1, hit)
        return bool(hit[0] == geom)


def _outline(item: FlatObject, axes: Array) -> tuple[float, tuple[float, float, float]]:
    """The heading of an object's longer horizontal side, and its extents as it lies."""
    upright = int(np.argmax(np.abs(axes[2])))
    longer, shorter = sorted({0, 1, 2} - {upright}, key=lambda axis: -item.size[axis])
    is_round = item.shape == "sphere" or (item.shape == "cylinder" and upright == 2)
    yaw = 0.0 if is_round else math.atan2(axes[1, longer], axes[0, longer])
    return yaw, (item.size[longer], item.size[shorter], item.size[upright])
