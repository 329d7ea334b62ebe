"""The gait policy beside the trot, carrying the full bottle, judged by the simulator's ground truth."""

import argparse
import dataclasses
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from car1_common.catalog import load_catalog
from car1_common.flat import Door, Flat, Room
from car1_common.geometry import Pose, Velocity
from car1_common.sensors import ArmPose
from sim_bridge.legs import Legs
from sim_bridge.proprioception import TICK_S
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import Simulation
from sim_bridge.world import ARM, heading_quaternion, object_body

KICK_MPS = 1.5
SILL_X_M = 20.0
FIRST_SEED = 5000  # smaller ones were used in tuning


def run(sim: Simulation, velocity: Velocity, duration_s: float) -> list[Velocity]:
    """Drive, and return the true velocity at each tick."""
    base, velocities = sim.data.joint("base_link"), []
    for _ in range(round(duration_s / TICK_S)):
        sim.drive(velocity)
        sim.step()
        velocities.append(Velocity(*Pose(0, 0, sim.pose().yaw).to_local(*base.qvel[:2]), base.qvel[5]))
    return velocities


def hand_over(sim: Simulation, name: str) -> None:
    """Hold an object between the open fingers and let them close on it."""
    size, joints_rad = sim.home.flat.objects[name].size, sim.arm().joints_rad
    sim.move_arm(ArmPose(joints_rad, size[1] + 0.001))
    run(sim, Velocity(), 0.6)
    below_grip = np.array([0, 0, max(size[2] / 2 - 0.04, 0)])
    grip = sim.data.site(ARM + "grip")
    across = heading_quaternion(math.atan2(-grip.xmat[1], grip.xmat[4]))
    sim.data.joint(object_body(name)).qpos = [*(grip.xpos - below_grip), *across]
    sim.move_arm(ArmPose(joints_rad, 0.0))
    run(sim, Velocity(), 0.3)


def carrying_in_hall(settings: SimSettings) -> Simulation:
    """The robot with the bottle in an empty hall, whose far door has the highest sill that a flat may have."""
    catalog = load_catalog(settings)
    assert catalog.flat
    hall = Flat(
        rooms={"near": Room(x=(-20, SILL_X_M), y=(-20, 20)), "far": Room(x=(SILL_X_M, 30), y=(-20, 20))},
        doors=(Door(at=(SILL_X_M, 0), width=8, sill=0.02),),
        objects={"water": catalog.flat.objects["water"]},
    )
    sim = Simulation(dataclasses.replace(catalog, flat=hall), settings)
    hand_over(sim, "water")
    return sim


def unharmed(sim: Simulation) -> bool:
    return not sim.fell and sim.contacts.holding() == "water"


def slippery(sim: Simulation) -> None:
    for geom in range(sim.model.ngeom):
        if sim.model.geom(geom).name.endswith("_foot"):
            sim.model.geom_friction[geom, 0] = 0.25


def bad_sensors(sim: Simulation) -> None:
    assert isinstance(sim.body, Legs)
    sim.body.noise, sim.body.late = 3.0, True


def random_command(rng: np.random.Generator) -> Velocity:
    return Velocity(*rng.uniform((-0.3, -0.25, -1), (0.5, 0.25, 1)) * (1, rng.random() < 0.5, rng.random() < 0.5))


def velocity_error(settings: SimSettings, commands: int, hardship: Callable[[Simulation], None] | None) -> str:
    """The root mean square at each tick, from half a second after each new command."""
    sim, rng, errors = carrying_in_hall(settings), np.random.default_rng(settings.seed), []
    if hardship:
        hardship(sim)
    for _ in range(commands):
        command = random_command(rng)
        run(sim, command, 0.5)
        errors += [np.subtract(velocity, command) for velocity in run(sim, command, 1.5)]
    vx, vy, wz = np.sqrt(np.mean(np.square(errors), axis=0))
    return f"{100 * math.hypot(vx, vy):.1f} cm/s, {wz:.3f} rad/s" + ("" if unharmed(sim) else ", fell or dropped it")


def stopping(settings: SimSettings, stops: int) -> str:
    """How far it gets once the command drops to zero, and how long until it stands; at each point of the stride."""
    sim, distances_m, times_s = carrying_in_hall(settings), [], []
    assert isinstance(sim.body, Legs)
    for stop in range(stops):
        sim.put_robot(Pose(0, 0))
        run(sim, Velocity(0.5), 2 + stop % 8 * TICK_S)
        start, track, stepping_s = sim.pose(), [], 0.0
        for _ in range(75):
            run(sim, Velocity(), TICK_S)
            track.append(math.dist(start[:2], sim.pose()[:2]))
            stepping_s += sim.body.stepping * TICK_S
        distances_m.append(max(track))
        times_s.append(stepping_s)
    return f"{100 * np.mean(distances_m):.1f} cm, {np.mean(times_s):.2f} s"


def trials(settings: SimSettings, count: int, trial: Callable[[Simulation, np.random.Generator], bool]) -> str:
    passed = 0
    for seed in range(settings.seed, settings.seed + count):
        sim = carrying_in_hall(settings.model_copy(update={"seed": seed}))
        passed += trial(sim, np.random.default_rng(seed)) and unharmed(sim)
    return f"{passed} of {count}"


def kick(sim: Simulation, rng: np.random.Generator) -> bool:
    """From any side, while it stands (one time in four) or walks."""
    command, bearing = Velocity() if rng.random() < 0.25 else random_command(rng), rng.uniform(0, math.tau)
    run(sim, command, rng.uniform(0.6, 0.92))
    sim.kick(KICK_MPS * math.cos(bearing), KICK_MPS * math.sin(bearing))
    run(sim, command, 2)
    return True


def cross_sill(sim: Simulation, rng: np.random.Generator) -> bool:
    speed_mps = rng.uniform(0.2, 0.5)
    sim.put_robot(Pose(SILL_X_M - rng.uniform(0.4, 0.5), 0, rng.uniform(-0.5, 0.5)))
    run(sim, Velocity(speed_mps), 1.4 / speed_mps)
    return sim.pose().x > SILL_X_M + 0.35


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policy", type=Path, help="an ONNX policy, in place of the shipped one")
    parser.add_argument("--kicks", type=int, default=100)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    measures: dict[str, Callable[[SimSettings], str]] = {
        "velocity error": lambda settings: velocity_error(settings, 20, None),
        "… on a floor of friction 0.25": lambda settings: velocity_error(settings, 10, slippery),
        "… with sensors 3 times as noisy and 20 ms late": lambda settings: velocity_error(settings, 10, bad_sensors),
        "stop from 0.5 m/s": lambda settings: stopping(settings, 8),
        "2 cm sills crossed": lambda settings: trials(settings, 10, cross_sill),
        f"kicks of {KICK_MPS} m/s survived with the grip kept": lambda settings: trials(settings, args.kicks, kick),
    }
    gaits = [
        SimSettings(gait=gait, policy=args.policy, seed=args.seed, eyes="geometric") for gait in ("trot", "policy")
    ]
    print("| carrying the bottle | trot | policy |\n|---|---|---|")
    for name, measure in measures.items():
        print(f"| {name} | {' | '.join(map(measure, gaits))} |", flush=True)


if __name__ == "__main__":
    main()
