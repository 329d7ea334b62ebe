"""A learned gait, run by onnxruntime."""

from pathlib import Path

import numpy as np

from car1_common.errors import ConfigError
from sim_bridge.leg_kinematics import Array
from sim_bridge.proprioception import ACTION_SIZE, OBSERVATION_SIZE
from sim_bridge.world import ROBOT_DIR

SHIPPED_POLICY = ROBOT_DIR / "gait.onnx"
_MAX_ACTION = 20.0  # far beyond every joint's range


class PolicyFailure(Exception):
    """The policy gave no usable action."""


class Policy:
    def __init__(self, path: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # its errors reach us as exceptions
        try:
            self._session = onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0].name
            self._run(np.zeros(OBSERVATION_SIZE))
        except Exception as error:  # onnxruntime's errors share no base class
            raise ConfigError(
                f"{path} is no gait policy, which is an ONNX model from float32 [1, {OBSERVATION_SIZE}]"
                f" to [1, {ACTION_SIZE}]: {' '.join(str(error).split())}"
            ) from None

    def __call__(self, observation: Array) -> Array:
        try:
            action = self._run(observation)
        except Exception as error:
            raise PolicyFailure from error
        if not np.abs(action).max() <= _MAX_ACTION:  # true of NaN too
            raise PolicyFailure
        return action

    def _run(self, observation: Array) -> Array:
        return self._session.run(None, {self._input: observation.astype(np.float32)[None]})[0].reshape(ACTION_SIZE)
