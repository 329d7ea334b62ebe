"""Whether the skills of a file hang together. Phrasings and ROS types are checked in car1_llm/file_check.py."""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from string import Formatter

from car1_common.errors import EntryError
from car1_common.settings import CONFIG_DIR
from car1_common.skills import BUILT_IN_TRAITS, Skill, SkillPart, Skills, Slot, Trait, skill_parts
from car1_common.yaml_files import Keys

MAX_NESTED_SKILLS = 8
MAX_PARTS = 100  # of one skill, with those of its parts
BUILT_IN = ("stop", "resume")  # the executive's own
GROUPS = ("repeat", "for_each", "if", "with_limits", "schedule")
GRAMMAR_WORDS = ("skill", "act", "flag", "link", "unit", "cost")
NUMBER_FORMAT = r"(\.\df)?"  # all that may follow a colon in an answer's braces


def check_skills(skills: Skills, shipped: Mapping[str, Skill]) -> None:
    """Raises EntryError."""
    sizes: dict[str, int] = {}
    for name, skill in skills.items():
        at = ("skills", name)
        if name in GROUPS:
            raise EntryError(at, "That is the name of a group in a plan. Choose another")
        if not skill.description:
            raise EntryError((*at, "description"), "Field required")
        for key, slot in skill.slots.items():
            _check_slot(slot, (*at, "slots", key))
            if skill.say and key in GRAMMAR_WORDS:
                raise EntryError((*at, "slots", key), "Phrasings have their own use for that name. Choose another")
        for key in (key for group in skill.one_of for key in group):
            require(key, skill.slots, "slot", (*at, "one_of"))
        _check_texts(name, skill)
        _check_way(name, skill, name in shipped and shipped[name].read_only)
        _check_steps(skills, name, (), sizes)


def check_bodies_are_left_alone(skills: Skills) -> None:
    """What runs alongside goes out with no claim on the gate, so it must not be known to move the robot."""
    for name, skill in skills.items():
        parts = [part.skill for part in skill_parts(skill.steps) if not skills.has(part.skill, Trait.WAITS)]
        drives = skill.binding and skill.binding.kind == "action" and skill.binding.package in ("car1", "nav2_msgs")
        moves = drives or skills.moves_base(name) or any(map(skills.takes_body, parts))
        if skill.alongside and moves:
            key = "read_only" if skill.read_only else "alongside"
            raise EntryError(("skills", name, key), "This skill moves the robot, so it cannot run beside another")
        if skill.read_only and any(map(skills.acts, parts)):
            raise EntryError(("skills", name, "read_only"), "Some of its steps are not read-only")


def require(wanted: str, known: Collection[str], what: str, keys: Keys) -> None:
    if wanted not in known:
        raise EntryError(keys, f"Unknown {what} '{wanted}'. Valid ones: {', '.join(known) or 'none'}")


def blanks_in(template: str, keys: Keys) -> Iterator[tuple[str, str]]:
    """The name and format of each {blank}."""
    try:
        parts = list(Formatter().parse(template))
    except ValueError as error:
        raise EntryError(keys, f"Its braces do not pair up: {error}") from None
    for _, name, form, conversion in parts:
        if name is not None:
            yield name, (f"!{conversion}" if conversion else "") + (form or "")


def _check_slot(slot: Slot, at: Keys) -> None:
    if (slot.type == "choice") != bool(slot.choices):
        raise EntryError(at, "`type: choice` and a list of `choices` go together")
    if slot.type != "number" and (slot.unit or slot.min is not None or slot.max is not None):
        raise EntryError(at, "Only a slot with `type: number` has a unit or limits")
    if slot.min is not None and slot.max is not None and slot.min > slot.max:
        raise EntryError((*at, "min"), f"It is more than `max`, {slot.max:g}")
    if slot.default is None:
        return
    if slot.type == "choice":
        require(str(slot.default), slot.choices, "choice", (*at, "default"))
    elif slot.type == "number":
        value = slot.default
        limits = (-math.inf if slot.min is None else slot.min, math.inf if slot.max is None else slot.max)
        if isinstance(value, str) or not limits[0] <= value <= limits[1]:
            raise EntryError((*at, "default"), "It must be a number within `min` and `max`")


def _check_texts(name: str, skill: Skill) -> None:
    for section in ("say", "examples", "wording", "answer"):
        for language in getattr(skill, section):
            if not (CONFIG_DIR / "language" / language / "words.yaml").is_file():
                known = sorted(file.parent.name for file in CONFIG_DIR.glob("language/*/words.yaml"))
                require(language, known, "language", ("skills", name, section, language))
    for language, template in skill.wording.items():
        at = ("skills", name, "wording", language)
        for blank, form in blanks_in(template, at):
            require(blank + (form and f":{form}"), skill.slots, "slot", at)
    for language, template in skill.answer.items():
        at = ("skills", name, "answer", language)
        for blank, form in blanks_in(template, at):
            if not (re.fullmatch(r"\w+(\.\w+)*", blank) and re.fullmatch(NUMBER_FORMAT, form)):
                raise EntryError(at, "A blank is written like {value}, {pose.position.x} or {value:.1f}")
    units = [slot.unit for slot in skill.slots.values()] + [skill.reading.unit]
    choices = [choice for slot in skill.slots.values() for choice in slot.choices]
    for word in skill.words:
        known = [name, *choices, *skill.reading.states, *filter(None, units)]
        require(word, known, "skill, choice, state or unit", ("skills", name, "words", word))


