"""Ground truth about what the robot touches."""

import mujoco
import numpy as np

from sim_bridge.world import ARM, ROBOT_GROUP, SOLID_GROUP, WALKER, object_body

_SAME_BUMP_S = 0.5
_AT_REST_MPS = 0.02


class Contacts:
    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, objects: list[str]) -> None:
        self.bumps = 0
        self.bumps_caused = 0  # all but those in which a person walked into the robot
        self._model, self._data = model, data
        self._objects = {model.geom(object_body(name)).id: name for name in objects}
        self._fingers = [model.geom(ARM + name).id for name in ("finger_left", "finger_right")]
        # A pair of geoms is a bump when these add up to 3.
        self._roles = ((model.geom_group == ROBOT_GROUP) + 2 * (model.geom_group == SOLID_GROUP)).tolist()
        self._arm = {geom for geom in range(model.ngeom) if model.geom(geom).name.startswith(ARM)}
        self._velocity, self._approach_mps = data.joint("base_link").qvel[:3], np.zeros(3)
        self._touched_s: dict[int, float] = {}

    def count(self, time_s: float) -> None:
        """A bump is a touch of a wall, furniture or a person that had not been touched just before."""
        pairs = self._data.contact.geom
        for index, (first, second) in enumerate(pairs.tolist()):
            if self._roles[first] + self._roles[second] != 3:
                continue
            part, solid = sorted((first, second), key=self._roles.__getitem__)
            body = self._model.geom_bodyid[solid]
            thing = self._model.body_geomadr[body] if body else solid  # a person's two legs are one thing
            if time_s - self._touched_s.get(thing, -np.inf) > _SAME_BUMP_S:
                toward_solid = self._data.contact.frame[index, :3] * (1 if part == first else -1)
                walker = body == self._model.body(WALKER).id
                self.bumps += 1
                self.bumps_caused += int(
                    not walker or self._approach_mps @ toward_solid > _AT_REST_MPS or part in self._arm
                )
            self._touched_s[thing] = time_s
        self._approach_mps = self._velocity.copy()

    def holding(self) -> str | None:
        """The object that both fingers touch."""
        pairs = self._data.contact.geom
        left, right = (set(pairs[(pairs == finger).any(axis=1)].ravel()) for finger in self._fingers)
        return next((self._objects[geom] for geom in left & right if geom in self._objects), None)
