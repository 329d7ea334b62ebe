"""A copy of the simulated world for drawing, posed from the `truth` topic."""

from collections.abc import Mapping
from typing import Any

import mujoco

from car1_common.catalog import Catalog
from car1_common.settings import Settings
from sim_bridge.home import load_home
from sim_bridge.world import compile_world


def build_model(catalog: Catalog, settings: Settings) -> mujoco.MjModel:
    """The simulator's own model. Props that the scenario has not brought in wait far below the floor."""
    return compile_world(load_home(catalog, settings), settings.body)


def pose_model(model: mujoco.MjModel, data: mujoco.MjData, truth: Mapping[str, Any]) -> None:
    data.qpos[:], data.mocap_pos[:], data.mocap_quat[:] = truth["qpos"], truth["mocap_pos"], truth["mocap_quat"]
    mujoco.mj_kinematics(model, data)
    mujoco.mj_comPos(model, data)
    mujoco.mj_camlight(model, data)
