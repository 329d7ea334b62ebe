import math

import numpy as np
import pytest
import yaml
from PIL import Image
from scipy import ndimage

from car1_common.errors import ConfigError
from car1_common.geometry import Pose
from car1_common.maps import read_map

FREE, UNKNOWN, WALL = 254, 205, 0
SHADES = np.array([[WALL, FREE, FREE], [FREE, FREE, UNKNOWN]], np.uint8)
OCCUPIED = [[False, False, True], [True, False, False]]  # the image's bottom row comes first
USUAL = {"resolution": 0.1, "origin": [-1, 2, 0], "negate": 0, "occupied_thresh": 0.65, "free_thresh": 0.196}


@pytest.fixture
def read(tmp_path):
    def read(pixels=SHADES, image="map.pgm", **keys):
        if isinstance(pixels, bytes):
            (tmp_path / image).write_bytes(pixels)
        elif pixels is not None:
            Image.fromarray(pixels).save(tmp_path / image)
        (tmp_path / "map.yaml").write_text(yaml.safe_dump({"image": image, **USUAL, **keys}))
        return read_map(tmp_path / "map.yaml")

    return read


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"free_thresh": 0.25, "mode": "Trinary", "saved_by": "slam"},
        {"pixels": 255 - SHADES, "negate": 1},
        {"pixels": np.dstack([SHADES] * 3), "image": "map.png"},
        {"pixels": SHADES.astype(np.uint16) * 257, "image": "map.png"},
        {"pixels": b"P2\n# by hand\n3 2\n15\n0 15 15\n15 15 8\n"},
        {"pixels": np.uint8([[100, 0, 5], [0, 0, 255]]), "mode": "raw"},
        {
            "pixels": np.uint8([[[0, 255], [255, 255], [255, 255]], [[255, 255], [255, 255], [255, 0]]]),
            "image": "map.png",
            "mode": "scale",
        },
    ],
)
def test_walls_and_unknown_cells_are_occupied_in_every_mode(read, keys):
    grid = read(**keys)
    assert (grid.occupied.tolist(), grid.resolution_m, grid.origin) == (OCCUPIED, 0.1, (-1, 2))


@pytest.mark.parametrize("yaw", [0.4, math.pi / 4, math.pi / 2, -2.5])
def test_a_turned_map_keeps_its_rooms_in_place_and_its_thin_walls_closed(read, yaw):
    pixels = np.full((20, 60), FREE, np.uint8)
    pixels[:, 30], pixels[:6, 50:] = WALL, WALL
    grid = read(pixels, origin=[-1, 2, yaw])

    def cell(along_m, across_m):
        x, y = Pose(-1, 2, yaw).to_map(along_m, across_m)
        return int((y - grid.origin[1]) / 0.1), int((x - grid.origin[0]) / 0.1)

    rooms, _ = ndimage.label(~grid.occupied)
    assert grid.occupied[cell(5.5, 1.7)]
    assert len({0, rooms[cell(0.5, 1.7)], rooms[cell(5.5, 0.3)]}) == 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pixels": None}, r"image: Cannot read .*map.pgm: No such file"),
        ({"pixels": b"P5\n30 20\n255\nabc"}, "Cannot read"),
        ({"pixels": b"hello"}, "Cannot read"),
        ({"pixels": b"P5\n10000 10000\n255\n"}, "more than 25,000,000 cells"),
        ({"pixels": b"P5\n900000 900000\n255\n"}, "more than 25,000,000 cells"),
        ({"pixels": SHADES * 0}, "no free cell"),
        ({"resolution": 0}, r"map.yaml:\d+: resolution"),
        ({"origin": [0, 0]}, "origin"),
        ({"mode": "binary"}, "'trinary', 'scale' or 'raw'"),
        ({"free_thresh": 0.9}, "above occupied_thresh"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(read, keys, message):
    with pytest.raises(ConfigError, match=message):
        read(**keys)
