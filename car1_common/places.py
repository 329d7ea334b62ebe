"""Named places."""

from pathlib import Path

from car1_common.geometry import Pose
from car1_common.yaml_files import Section, check, read_yaml


class Place(Section):
    pose: Pose | None = None  # where the robot stands; None until the user says where it is
    names: tuple[str, ...] = ()  # what people call it, in any language; the key is speakable too
    room: str | None = None  # the room that it lies in, unless it is one


def read_places(path: Path) -> dict[str, Place]:
    return {str(name): check(Place, {"pose": pose}, path) for name, pose in read_yaml(path).items()}
