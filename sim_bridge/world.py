"""Building the MuJoCo model: the home, its objects, the robot, and the props that a scenario may bring in."""

import mujoco
from PIL.ImageColor import getrgb

from car1_common.flat import FlatObject
from car1_common.settings import CONFIG_DIR
from sim_bridge.home import Home, Rectangle

ROBOT_DIR = CONFIG_DIR / "robot"
ARM = "arm/"  # the prefix of every name from arm.xml
CAMERA = ARM + "head"
WALL_HEIGHT_M = 0.9
SOLID_GROUP, SCENERY_GROUP, ROBOT_GROUP = 0, 1, 2
_WALL_PAINT = "#f0e6d2"
_SILL_PAINT = "#8a6a4c"
_SHAPES = {
    "box": mujoco.mjtGeom.mjGEOM_BOX,
    "cylinder": mujoco.mjtGeom.mjGEOM_CYLINDER,
    "sphere": mujoco.mjtGeom.mjGEOM_SPHERE,
}


def rgba(paint: str) -> list[float]:
    return [channel / 255 for channel in getrgb(paint)[:3]] + [1.0]


def object_body(name: str) -> str:
    """Objects have a prefix of their own, so that a user's names cannot clash with the robot's."""
    return f"object/{name}"


def robot_spec(body: str) -> mujoco.MjSpec:
    """The robot with its arm, on an empty floor."""
    spec, arm = (mujoco.MjSpec.from_file(str(ROBOT_DIR / f"{name}.xml")) for name in (body, "arm"))
    spec.add_numeric(name="stowed", data=list(arm.key("stowed").qpos), size=len(arm.joints))
    arm.delete(arm.key("stowed"))
    spec.body("base_link").add_frame().attach_body(arm.body("turret"), ARM, "")
    return spec


def compile_world(home: Home, body: str) -> mujoco.MjModel:
    spec = robot_spec(body)
    spec.body("base_link").pos[:2] = home.start[:2]
    for room in home.flat.rooms.values():
        _add_block(spec, Rectangle(room.x, room.y), (-0.05, 0.0), room.paint, group=SCENERY_GROUP, contype=0)
    for wall in home.walls:
        _add_block(spec, wall, (0.0, WALL_HEIGHT_M), _WALL_PAINT)
    for sill, height_m in home.sills:
        _add_block(spec, sill, (-0.05, height_m), _SILL_PAINT, group=SCENERY_GROUP)
    for piece in home.flat.furniture.values():
        _add_block(spec, Rectangle.around(piece.at, *piece.size[:2]), (0.0, piece.size[2]), piece.paint)
    for name, item in home.flat.objects.items():
        _add_object(spec, name, item, home.flat.height_at(*item.at))
    return spec.compile()


def _add_block(spec: mujoco.MjSpec, base: Rectangle, z: tuple[float, float], paint: str, **options: int) -> None:
    spans = (base.x, base.y, z)
    spec.worldbody.add_geom(
        type=mujoco.mjtGeom.mjGEOM_BOX,
        pos=[(low + high) / 2 for low, high in spans],
        size=[(high - low) / 2 for low, high in spans],
        rgba=rgba(paint),
        **options,
    )


def _add_object(spec: mujoco.MjSpec, name: str, item: FlatObject, support_m: float) -> None:
    half_x, half_y, half_z = (extent / 2 for extent in item.size)
    body = spec.worldbody.add_body(name=object_body(name), pos=[*item.at, support_m + half_z])
    body.add_freejoint(name=object_body(name))
    body.add_geom(
        name=object_body(name),
        type=_SHAPES[item.shape],
        size=[half_x, half_z, 0] if item.shape == "cylinder" else [half_x, half_y, half_z],
        mass=item.mass_kg,
        rgba=rgba(item.paint or item.color),
        group=SCENERY_GROUP,
        contype=2,
        conaffinity=3,
        # Rolling friction lets round things come to rest.
        condim=3 if item.shape == "box" else 6,
        friction=[0.8, 0.005, 0.001],
        solref=[0.01, 1],
        priority=1,
    )
