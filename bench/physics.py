"""How fast the simulation runs on one core, in CPU time, with the robot walking circles in the default flat."""

import argparse
import time

from car1_common.catalog import load_catalog
from car1_common.geometry import Velocity
from sim_bridge.proprioception import TICK_S
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import SCAN_TICKS, SIGHT_TICKS, Simulation


def times_real_time(body: str, eyes: str | None, duration_s: float) -> str:
    settings = SimSettings(body=body, eyes=eyes or "geometric")
    sim = Simulation(load_catalog(settings), settings)
    if eyes == "camera" and not sim.camera:
        return "cannot render"
    started_s = time.process_time()
    for _ in range(round(duration_s / TICK_S)):
        sim.drive(Velocity(0.4, 0, 0.6))
        sim.step()
        if sim.ticks % SCAN_TICKS == 0:
            sim.scan()
        if eyes and sim.ticks % SIGHT_TICKS == 0:
            sim.sighting()
    spent_s = time.process_time() - started_s
    sim.close()
    return f"{duration_s / spent_s:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="simulated, for each figure")
    duration_s = parser.parse_args().seconds
    rows = {"physics, gait and lidar": None, "… and geometric eyes": "geometric", "… and the camera": "camera"}
    print("| times real time | legs | wheels |\n|---|---|---|")
    for name, eyes in rows.items():
        print(f"| {name} | {' | '.join(times_real_time(body, eyes, duration_s) for body in ('legs', 'wheels'))} |")


if __name__ == "__main__":
    main()
