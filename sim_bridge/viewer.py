"""MuJoCo's own viewer, as a window on the running simulation."""

import os
import threading

import mujoco

from car1_common.errors import Car1Error
from sim_bridge.simulation import Simulation

_FRAME_S = 1 / 30


class Viewer:
    def __init__(self, sim: Simulation) -> None:
        import glfw
        from mujoco.viewer import launch_passive

        # With no display, launch_passive would end the process without a word of why.
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) or not glfw.init():
            raise Car1Error("MuJoCo's viewer needs a display, and none could be opened. Leave out --viewer.")
        before = set(threading.enumerate())
        self._window = launch_passive(sim.model, sim.data, show_left_ui=False, show_right_ui=False)
        self._threads = set(threading.enumerate()) - before
        with self._window.lock():
            camera = self._window.cam
            camera.type, camera.trackbodyid = mujoco.mjtCamera.mjCAMERA_TRACKING, sim.model.body("base_link").id
            camera.distance = 4.0
        self._shown_s = 0.0

    def show(self, now_s: float) -> None:
        if now_s - self._shown_s >= _FRAME_S and self._window.is_running():
            self._window.sync()
            self._shown_s = now_s

    def close(self) -> None:
        self._window.close()
        # Exiting while the window's thread still draws is a segmentation fault.
        for thread in self._threads:
            thread.join()
