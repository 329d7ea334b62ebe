"""Reading a skills file, which may extend another."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field, FiniteFloat, PositiveFloat, ValidationError

from car1_common.bindings import RobotProfile
from car1_common.errors import ConfigError, EntryError
from car1_common.places import Person, Place, places_from
from car1_common.settings import CONFIG_DIR
from car1_common.skill_checks import check_bodies_are_left_alone, check_skills
from car1_common.skill_signatures import with_signature
from car1_common.skills import PERCENT, REPLACED_BY_BINDING, ObjectKind, Skill, Skills, Trait, skill_parts
from car1_common.yaml_files import Keys, Names, Section, check, config_error, fold, read_yaml

SHIPPED = CONFIG_DIR / "skills.yaml"
MAX_EXTENDS = 8
WAYS = ("binding", "steps", "python")  # in which a skill is done
UNIT_SPELLINGS = {"%": PERCENT, "degree": "deg", "degrees": "deg", "°c": "celsius", "degc": "celsius"}
# As these messages define their values.
SENSOR_READINGS: dict[str, dict[str, Any]] = {
    "sensor_msgs/Temperature": {"field": "temperature", "unit": "celsius"},
    "sensor_msgs/RelativeHumidity": {"field": "relative_humidity", "unit": PERCENT, "scale": 100.0},
    "sensor_msgs/Illuminance": {"field": "illuminance", "unit": "lux"},
    "sensor_msgs/FluidPressure": {"field": "fluid_pressure", "unit": "Pa"},
    "sensor_msgs/Range": {"field": "range", "unit": "m"},
}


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
    data = _with_ancestors(path, MAX_EXTENDS)
    try:
        file = SkillsFile.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        keys = [*fault["loc"], *([fault["ctx"]["key"]] if fault["type"] == "unknown_key" else [])]
        file = check(SkillsFile, data, _file_with(keys, path))  # raises, in plain words
    if "stop" not in file.skills:
        raise config_error(path, ["skills"], "There is no `stop`. Add it, or start the file with `extends: skills`")
    with located(path):
        skills = Skills({name: _completed(name, skill) for name, skill in file.skills.items()})
        while lacking := [name for name, skill in skills.items() if not skills.keys() >= set(skill.uses)]:
            del skills[lacking[0]]
        check_skills(skills, shipped_skills())
        skills = Skills({name: _settled(name, skills) for name in skills})
        check_bodies_are_left_alone(skills)
    return file.model_copy(update={"skills": dict(skills)})


@contextmanager
def located(path: Path) -> Iterator[None]:
    """Gives an EntryError its line, in this file or in the one that it extends."""
    try:
        yield
    except EntryError as error:
        raise config_error(_file_with(error.keys, path), error.keys, error.problem) from None


@cache
def shipped_skills() -> dict[str, Skill]:
    """Less any that a user has added to that file itself, which have phrasings there and none in a language's files."""
    skills = check(SkillsFile, read_yaml(SHIPPED), SHIPPED).skills
    phrased = read_yaml(CONFIG_DIR / "language/en/skills.yaml") if any(one.say for one in skills.values()) else {}
    return {name: skill for name, skill in skills.items() if not skill.say or name in phrased}


def own_entries(path: Path) -> set[str]:
    """The skills that a user's files write or change."""
    return {name for data in _own_files(path).values() for name, _ in _skill_entries(data)}


def _own_files(path: Path) -> dict[Path, dict[str, Any]]:
    """A user's file and those of theirs that it extends, each with what it holds."""
    files: dict[Path, dict[str, Any]] = {}
    while path not in files and CONFIG_DIR not in path.parents:
        files[path] = _folded(read_yaml(path))
        path = locate(parent, path.parent) if isinstance(parent := files[path].get("extends"), str) else path
    return files


def _file_with(keys: Keys, path: Path) -> Path:
    """Of a user's files, the first that has the most of `keys`."""

    def depth(data: Any, keys: Keys) -> int:
        entries, key = _folded(data), fold(str(keys[0])) if keys else None
        return 1 + depth(entries[key], keys[1:]) if key in entries else 0

    files = _own_files(path)
    return max(files, key=lambda file: depth(files[file], keys), default=path)


