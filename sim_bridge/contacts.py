"""Ground truth about what the robot touches."""

import mujoco
import numpy as np

from sim_bridge.world import ARM, ROBOT_GROUP, SOLID_GROUP, object_body

_SAME_BUMP_S = 0.5


class Contacts:
    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, objects: list[str]) -> None:
        self.bumps = 0
        self.last_bump = ""
        self._model, self._data = model, data
        self._objects = {model.geom(object_body(name)).id: name for name in objects}
        self._fingers = [model.geom(ARM + name).id for name in ("finger_left", "finger_right")]
        # A pair of geoms is a bump when these add up to 3.
        self._roles = (model.geom_group == ROBOT_GROUP) + 2 * (model.geom_group == SOLID_GROUP)
        self._touched_s: dict[int, float] = {}

    def count(self, time_s: float) -> None:
        """A bump is a touch of a wall, furniture or a person that had not been touched just before."""
        pairs = self._data.contact.geom
        roles = self._roles[pairs]
        for index in np.flatnonzero(roles[:, 0] + roles[:, 1] == 3):
            part, solid = pairs[index][np.argsort(roles[index])]
            if time_s - self._touched_s.get(solid, -np.inf) > _SAME_BUMP_S:
                self.bumps += 1
                self.last_bump = self._model.body(self._model.geom_bodyid[part]).name
            self._touched_s[solid] = time_s

    def holding(self) -> str | None:
        """The object that both fingers touch."""
        pairs = self._data.contact.geom
        left, right = (set(pairs[(pairs == finger).any(axis=1)].ravel()) for finger in self._fingers)
        return next((self._objects[geom] for geom in left & right if geom in self._objects), None)