def _check_way(name: str, skill: Skill, is_shipped_question: bool) -> None:
    at = ("skills", name)
    if skill.python and (skill.binding or skill.steps):
        raise EntryError((*at, "python"), "A skill has only one of `binding`, `steps` and `python`")
    is_built_in = is_shipped_question or name in BUILT_IN or set(skill.traits) & set(BUILT_IN_TRAITS)
    if not (skill.binding or skill.steps or skill.python or is_built_in):
        raise EntryError(at, "A skill needs a `binding`, `steps` made of other skills, or a `python` function")
    if name in BUILT_IN and (skill.python or skill.alongside or skill.read_only):
        raise EntryError(at, f"`{name}` is built in, and only its phrasings can be changed")
    if skill.reading.model_dump(exclude_defaults=True) and not (skill.read_only and (skill.binding or skill.python)):
        raise EntryError((*at, "reading"), "A reading needs `read_only: true`, and a `binding` or `python`")
    if not (binding := skill.binding):
        return
    for section in ("fields", "values", "scale"):
        for slot in getattr(binding, section):
            require(slot, skill.slots, "slot", (*at, "binding", section, slot))
    if skill.read_only and binding.kind == "topic" and (binding.fields or binding.values or binding.constants):
        hint = "A question only listens to its topic. Name the field that it reads under `reading: {field: …}`"
        raise EntryError((*at, "binding"), hint)
    for slot, factor in binding.scale.items():
        if not factor or skill.slots[slot].type != "number":
            raise EntryError((*at, "binding", "scale", slot), "Only a number is scaled, and not by zero")
    for slot, values in binding.values.items():
        keys = (*at, "binding", "values", slot)
        if skill.slots[slot].type == "number":
            raise EntryError(keys, "A number has no `values`. Use `scale`")
        for choice in values if skill.slots[slot].choices else ():
            require(choice, skill.slots[slot].choices, "choice", (*keys, choice))
        if missing := [choice for choice in skill.slots[slot].choices if choice not in values]:
            raise EntryError(keys, f"No value is given for {', '.join(missing)}")


def _check_steps(skills: Skills, name: str, within: tuple[str, ...], sizes: dict[str, int]) -> int:
    """Returns how many steps it stands for. `sizes` holds that for the skills that have been checked."""
    skill, size = skills[name], 0
    if skill.binding or name in sizes:
        return sizes.get(name, 1)
    if name in within or len(within) > MAX_NESTED_SKILLS:
        raise EntryError(("skills", name, "steps"), f"Steps lead back here, or over {MAX_NESTED_SKILLS} deep")
    for used in skill.uses:
        _check_steps(skills, used, (*within, name), sizes)
    for part, at in parts_with_keys(skill.steps, ("skills", name, "steps")):
        if part.do or part.otherwise or part.skill in GROUPS:
            require(part.skill, GROUPS[:-1], "group", (*at, "skill"))
            if not part.do:
                raise EntryError(at, "A group needs its steps under `do`")
            continue
        require(part.skill, [other for other in skills if other not in BUILT_IN], "skill", (*at, "skill"))
        declared = skills[part.skill].slots
        for slot in (*part.slots, *part.constants):
            require(slot, declared, "slot", (*at, "slots"))
        for slot, source in part.sources(skill).items():
            given, taken = skill.slots[source], declared[slot]
            is_same_unit = given.unit == taken.unit or not (given.unit and taken.unit)
            if (given.type == "number") != (taken.type == "number") or not is_same_unit:
                kinds = [one.unit or one.type for one in (given, taken)]
                raise EntryError((*at, "slots", slot), f"'{source}' gives {kinds[0]}, and '{slot}' takes {kinds[1]}")
        size += _check_steps(skills, part.skill, (*within, name), sizes)
    if size > MAX_PARTS:
        raise EntryError(("skills", name, "steps"), f"They come to {size} steps, and the limit is {MAX_PARTS}")
    sizes[name] = max(size, 1)
    return sizes[name]


def parts_with_keys(parts: tuple[SkillPart, ...], at: Keys) -> Iterator[tuple[SkillPart, Keys]]:
    """Groups and skills, at every depth."""
    for index, part in enumerate(parts):
        yield part, (*at, index)
        yield from parts_with_keys(part.do, (*at, index, "do"))
        yield from parts_with_keys(part.otherwise, (*at, index, "else"))
