import math

import mujoco
import numpy as np
import pytest

from bench.gait import carrying_in_hall, cross_sill, hand_over, kick, run, unharmed
from car1_common.errors import Car1Error
from car1_common.geometry import Pose, Velocity
from car1_common.sensors import ArmPose
from sim_bridge.leg_kinematics import LEG_JOINTS, STANCE_JOINTS, feet_of, joints_for
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import MAX_VELOCITY
from sim_bridge.world import ARM, ROBOT_GROUP

BODIES = pytest.mark.parametrize("body", [{}, {"gait": "trot"}, {"body": "wheels"}], ids=["policy", "trot", "wheels"])


def test_leg_kinematics_agree_with_the_model(simulate):
    sim = simulate()
    angles = STANCE_JOINTS + np.random.default_rng(0).uniform(-0.4, 0.4, (4, 3))
    for name, angle in zip(LEG_JOINTS, angles.ravel(), strict=True):
        sim.data.joint(name).qpos = angle
    mujoco.mj_kinematics(sim.model, sim.data)
    feet = [
        sim.data.geom(name.replace("roll", "foot")).xpos - sim.data.body("base_link").xpos for name in LEG_JOINTS[::3]
    ]
    assert feet_of(angles) == pytest.approx(np.array(feet))
    assert joints_for(feet_of(angles)) == pytest.approx(angles)


@BODIES
def test_it_follows_brisk_and_creeping_commands(simulate, body):
    sim = simulate(**body)
    for command, tolerance in ((Velocity(0.5, 0, 0.6), 0.03), (Velocity(-0.03), 0.01), (Velocity(wz=0.05), 0.01)):
        run(sim, command, 1.3)
        assert np.mean(run(sim, command, 0.64), axis=0) == pytest.approx(command, abs=tolerance)


@pytest.mark.parametrize(("body", "moved_m"), [("legs", 0.3), ("wheels", 0)])
def test_only_legs_move_sideways(simulate, body, moved_m):
    sim = simulate(body=body)
    run(sim, Velocity(vy=0.2), 1.6)
    assert sim.pose().y == pytest.approx(moved_m, abs=0.03)


@BODIES
def test_it_stands_still_when_commands_stop_coming(simulate, body):
    sim = simulate(**body)
    run(sim, Velocity(0.5), 1)
    last_told = sim.pose()
    for _ in range(100):
        sim.step()
    stood = sim.pose()
    assert math.dist(last_told[:2], stood[:2]) < 0.3
    run(sim, Velocity(), 2)
    assert sim.pose() == pytest.approx(tuple(stood), abs=0.002)


@BODIES
def test_it_keeps_within_its_footprint(simulate, body):
    sim = simulate(**body)
    parts = np.flatnonzero((sim.model.geom_group == ROBOT_GROUP) & (sim.model.geom_conaffinity > 0))
    for command in [Velocity(0.5)] * 40 + [Velocity(wz=1)] * 40:
        run(sim, command, 0.02)
        to_base = sim.data.body("base_link").xmat.reshape(3, 3).T
        axes, size = to_base @ sim.data.geom_xmat[parts].reshape(-1, 3, 3), sim.model.geom_aabb[parts, 3:, None]
        centres = (sim.data.geom_xpos[parts] - sim.data.body("base_link").xpos) @ to_base.T
        is_box = (sim.model.geom_type[parts] == mujoco.mjtGeom.mjGEOM_BOX)[:, None]
        reach = np.where(is_box, (np.abs(axes) @ size)[..., 0], np.linalg.norm(axes * size.transpose(0, 2, 1), axis=-1))
        assert ((np.abs(centres) + reach)[:, :2] < (0.36, 0.22)).all()


def test_nothing_but_contact_moves_the_body(simulate):
    sim = simulate()
    sim.model.opt.gravity = 0
    sim.data.joint("base_link").qpos[2] = 0.6
    run(sim, Velocity(), 0.02)
    centre = sim.data.body("base_link").subtree_com.copy()
    run(sim, Velocity(0.5), 1)
    assert sim.data.body("base_link").subtree_com == pytest.approx(centre, abs=0.02)


