"""Reading a skills file, which may extend another."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field, FiniteFloat, PositiveFloat

from car1_common.bindings import RobotProfile
from car1_common.errors import ConfigError
from car1_common.places import Person, Place, places_from
from car1_common.settings import CONFIG_DIR
from car1_common.skills import BUILT_IN_TRAITS, REPLACED_BY_BINDING, ObjectKind, Skill
from car1_common.yaml_files import Names, Section, check, config_error, fold, read_yaml

SHIPPED = CONFIG_DIR / "skills.yaml"
MAX_EXTENDS = 8
MAX_NESTED_SKILLS = 8
BUILT_IN = ("stop", "resume")  # the executive's own


class Parameters(Section):
    step_m: PositiveFloat = 0.25
    emergency_number: str = ""  # what the robot tells people to ring; each language has a usual one
    north_deg: FiniteFloat = 90.0
    mapping: dict[str, Place] = Field(default_factory=dict)


class SkillsFile(Section):
    extends: str | None = None
    settings: dict[str, bool | int | float | str] = Field(default_factory=dict)  # in place of the commands' flags
    robot: RobotProfile = Field(default_factory=RobotProfile)
    parameters: Parameters = Field(default_factory=Parameters)
    colors: dict[str, Names] = Field(default_factory=dict)
    objects: dict[str, ObjectKind] = Field(default_factory=dict)
    people: dict[str, Person] = Field(default_factory=dict)
    skills: dict[str, Skill]


def locate(name: str, folder: Path) -> Path:
    """A shipped file by its short name, or the user's own."""
    shipped = {path.stem: path for path in (SHIPPED, *(CONFIG_DIR / "profiles").glob("*.yaml"))}
    path = shipped.get(name, folder / Path(name).expanduser())
    if not path.is_file():
        raise ConfigError(f"{path}: no such skills file. Shipped ones: {', '.join(sorted(shipped))}.")
    return path


def read_skills_file(path: Path) -> SkillsFile:
    file = check(SkillsFile, _with_ancestors(path, MAX_EXTENDS), path)
    if "stop" not in file.skills:
        raise config_error(path, ["skills"], "There is no `stop`. Add it, or start the file with `extends: skills`")
    skills = {name: _with_traits(name, skill) for name, skill in file.skills.items()}
    while lacking := [name for name, skill in skills.items() if not skills.keys() >= set(skill.uses)]:
        del skills[lacking[0]]
    for name in skills:
        _check_references(skills, name, path)
    return file.model_copy(update={"skills": skills})


@cache
def shipped_skills() -> dict[str, Skill]:
    return check(SkillsFile, read_yaml(SHIPPED), SHIPPED).skills


def _with_traits(name: str, skill: Skill) -> Skill:
    """A skill that takes a shipped one's name takes its traits, less the work that its own binding or steps now do."""
    traits = skill.traits if "traits" in skill.model_fields_set else shipped_skills().get(name, skill).traits
    if skill.binding or skill.steps:
        traits = tuple(trait for trait in traits if trait not in REPLACED_BY_BINDING)
    return skill.model_copy(update={"traits": traits})


def _with_ancestors(path: Path, depth_left: int) -> Any:
    data = read_yaml(path)
    if not isinstance(data, dict):
        return data
    data = {fold(key): value for key, value in data.items()}
    if isinstance(parameters := data.get("parameters"), dict):
        data["parameters"] = parameters = {fold(key): value for key, value in parameters.items()}
        parameters["mapping"] = places_from(parameters.get("mapping"), path, ("parameters", "mapping"))
    if not isinstance(data.get("extends"), str):
        return data
    if not depth_left:
        raise config_error(path, ["extends"], f"Files extend each other in a loop, or more than {MAX_EXTENDS} deep")
    return _merge(_with_ancestors(locate(data["extends"], path.parent), depth_left - 1), data, levels=3)


def _merge(base: Any, changes: Any, levels: int) -> Any:
    """A section, its entries and their keys merge; below that a value is replaced. An entry set to null is removed."""
    if not (levels and isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    merged = dict(base)
    for written, value in changes.items():
        key = fold(written) if written not in base and fold(written) in base else written
        if value is not None:
            merged[key] = _merge(base.get(key), value, levels - 1)
        elif levels < 3:  # an empty section changes nothing
            merged.pop(key, None)
    return merged


def _check_references(skills: dict[str, Skill], name: str, path: Path, within: tuple[str, ...] = ()) -> None:
    skill = skills[name]

    def require(wanted: str, known: Any, what: str, *keys: str | int) -> None:
        if wanted not in known:
            problem = f"Unknown {what} '{wanted}'. Valid ones: {', '.join(known) or 'none'}"
            raise config_error(path, ["skills", name, *keys], problem)

    for slot in (slot for group in skill.one_of for slot in group):
        require(slot, skill.slots, "slot", "one_of")
    if skill.binding:
        for slot in skill.binding.fields:
            require(slot, skill.slots, "slot", "binding", "fields", slot)
        return
    if not (skill.steps or skill.read_only or name in BUILT_IN or set(skill.traits) & set(BUILT_IN_TRAITS)):
        raise config_error(path, ["skills", name], "A skill needs a `binding`, or `steps` made of other skills")
    if name in within or len(within) > MAX_NESTED_SKILLS:
        raise config_error(path, ["skills", name, "steps"], f"Steps lead back here, or over {MAX_NESTED_SKILLS} deep")
    for used in skill.uses:
        _check_references(skills, used, path, (*within, name))
    for index, step in enumerate(skill.steps):
        require(step.skill, skills, "skill", "steps", index, "skill")
        for slot, source in step.slots.items():
            require(slot, skills[step.skill].slots, "slot", "steps", index, "slots")
            require(source, skill.slots, "slot", "steps", index, "slots")
        _check_references(skills, step.skill, path, (*within, name))
