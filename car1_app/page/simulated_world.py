"""The simulated robot and its home, drawn from the simulator's ground truth."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray
from rclpy.node import Node
from std_msgs.msg import String

from car1_app.display_words import DisplayWords
from car1_app.page.shapes import Rows, home_message, packed
from car1_app.session import Session
from sim_bridge.display import build_model, pose_model
from sim_bridge.world import ROBOT_GROUP

_Geom = mujoco.mjtGeom
# For each kind of geom, its mesh, and which of its sizes are the three half sizes.
MESHES = {
    _Geom.mjGEOM_BOX: ("box", [0, 1, 2]),
    _Geom.mjGEOM_CYLINDER: ("cylinder", [0, 0, 1]),
    _Geom.mjGEOM_SPHERE: ("round", [0, 0, 0]),
    _Geom.mjGEOM_CAPSULE: ("round", [0, 0, 0]),
    _Geom.mjGEOM_ELLIPSOID: ("round", [0, 1, 2]),
}
UNSEEN_CHANGE = 0.002  # in metres, and of a rotation's terms
OFFSTAGE_BELOW_M = -10


class SimulatedWorld:
    def __init__(self, node: Node, session: Session, words: DisplayWords, post: Callable[[str, Any], None]) -> None:
        self._post = post
        model = self._model = build_model(session.catalog, session.settings)
        self._data = mujoco.MjData(model)
        mujoco.mj_kinematics(model, self._data)
        self._looks = np.zeros((model.ngeom, 7), np.float32)
        self._meshes = {mesh: np.zeros(model.ngeom, bool) for mesh, _ in MESHES.values()}
        for kind, (mesh, sizes) in MESHES.items():
            geoms = (model.geom_type == int(kind)) & (model.geom_group <= ROBOT_GROUP)
            self._meshes[mesh] |= geoms
            self._looks[geoms, :3] = model.geom_size[geoms][:, sizes]
            self._looks[geoms, 3] = model.geom_size[geoms, 1] * (kind == _Geom.mjGEOM_CAPSULE)
            self._looks[geoms, 4:] = model.geom_rgba[geoms, :3]
        self._moving = np.flatnonzero(model.geom_bodyid)
        self._shown = np.inf * np.ones_like(self._rows(self._moving))
        objects = session.catalog.flat.objects if session.catalog.flat else {}
        of_kind = Counter(item.kind for item in objects.values())
        self._names = {
            name: words.thing(item.kind, item.color if of_kind[item.kind] > 1 else "") for name, item in objects.items()
        }
        post("home", home_message(**self._by_mesh(np.flatnonzero(model.geom_bodyid == 0))))
        node.create_subscription(String, "truth", self._on_truth, 1)

    def _rows(self, geoms: NDArray[np.intp]) -> Rows:
        return np.hstack([self._data.geom_xpos[geoms], self._data.geom_xmat[geoms], self._looks[geoms]])

    def _by_mesh(self, geoms: NDArray[np.intp]) -> dict[str, Rows]:
        geoms = geoms[self._data.geom_xpos[geoms, 2] > OFFSTAGE_BELOW_M]
        return {mesh: self._rows(geoms[members[geoms]]) for mesh, members in self._meshes.items()}

    def _on_truth(self, message: String) -> None:
        truth = json.loads(message.data)
        pose_model(self._model, self._data, truth)
        rows = self._rows(self._moving)
        if np.abs(rows - self._shown).max() < UNSEEN_CHANGE:
            return
        self._shown = rows
        things = [{"names": self._names[name], "at": at} for name, at in truth["objects"].items()]
        robot = [truth["pose"]["x"], truth["pose"]["y"]]
        self._post("moving", {"shapes": packed(**self._by_mesh(self._moving)), "robot": robot, "things": things})
