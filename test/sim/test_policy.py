import math

import numpy as np
import onnx
import pytest

from bench.gait import run
from car1_common.errors import ConfigError
from car1_common.geometry import Velocity
from sim_bridge.proprioception import ACTION_RAD, ACTION_SIZE, COMMAND, OBSERVATION_SIZE, STANCE


def linear_policy(folder, weights):
    """An ONNX file whose action is the observation times `weights`."""
    inputs, outputs = weights.shape
    model = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["": 17]> gait (float[1, {inputs}] x) => (float[1, {outputs}] y)'
        " { y = MatMul(x, weights) }"
    )
    model.graph.initializer.append(onnx.numpy_helper.from_array(weights.astype(np.float32), "weights"))
    onnx.save(model, folder / "policy.onnx")
    return folder / "policy.onnx"


def test_a_users_policy_sets_the_joints_by_the_documented_layout(simulate, tmp_path):
    weights = np.zeros((OBSERVATION_SIZE, ACTION_SIZE))
    weights[COMMAND.start, 2] = 2
    sim = simulate(policy=linear_policy(tmp_path, weights))
    run(sim, Velocity(0.25), 0.02)
    assert sim.data.actuator("front_left_knee").ctrl[0] == pytest.approx(STANCE[2] + ACTION_RAD * 0.5)


@pytest.mark.parametrize("shape", [(48, ACTION_SIZE), (OBSERVATION_SIZE, 8), "rubbish", "absent"])
def test_a_file_of_another_layout_is_refused(simulate, tmp_path, shape):
    if shape == "rubbish":
        (tmp_path / "policy.onnx").write_text("not a model")
    elif shape != "absent":
        linear_policy(tmp_path, np.zeros(shape))
    with pytest.raises(ConfigError, match=r"policy.onnx is no gait policy.*\[1, 49\]"):
        simulate(policy=tmp_path / "policy.onnx")


@pytest.mark.parametrize("weight", [math.nan, 1e6])
def test_the_trot_takes_over_from_a_policy_that_gives_no_usable_action(simulate, tmp_path, weight):
    sim = simulate(policy=linear_policy(tmp_path, np.full((OBSERVATION_SIZE, ACTION_SIZE), weight)))
    run(sim, Velocity(0.3), 1.5)
    assert sim.pose().x > 0.3 and not sim.fell
    assert len(sim.notices) == 1 and "trot has taken over" in sim.notices[0]


def test_the_trot_takes_over_after_the_second_fall(simulate):
    sim = simulate()
    for falls in (1, 2):
        sim.data.joint("base_link").qvel[2:4] = 2, 12
        run(sim, Velocity(), 1.5)
        assert sim.fallen and (sim.body.policy is None) == (falls == 2)
        sim.stand_up()
    start = sim.pose()
    run(sim, Velocity(0.2), 1)
    assert math.dist(start[:2], sim.pose()[:2]) > 0.1 and not sim.fallen and sim.truth()["fell"]


def test_stand_up_leaves_an_upright_robot_alone(simulate):
    sim = simulate()
    run(sim, Velocity(0.3), 0.3)
    before = sim.truth()
    sim.stand_up()
    assert sim.truth() == before