@BODIES
def test_it_carries_the_bottle_over_the_highest_sill(body):
    sim = carrying_in_hall(SimSettings(eyes="geometric", **body))
    assert cross_sill(sim, np.random.default_rng(0)) and unharmed(sim)


@pytest.mark.parametrize("seed", range(3))
def test_the_policy_survives_a_kick(seed):
    sim = carrying_in_hall(SimSettings(eyes="geometric", seed=seed))
    assert kick(sim, np.random.default_rng(seed)) and unharmed(sim)


def test_friction_alone_holds_an_object_through_turns(simulate):
    sim = simulate(body="wheels")
    hand_over(sim, "apple")
    run(sim, Velocity(wz=1), 15)
    assert sim.model.neq == 0 and sim.truth()["holding"] == "apple"
    assert math.dist(sim.truth()["objects"]["apple"], sim.data.site(ARM + "grip").xpos) < 0.005
    sim.move_arm(ArmPose(sim.arm().joints_rad, 0.11))
    run(sim, Velocity(), 1)
    assert sim.truth()["holding"] is None and sim.truth()["objects"]["apple"][2] < 0.4


def test_the_base_is_steady_while_the_arm_reaches(simulate):
    sim = simulate()
    run(sim, Velocity(), 0.5)
    stood, reached = sim.pose(), (0, 0.9, -0.3, 1, 0, 0)
    sim.move_arm(ArmPose(reached, 0.1))
    run(sim, Velocity(), 1.5)
    assert sim.arm().joints_rad == pytest.approx(reached, abs=0.002)
    assert sim.arm().opening_m == pytest.approx(0.1, abs=0.001)
    assert sim.pose() == pytest.approx(tuple(stood), abs=0.005)


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_a_velocity_that_is_not_finite_is_refused_and_stops_the_robot(simulate, bad):
    sim = simulate(body="wheels")
    run(sim, Velocity(0.2), 0.3)
    with pytest.raises(Car1Error, match="finite"):
        sim.drive(Velocity(0.2, 0, bad))
    for _ in range(8):
        sim.step()
    assert sim.odometry().velocity == pytest.approx((0, 0, 0), abs=0.02)


@pytest.mark.parametrize("bad", [ArmPose((math.nan,) * 6, 0), ArmPose((0,) * 6, math.inf), ArmPose((0,) * 5, 0)])
def test_a_bad_arm_command_is_refused_and_the_arm_holds(simulate, bad):
    sim = simulate()
    stowed = sim.arm()
    with pytest.raises(Car1Error, match="finite"):
        sim.move_arm(bad)
    run(sim, Velocity(), 0.4)
    assert sim.arm().joints_rad == pytest.approx(stowed.joints_rad, abs=0.005)


def test_huge_commands_are_limited(simulate):
    sim = simulate(body="wheels")
    sim.move_arm(ArmPose(sim.arm().joints_rad, 1e300))
    assert run(sim, Velocity(1e300, 0, -1e300), 1)[-1] == pytest.approx(
        (MAX_VELOCITY.vx, 0, -MAX_VELOCITY.wz), abs=0.02
    )
    assert sim.arm().opening_m == pytest.approx(0.11, abs=0.001)


def test_walking_into_a_wall_is_one_bump(simulate):
    sim = simulate(body="wheels")
    sim.put_robot(Pose(3.4, -0.3))
    sim.put_object("red_ball", 0, 0)
    run(sim, Velocity(0.2), 2.5)
    assert (sim.truth()["bumps"], sim.truth()["bumps_caused"]) == (1, 1)


def test_the_battery_drains_with_motion_charges_at_the_charger_and_strands_when_empty(simulate):
    idle, moving, docked, empty = (simulate(body="wheels", battery=charge) for charge in (0.5, 0.5, 0.5, 1e-5))
    docked.put_robot(docked.home.flat.places["charger"].pose)
    for sim, velocity in ((idle, Velocity()), (moving, Velocity(0.5)), (docked, Velocity()), (empty, Velocity(0.5))):
        run(sim, velocity, 1)
    assert moving.battery().charge < idle.battery().charge < 0.5 < docked.battery().charge
    assert docked.battery().charging and not idle.battery().charging
    assert empty.pose().x < 0.15 and "battery is empty" in empty.notices[0]
