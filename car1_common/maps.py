"""Nav2 maps: a YAML file and the image that it names."""

import math
import warnings
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import yaml
from numpy.typing import NDArray
from PIL import Image
from pydantic import BeforeValidator, ConfigDict, Field

from car1_common.geometry import Pose
from car1_common.sensors import Grid
from car1_common.yaml_files import Section, check, config_error, fold, read_yaml

MAX_CELLS = 25_000_000  # 250 m square at 5 cm
UNKNOWN_SHADE = 205  # what map_saver writes for a cell that was never seen


class MapFile(Section):
    model_config = ConfigDict(extra="ignore")  # as map_server does

    image: str
    resolution: float = Field(ge=0.001, le=1)
    origin: Annotated[tuple[Annotated[float, Field(ge=-1e7, le=1e7)], ...], Field(min_length=3, max_length=3)]
    mode: Annotated[Literal["trinary", "scale", "raw"], BeforeValidator(lambda mode: fold(str(mode)))] = "trinary"
    negate: bool
    free_thresh: float = Field(ge=0, le=1)
    occupied_thresh: float = Field(ge=0, le=1)


def read_map(path: Path) -> Grid:
    """Every cell that is not known to be free is occupied. A turned map is redrawn along the map frame's axes."""
    file = check(MapFile, read_yaml(path), path)
    if file.free_thresh > file.occupied_thresh:
        raise config_error(path, ["free_thresh"], "It must not be above occupied_thresh")
    shade, alpha = _read_image(path, file.image)
    free = _free_shades(file)[shade] & (alpha == 255)
    if not free.any():
        raise config_error(path, ["image"], "The map has no free cell. Check negate, mode and free_thresh")
    occupied, origin = np.ascontiguousarray(~free[::-1]), Pose(*file.origin)
    if origin.yaw == 0:
        return Grid(occupied, file.resolution, (origin.x, origin.y))
    return _straightened(occupied, file.resolution, origin)


def write_map(grid: Grid, path: Path) -> None:
    """As map_server reads it, with the image beside it."""
    image = path.with_suffix(".pgm")
    keys = {"image": image.name, "resolution": grid.resolution_m, "origin": [*grid.origin, 0.0], "negate": 0}
    Image.fromarray(np.where(grid.occupied[::-1], 0, 254).astype(np.uint8)).save(image)
    path.write_text(yaml.safe_dump(keys | {"occupied_thresh": 0.65, "free_thresh": 0.196}), encoding="utf-8")


def _read_image(path: Path, name: str) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Shade and opacity, from 0 to 255."""
    image_path = path.parent / Path(name).expanduser()
    too_large = f"{image_path} has more than {MAX_CELLS:,} cells. Crop it, or save it at a coarser resolution"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(image_path, formats=["PPM", "PNG", "BMP", "JPEG", "TIFF", "GIF"])
        with image:
            if image.width * image.height > MAX_CELLS:
                raise config_error(path, ["image"], too_large)
            # Pillow clips 16-bit shades where it should scale them.
            eight_bit = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if image.mode[0] == "I" else image
            pixels = np.asarray(eight_bit.convert("RGBA"))
    except Image.DecompressionBombError:
        raise config_error(path, ["image"], too_large) from None
    except (OSError, ValueError, SyntaxError) as error:  # Pillow raises all three for damaged files
        cause = getattr(error, "strerror", None) or error
        raise config_error(path, ["image"], f"Cannot read {image_path}: {cause}") from None
    return (pixels[..., :3].sum(axis=2, dtype=np.uint16) // 3).astype(np.uint8), pixels[..., 3]


def _free_shades(file: MapFile) -> NDArray[np.bool_]:
    shades = np.arange(256)
    if file.mode == "raw":  # the shade is a percentage, and above 100 is unknown
        return shades / 100 < file.free_thresh
    free = (shades if file.negate else 255 - shades) / 255 < file.free_thresh
    if file.mode == "trinary":
        # Humble's map_saver writes free_thresh 0.25, by which its own grey for unknown would read as free.
        free[UNKNOWN_SHADE] = False
    return free


def _straightened(occupied: NDArray[np.bool_], resolution_m: float, origin: Pose) -> Grid:
    rows, columns = occupied.shape
    # Rows run along y, so Pillow's anticlockwise is the map's clockwise.
    free = Image.fromarray(~occupied).convert("L")
    turned = free.rotate(-math.degrees(origin.yaw), Image.Resampling.BILINEAR, expand=True)
    centre_x, centre_y = origin.to_map(columns * resolution_m / 2, rows * resolution_m / 2)
    corner = (centre_x - turned.width * resolution_m / 2, centre_y - turned.height * resolution_m / 2)
    # A cell that is a quarter wall is wall, so that thin walls stay closed.
    return Grid(np.asarray(turned) < 192, resolution_m, corner)
