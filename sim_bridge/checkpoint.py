"""The world outlives the simulator's process, as a real one outlives a driver that crashes."""

import hashlib
import os
import time
from contextlib import suppress

import numpy as np
from platformdirs import user_cache_path

from sim_bridge.simulation import Simulation

SAVE_EVERY_S = 0.1
STALE_S = 60.0


class Checkpoint:
    def __init__(self, sim: Simulation, identity: str) -> None:
        """Only a process with the same parent and `identity` takes the world over."""
        name = hashlib.sha256(f"{os.getppid()} {os.environ.get('ROS_DOMAIN_ID')} {identity}".encode()).hexdigest()[:16]
        self._sim, self._path = sim, user_cache_path("car1") / "worlds" / f"{name}.npz"
        self._due_s = 0.0
        with suppress(OSError, ValueError, KeyError):  # with none, or a damaged one, the world is new
            self._path.parent.mkdir(parents=True, exist_ok=True)
            for path in self._path.parent.iterdir():
                if time.time() - path.stat().st_mtime > STALE_S:
                    path.unlink(missing_ok=True)
            with np.load(self._path) as saved:
                sim.restore(saved)

    def save_if_due(self, now_s: float) -> None:
        if now_s >= self._due_s:
            self._due_s, partial = now_s + SAVE_EVERY_S, self._path.with_suffix(".partial.npz")
            with suppress(OSError):  # a full disk must not halt the world
                np.savez(partial, **self._sim.state())
                partial.replace(self._path)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()