def _folded(data: Any) -> dict[str, Any]:
    return {fold(key): value for key, value in data.items()} if isinstance(data, dict) else {}


def _completed(name: str, skill: Skill) -> Skill:
    """With all that follows from its own entry."""
    if skill.python:
        skill = with_signature(name, skill)
    # A skill that takes a shipped one's name takes its traits, less the work that it now does in its own way.
    traits = skill.traits if "traits" in skill.model_fields_set else shipped_skills().get(name, skill).traits
    if skill.binding or skill.steps or skill.python:
        traits = tuple(trait for trait in traits if trait not in REPLACED_BY_BINDING)
    slots = {}
    for key, slot in skill.slots.items():
        words = {word: names for word, names in skill.words.items() if word in (*slot.choices, slot.unit)}
        is_optional = slot.unit_optional if "unit_optional" in slot.model_fields_set else name not in shipped_skills()
        changes = {"unit": _unit(slot.unit), "words": words | slot.words, "unit_optional": is_optional}
        slots[key] = slot.model_copy(update=changes)
    ros_type = skill.binding.short_type if skill.binding and skill.read_only else ""
    usual = SENSOR_READINGS.get(ros_type, {})
    usual = usual if skill.reading.field in ("", usual.get("field")) else {}
    reading = skill.reading.model_copy(update=usual | skill.reading.model_dump(exclude_unset=True))
    reading = reading.model_copy(update={"unit": _unit(reading.unit)})
    return skill.model_copy(update={"traits": traits, "slots": slots, "reading": reading})


def _unit(written: str | None) -> str | None:
    return written and UNIT_SPELLINGS.get(fold(written), written)


def _settled(name: str, skills: Skills) -> Skill:
    """With all that follows from the other skills."""
    variants = tuple(other for other in skills[name].variants if other in skills)
    return skills[name].model_copy(update={"alongside": _runs_alongside(name, skills), "variants": variants})


def _runs_alongside(name: str, skills: Skills) -> bool:
    """Unless its entry says, only what cannot well be a motion does."""
    skill = skills[name]
    if skill.alongside is not None or skill.read_only:
        return bool(skill.alongside or skill.read_only)
    if skill.needs or skill.effects or skill.traits or skill.python or name in shipped_skills():
        return False
    if skill.binding:
        return skill.binding.is_signal
    parts = [part.skill for part in skill_parts(skill.steps) if not skills.has(part.skill, Trait.WAITS)]
    return bool(parts) and all(_runs_alongside(part, skills) for part in parts)


def _with_ancestors(path: Path, depth_left: int) -> Any:
    data = read_yaml(path)
    if not isinstance(data, dict):
        return data
    data = _folded(data)
    if isinstance(parameters := data.get("parameters"), dict):
        data["parameters"] = parameters = _folded(parameters)
        parameters["mapping"] = places_from(parameters.get("mapping"), path, ("parameters", "mapping"))
    for _, entry in _skill_entries(data):
        for key, function in entry.items():
            if fold(key) == "python" and isinstance(function, str):
                entry[key] = str(path.parent.absolute() / Path(function).expanduser())
    if not isinstance(data.get("extends"), str):
        return data
    if not depth_left:
        raise config_error(path, ["extends"], f"Files extend each other in a loop, or more than {MAX_EXTENDS} deep")
    base = _with_ancestors(locate(data["extends"], path.parent), depth_left - 1)
    redone = {name for name, entry in _skill_entries(data) if any(entry[key] for key in entry if fold(key) in WAYS)}
    for name, entry in _skill_entries(base):
        for key in [key for key in entry if name in redone and fold(key) in WAYS]:
            del entry[key]
    return _merge(base, data, levels=3)


def _skill_entries(data: Any) -> Sequence[tuple[str, dict[str, Any]]]:
    skills = data.get("skills") if isinstance(data, dict) else None
    entries = skills.items() if isinstance(skills, dict) else ()
    return [(name, entry) for name, entry in entries if isinstance(entry, dict)]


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
