"""The world as rows of numbers for static/painter.js, which knows three meshes and nothing of robots."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# A row: centre (3), rotation by rows (9), half sizes (3), a capsule's half length (1), colour (3).
Rows = NDArray[np.float32]
UPRIGHT = (1, 0, 0, 0, 1, 0, 0, 0, 1)


def shape(centre: ArrayLike, half: ArrayLike, rgb: ArrayLike, rotation: ArrayLike = UPRIGHT) -> Rows:
    return np.hstack([centre, rotation, half, 0, rgb]).astype(np.float32)


def packed(**meshes: Rows | Sequence[Rows]) -> dict[str, str]:
    return {mesh: b64encode(np.asarray(rows, "<f4").tobytes()).decode() for mesh, rows in meshes.items()}


def home_message(box: Rows, **others: Rows) -> dict[str, Any]:
    """What never moves, and the rectangle on the floor that its upright boxes cover."""
    centres, halves = box[:, :2], box[:, 12:14]
    bounds = [*(centres - halves).min(axis=0).tolist(), *(centres + halves).max(axis=0).tolist()]
    return {"shapes": packed(box=box, **others), "bounds": bounds}
