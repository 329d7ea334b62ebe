"""The world outlives the simulator's process, as a real one outlives a driver that crashes."""

import os
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from sim_bridge.settings import WORLD_VARIABLE
from sim_bridge.simulation import Simulation

SAVE_EVERY_S = 0.1


class Checkpoint:
    """Kept only for a simulator whose starter has named its world, and will give a restarted one the same name."""

    def __init__(self, sim: Simulation) -> None:
        name = os.environ.get(WORLD_VARIABLE)
        folder = Path(os.environ.get("XDG_RUNTIME_DIR") or user_cache_path())  # in memory, to spare an SD card
        self._sim, self._path = sim, folder / "car1" / f"world-{name}.npz"
        self._due_s = 0.0 if name else np.inf
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):  # missing or damaged: the world is new
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with np.load(self._path) as saved:
                sim.restore(dict(saved))

    def save_if_due(self, now_s: float) -> None:
        if now_s >= self._due_s:
            self._due_s, partial = now_s + SAVE_EVERY_S, self._path.with_suffix(".partial.npz")
            with suppress(OSError):  # a full disk must not halt the world
                np.savez(partial, **self._sim.state())
                partial.replace(self._path)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()
