"""Rendering with no window, on a graphics card or in software."""

import importlib
import os
from ctypes.util import find_library

import mujoco
import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error

_SPARE_GEOMS = 1000  # for what a caller adds to the scene


class NoRendering(Car1Error):
    def __init__(self) -> None:
        super().__init__("This machine cannot render. On Debian or Ubuntu: sudo apt install libegl1 libgl1-mesa-dri")


class Offscreen:
    """Unlike mujoco.Renderer, it picks its OpenGL after mujoco is imported, and reads colour and depth in one pass."""

    def __init__(self, model: mujoco.MjModel, width: int, height: int) -> None:
        self._model, self._frame = model, mujoco.MjrRect(0, 0, width, height)
        model.vis.global_.offwidth, model.vis.global_.offheight = width, height
        backend = os.environ.get("MUJOCO_GL") or ("egl" if find_library("EGL") else "osmesa")
        try:
            self._gl = importlib.import_module(f"mujoco.{backend}").GLContext(width, height)
            self._gl.make_current()
            self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        except Exception as error:  # each OpenGL loader fails in its own way
            raise NoRendering from error
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR
        self.scene = mujoco.MjvScene(model, model.ngeom + _SPARE_GEOMS)

    def update_scene(self, data: mujoco.MjData, camera: mujoco.MjvCamera) -> None:
        mujoco.mjv_updateScene(
            self._model, data, mujoco.MjvOption(), None, camera, mujoco.mjtCatBit.mjCAT_ALL, self.scene
        )

    def render(self) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """The scene's colour, and its depth in metres."""
        shape, model = (self._frame.height, self._frame.width), self._model
        rgb, nearness = np.empty((*shape, 3), np.uint8), np.empty(shape, np.float32)
        self._gl.make_current()
        mujoco.mjr_render(self._frame, self.scene, self._context)
        mujoco.mjr_readPixels(rgb, nearness, self._frame, self._context)
        near_m, far_m = model.vis.map.znear * model.stat.extent, model.vis.map.zfar * model.stat.extent
        return rgb[::-1], 1 / (1 / far_m + nearness[::-1] * (1 / near_m - 1 / far_m))

    def close(self) -> None:
        self._gl.make_current()
        self._context.free()
        self._gl.free()
