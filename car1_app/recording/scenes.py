"""Pictures of the simulated world: one fixed view of all that happens, and a close-up where that is a wide one."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

import mujoco
import numpy as np
from PIL import Image, ImageOps

from car1_app.recording.reel import Moment, Point
from car1_common.geometry import Pose
from sim_bridge.display import pose_model
from sim_bridge.offscreen import Offscreen

WIDTH_PX, HEIGHT_PX = 640, 380
CLOSE_UP_PX = (208, 150)
CLOSE_UP_BEYOND_M = 7.0  # of the wide view's distance
FIELD_OF_VIEW_DEG = 30.0
AZIMUTH_DEG, WIDE_ELEVATION_DEG, NEAR_ELEVATION_DEG = 84.0, -52.0, -36.0
MARGIN_M = 1.15
GRID_M, GRID_LINES = 0.5, 12  # each way from the middle of a near view, to judge distances by
PATH_RGBA, TRAIL_RGBA, GRID_RGBA = (0.09, 0.45, 0.92, 1), (0.85, 0.25, 0.15, 1), (1, 0.95, 0.86, 1)

Line = tuple[Point, Point, tuple[float, ...], float]  # its ends, its colour, its radius in metres


def _camera(lookat: Sequence[float], distance_m: float, elevation_deg: float) -> mujoco.MjvCamera:
    camera = mujoco.MjvCamera()
    camera.lookat[:], camera.distance, camera.azimuth, camera.elevation = lookat, distance_m, AZIMUTH_DEG, elevation_deg
    return camera


def _grid_round(x: float, y: float) -> Iterator[Line]:
    offsets = GRID_M * np.arange(-GRID_LINES, GRID_LINES + 1)
    xs, ys = (round(middle) + offsets for middle in (x, y))
    yield from (((at, ys[0]), (at, ys[-1]), GRID_RGBA, 0.004) for at in xs)
    yield from (((xs[0], at), (xs[-1], at), GRID_RGBA, 0.004) for at in ys)


class Framing:
    """Where the fixed camera stands, to take in everywhere that the robot goes."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self.track: list[Point] = [(moment.truth["pose"]["x"], moment.truth["pose"]["y"]) for moment in moments]
        low, high = np.min(self.track, axis=0), np.max(self.track, axis=0)
        half, self.middle = (high - low) / 2 + MARGIN_M, (low + high) / 2
        upward_m = max(half[0] * HEIGHT_PX / WIDTH_PX, half[1] * math.sin(math.radians(-WIDE_ELEVATION_DEG)))
        distance_m = 1.15 * upward_m / math.tan(math.radians(FIELD_OF_VIEW_DEG / 2))
        self.is_wide = distance_m > CLOSE_UP_BEYOND_M
        elevation_deg = WIDE_ELEVATION_DEG if self.is_wide else NEAR_ELEVATION_DEG
        self.camera = _camera([*self.middle, 0.25], distance_m, elevation_deg)
        # The close-up goes in the corner that the robot stays furthest from.
        offsets = (self.track - self.middle) / half
        right, up = min(product((-1, 1), repeat=2), key=lambda corner: (offsets * corner).min(axis=1).max())
        self.close_up_at_px = (
            WIDTH_PX - CLOSE_UP_PX[0] - 12 if right > 0 else 8,
            8 if up > 0 else HEIGHT_PX - CLOSE_UP_PX[1] - 12,
        )


class Scenes:
    def __init__(self, model: mujoco.MjModel) -> None:
        """Raises a Car1Error if this machine cannot render."""
        self._model, self._data = model, mujoco.MjData(model)
        model.vis.global_.fovy, model.vis.map.znear = FIELD_OF_VIEW_DEG, 0.05
        model.vis.map.zfar = 300  # MuJoCo's shadow bias grows with it; with less, furniture speckles itself
        model.vis.quality.offsamples, model.vis.quality.shadowsize = 4, 2048
        model.vis.headlight.ambient, model.vis.headlight.diffuse = 0.62, 0.2
        model.light_diffuse[:] = 0.26
        self._wide, self._close = Offscreen(model, WIDTH_PX, HEIGHT_PX), Offscreen(model, *CLOSE_UP_PX)

    def close(self) -> None:
        self._wide.close()
        self._close.close()

    def picture(self, framing: Framing, moment: Moment, number: int) -> Image.Image:
        """`number` is the moment's place in the framing's track."""
        self._model.light_pos[:, :2] = framing.middle  # shadows fall only near the light
        pose_model(self._model, self._data, moment.truth)
        path: list[Line] = [(*ends, PATH_RGBA, 0.018) for ends in pairwise(moment.path)]
        if not framing.is_wide:
            trail: list[Line] = [(*ends, TRAIL_RGBA, 0.012) for ends in pairwise(framing.track[: number + 1])]
            return self._render(self._wide, framing.camera, [*_grid_round(*framing.middle), *path, *trail])

        picture = self._render(self._wide, framing.camera, path)
        ahead = Pose(**moment.truth["pose"]).to_map(0.22, 0)
        close_up = self._render(self._close, _camera((*ahead, 0.38), 2.1, NEAR_ELEVATION_DEG), [])
        picture.paste(ImageOps.expand(close_up, 2, "white"), framing.close_up_at_px)
        return picture

    def _render(self, screen: Offscreen, camera: mujoco.MjvCamera, lines: list[Line]) -> Image.Image:
        screen.update_scene(self._data, camera)
        scene, geoms, rod = screen.scene, screen.scene.geoms, mujoco.mjtGeom.mjGEOM_CAPSULE
        for start, end, rgba, radius_m in islice(lines, scene.maxgeom - scene.ngeom):
            mujoco.mjv_initGeom(geoms[scene.ngeom], rod, np.zeros(3), np.zeros(3), np.zeros(9), rgba)
            mujoco.mjv_connector(geoms[scene.ngeom], rod, radius_m, [*start, 0], [*end, 0])
            scene.ngeom += 1
        for geom in geoms[: scene.ngeom]:
            if geom.pos[2] <= 0:  # a floor that casts shadows speckles itself with them
                geom.category = mujoco.mjtCatBit.mjCAT_DECOR
        return Image.fromarray(screen.render()[0])
