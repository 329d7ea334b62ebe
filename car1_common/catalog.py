"""Everything that the configuration files declare, merged."""

from dataclasses import dataclass
from pathlib import Path

from car1_common.bindings import Robot
from car1_common.flat import Flat, read_flat
from car1_common.places import Place, read_places
from car1_common.settings import CONFIG_DIR, Settings
from car1_common.skills import ObjectKind, Skill
from car1_common.yaml_files import Section, check, read_yaml


class Parameters(Section):
    step_m: float = 0.25
    mapping: dict[str, Place] = {}


class SkillsFile(Section):
    robot: Robot = Robot()
    parameters: Parameters = Parameters()
    colors: dict[str, tuple[str, ...]] = {}
    objects: dict[str, ObjectKind] = {}
    skills: dict[str, Skill]


@dataclass(frozen=True)
class Catalog:
    robot: Robot
    parameters: Parameters
    skills: dict[str, Skill]
    places: dict[str, Place]
    objects: dict[str, ObjectKind]
    colors: dict[str, tuple[str, ...]]
    flat: Flat | None  # None on a real robot


def load_catalog(settings: Settings) -> Catalog:
    path = CONFIG_DIR / "skills.yaml" if settings.config == "skills" else Path(settings.config)
    file = check(SkillsFile, read_yaml(path), path)
    robot = file.robot.model_copy(update={"sideways": file.robot.sideways and settings.body == "legs"})
    flat = read_flat(settings.flat or CONFIG_DIR / "flat.yaml") if robot.simulated else None
    places = {**(flat.places if flat else {}), **file.parameters.mapping}
    if settings.places:
        places |= read_places(settings.places)
    objects = {item.kind: ObjectKind(names=item.names) for item in flat.objects.values()} if flat else {}
    return Catalog(robot, file.parameters, file.skills, places, objects | file.objects, file.colors, flat)
