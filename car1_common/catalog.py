"""Everything that the configuration files declare, merged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from car1_common.bindings import RobotProfile
from car1_common.errors import ConfigError
from car1_common.flat import Flat, read_flat
from car1_common.phrasing_samples import with_examples
from car1_common.places import Person, Place, read_places
from car1_common.settings import CONFIG_DIR, Settings
from car1_common.skills import ObjectKind, Skill, SkillPart, Skills, Trait
from car1_common.skills_file import Parameters, locate, read_skills_file
from car1_common.taught_files import taught_file
from car1_common.yaml_files import fold

SIMULATED_RANGE_M = 1600.0  # on a full battery, with turns and pauses


@dataclass(frozen=True)
class Catalog:
    robot: RobotProfile
    parameters: Parameters
    skills: Skills
    places: dict[str, Place]
    objects: dict[str, ObjectKind]
    colors: dict[str, tuple[str, ...]]
    flat: Flat | None  # None on a real robot, and in a world built from a map
    namespace: str = "/sim"
    taught_file: Path | None = None
    borrows_simulator: bool = False  # a real robot's profile, tried with --sim
    people: dict[str, Person] = field(default_factory=dict)
    unexplored: bool = False


def load_catalog(settings: Settings) -> Catalog:
    file = read_skills_file(locate(settings.config, Path()))
    robot = file.robot
    skills = {name: _within_speed_limits(skill, robot) for name, skill in file.skills.items()}
    simulated = robot.simulated or settings.sim or settings.plain_base
    if not simulated and (settings.map or settings.flat):
        raise ConfigError(f"--map and --flat shape the simulator, but {settings.config} is a real robot. Add --sim.")
    if simulated:
        robot = _simulated_robot(robot, settings.body)
        skills = {name: _under_namespace(skill) for name, skill in skills.items()}

    default_flat = read_flat(settings.flat or CONFIG_DIR / "flat.yaml")
    flat = default_flat if simulated and not settings.map else None
    places = dict(flat.places) if flat else {"user": Place()}
    added = file.parameters.mapping | (read_places(settings.places) if settings.places else {})
    objects = {item.kind: ObjectKind(names=item.names) for item in flat.objects.values()} if flat else {}
    places = _with_places(places, added, default_flat.places)
    keys = _keys_by_name({key: place.names for key, place in places.items()})
    family = {name: person for name, person in (flat.family if flat else {}).items() if person.room in places}
    people: dict[str, Person] = {**family, **file.people}
    for name, person in people.items():
        if fold(person.room) not in keys:
            raise ConfigError(f"people.{name}.room: unknown place '{person.room}'. Known places: {', '.join(places)}.")
        people[name] = Person(room=keys[fold(person.room)], names=person.names)
    objects |= file.objects
    named = {
        "place": keys,
        "object": _keys_by_name({key: kind.names for key, kind in objects.items()}),
        "color": _keys_by_name(file.colors),
    }
    for name, skill in skills.items():
        if skill.steps:
            skill = skill.model_copy(update={"steps": _with_keys(skill.steps, skill, skills, named)})
        skills[name] = with_examples(skill, {kind: list(dict.fromkeys(named[kind].values())) for kind in named})
    return Catalog(
        robot=robot,
        parameters=file.parameters,
        skills=Skills(skills),
        places=places,
        objects=objects,
        colors=file.colors,
        flat=flat,
        namespace="/"
        + "/".join(
            filter(None, ["sim" if simulated and not settings.plain_base else "", settings.namespace.strip("/")])
        ),
        taught_file=taught_file(settings, simulated),
        borrows_simulator=simulated and not file.robot.simulated,
        people=people,
        unexplored=settings.unexplored,
    )


def _simulated_robot(declared: RobotProfile, body: str) -> RobotProfile:
    """Whatever a profile says of a real body's topics and size, the simulator has its own."""
    limits = declared.model_dump(include={"max_speed_mps", "max_turn_radps"})
    return RobotProfile(
        sideways=declared.sideways and body == "legs", battery_scale=1, range_m=SIMULATED_RANGE_M, **limits
    )


def _within_speed_limits(skill: Skill, robot: RobotProfile) -> Skill:
    """So that a reply never promises a speed that the gate would cut."""
    limits = {"m/s": robot.max_speed_mps, "rad/s": robot.max_turn_radps if Trait.RELATIVE in skill.traits else 0}
    slots = dict(skill.slots)
    for name, slot in slots.items():
        if not skill.alongside and (limit := limits.get(slot.unit or "")):
            least = None if slot.min is None else max(slot.min, -limit)
            slots[name] = slot.model_copy(update={"min": least, "max": min(slot.max or limit, limit)})
    return skill.model_copy(update={"slots": slots})


def _keys_by_name(names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {fold(name): key for key, others in names.items() for name in (*others, key)}


def _with_keys(
    parts: tuple[SkillPart, ...], whole: Skill, skills: Mapping[str, Skill], named: dict[str, dict[str, str]]
) -> tuple[SkillPart, ...]:
    """Steps whose values are as the validator gives them: a place that is written 厨房 is `kitchen`."""
    settled = []
    for part in parts:
        values = part.values(whole)
        for name, value in values.items():
            slot = None if part.do else skills[part.skill].slots[name]
            kind = slot.type if slot else {"location": "place"}.get(name, name)
            known = _keys_by_name(dict.fromkeys(slot.choices, ())) if slot and slot.choices else named.get(kind, {})
            values[name] = str(value) if kind == "text" else known.get(fold(str(value)), value)
        do, otherwise = (_with_keys(branch, whole, skills, named) for branch in (part.do, part.otherwise))
        changes = {"slots": part.sources(whole), "constants": values, "do": do, "otherwise": otherwise}
        settled.append(part.model_copy(update=changes))
    return tuple(settled)


def _under_namespace(skill: Skill) -> Skill:
    """With its binding made relative, so that a simulation cannot reach a real robot."""
    if not skill.binding:
        return skill
    name = skill.binding.name.removeprefix("/sim/").lstrip("/")
    return skill.model_copy(update={"binding": skill.binding.model_copy(update={"name": name})})


def _with_places(places: dict[str, Place], added: dict[str, Place], usual: dict[str, Place]) -> dict[str, Place]:
    """An added place replaces the one of its name, and takes that name from any other that went by it."""
    taken = {fold(name) for key, place in added.items() for name in (key, *place.names)}

    def free_names(place: Place) -> tuple[str, ...]:
        return tuple(name for name in place.names if fold(name) not in taken)

    replaced = {fold(key) for key in added}
    merged = {
        key: place.model_copy(update={"names": free_names(place)})
        for key, place in places.items()
        if fold(key) not in replaced
    }
    for key, place in added.items():
        # A user's `kitchen` still answers to 厨房.
        known = usual.get(fold(key).replace(" ", "_"))
        name = "user" if fold(key) == "user" else key
        merged[name] = place.model_copy(update={"names": place.names + free_names(known)}) if known else place
    return merged
