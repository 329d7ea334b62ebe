"""Building the MuJoCo model: the home, its objects, the robot, and the props that a scenario may bring in."""

import math

import mujoco
from PIL.ImageColor import getrgb

from car1_common.errors import ConfigError
from car1_common.flat import FlatObject
from car1_common.settings import CONFIG_DIR
from sim_bridge.home import Home, Rectangle
from sim_bridge.leg_kinematics import Array

ROBOT_DIR = CONFIG_DIR / "robot"
ARM = "arm/"  # the prefix of every name from arm.xml
CAMERA = ARM + "head"
WALKER = "walker/person"
OBSTACLES = tuple(f"obstacle/{number}" for number in range(6))
OBSTACLE_SIZE_M = 0.4
WALL_HEIGHT_M = 0.9
SOLID_GROUP, SCENERY_GROUP, ROBOT_GROUP = 0, 1, 2
_WALL_PAINT = "#f0e6d2"
_SILL_PAINT = "#8a6a4c"
_OBSTACLE_PAINT = "#b98a4e"
_OFFSTAGE = (0, 0, -500)
_SHAPES = {
    "box": mujoco.mjtGeom.mjGEOM_BOX,
    "cylinder": mujoco.mjtGeom.mjGEOM_CYLINDER,
    "sphere": mujoco.mjtGeom.mjGEOM_SPHERE,
}


def rgba(paint: str) -> list[float]:
    try:
        return [channel / 255 for channel in getrgb(paint)[:3]] + [1.0]
    except ValueError:
        raise ConfigError(f"'{paint}' is no CSS colour. Give that object a paint, such as \"#e01818\".") from None


def heading_quaternion(yaw: float) -> tuple[float, float, float, float]:
    """In MuJoCo's order, w first."""
    return math.cos(yaw / 2), 0.0, 0.0, math.sin(yaw / 2)


def camera_in_base(data: mujoco.MjData) -> tuple[Array, Array]:
    """The head camera's position in base_link, and its right, down and forward axes as columns."""
    eye, base = data.camera(CAMERA), data.body("base_link")
    to_base = base.xmat.reshape(3, 3).T
    return to_base @ (eye.xpos - base.xpos), to_base @ eye.xmat.reshape(3, 3) * (1, -1, -1)


def object_body(name: str) -> str:
    """Objects have a prefix of their own, so that a user's names cannot clash with the robot's."""
    return f"object/{name}"


def resident_body(name: str) -> str:
    return f"resident/{name}/person"


def _robot_spec(body: str) -> mujoco.MjSpec:
    """The robot with its arm, on an empty floor."""
    spec, arm = (mujoco.MjSpec.from_file(str(ROBOT_DIR / f"{name}.xml")) for name in (body, "arm"))
    spec.add_numeric(name="stowed", data=list(arm.key("stowed").qpos), size=len(arm.joints))
    arm.delete(arm.key("stowed"))
    spec.body("base_link").add_frame().attach_body(arm.body("turret"), ARM, "")
    return spec


def compile_world(home: Home, body: str) -> mujoco.MjModel:
    spec = _robot_spec(body)
    spec.body("base_link").pos[:2] = home.start[:2]
    spec.body("base_link").quat = heading_quaternion(home.start.yaw)
    for floor, paint in home.floors:
        _add_block(spec, floor, (-0.05, 0.0), paint, group=SCENERY_GROUP, contype=0)
    for wall in home.walls:
        _add_block(spec, wall, (0.0, WALL_HEIGHT_M), _WALL_PAINT)
    for sill, height_m in home.sills:
        _add_block(spec, sill, (-0.05, height_m), _SILL_PAINT, group=SCENERY_GROUP)
    for piece in home.flat.furniture.values():
        _add_block(spec, Rectangle.around(piece.at, *piece.size[:2]), (0.0, piece.size[2]), piece.paint)
    for name, item in home.flat.objects.items():
        _add_object(spec, name, item, home.flat.height_at(*item.at))
    _add_person(spec, "walker/").pos = _OFFSTAGE
    for number, pose in enumerate(home.flat.people):
        person = _add_person(spec, f"standing_{number}/")
        person.pos, person.quat = (pose.x, pose.y, 0), heading_quaternion(pose.yaw)
    for name in home.flat.family:
        _add_person(spec, resident_body(name).removesuffix("person")).pos = _OFFSTAGE
    for name in OBSTACLES:
        half = OBSTACLE_SIZE_M / 2
        spec.worldbody.add_body(name=name, mocap=True, pos=_OFFSTAGE).add_geom(
            type=_SHAPES["box"], size=[half] * 3, pos=[0, 0, half], rgba=rgba(_OBSTACLE_PAINT)
        )
    return spec.compile()


def _add_person(spec: mujoco.MjSpec, prefix: str) -> mujoco.MjsBody:
    person = mujoco.MjSpec.from_file(str(ROBOT_DIR / "person.xml")).body("person")
    return spec.worldbody.add_frame().attach_body(person, prefix, "")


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
