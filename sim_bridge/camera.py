"""The head camera: colour and depth."""

import math
import os

import mujoco
import numpy as np

from sim_bridge.offscreen import Offscreen
from sim_bridge.pixel_detector import View
from sim_bridge.world import CAMERA, camera_in_base

_DEPTH_NOISE = 0.001  # metres for each metre of depth
_SPARE_NOISE = 4096  # each frame takes its noise from a random offset into one table


class Camera:
    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, rng: np.random.Generator) -> None:
        self._data, self._rng = data, rng
        camera = model.camera(CAMERA)
        width, height = model.cam_resolution[camera.id].tolist()
        self._focal_px = height / 2 / math.tan(math.radians(camera.fovy[0]) / 2)
        # For a picture this small, the software renderer's threads cost more than they save.
        os.environ.setdefault("LP_NUM_THREADS", "0")
        self._screen = Offscreen(model, width, height)
        for costly in ("SHADOW", "REFLECTION", "SKYBOX", "HAZE"):
            self._screen.scene.flags[getattr(mujoco.mjtRndFlag, f"mjRND_{costly}")] = False
        self._eye = mujoco.MjvCamera()
        self._eye.type, self._eye.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, camera.id
        self._noise = rng.normal(1, _DEPTH_NOISE, width * height + _SPARE_NOISE).astype(np.float32)

    def look(self) -> View:
        self._screen.update_scene(self._data, self._eye)
        rgb, depth_m = self._screen.render()
        depth_m *= self._noise[self._rng.integers(_SPARE_NOISE) :][: depth_m.size].reshape(depth_m.shape)
        return View(rgb, depth_m, self._focal_px, *camera_in_base(self._data))

    def close(self) -> None:
        self._screen.close()
