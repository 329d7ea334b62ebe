"""The slots of a skill in Python, from its function's signature. The file is read, and never run."""

import ast
from pathlib import Path

from car1_common.errors import EntryError
from car1_common.skills import PERCENT, Skill, Slot

MAX_FILE_MB = 4
UNIT_SUFFIXES = {"m": "m", "deg": "deg", "s": "s", "mps": "m/s", "percent": PERCENT}
SLOT_TYPES = {"float": "number", "int": "number", "str": "text", "Place": "place", "Object": "object", "Color": "color"}


def with_signature(name: str, skill: Skill) -> Skill:
    """With a slot for each parameter that its entry does not declare. Raises EntryError."""
    try:
        function = _function(skill.python or "")
        slots = _slots(function, skill)
    except ValueError as error:
        raise EntryError(("skills", name, "python"), str(error)) from None
    description = skill.description or (ast.get_docstring(function) or "").partition("\n")[0]
    return skill.model_copy(update={"slots": slots, "description": description})


def _function(reference: str) -> ast.FunctionDef:
    file, _, name = reference.rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        raise ValueError("Write the file and the function, such as my_skills.py:patrol")
    try:
        if Path(file).stat().st_size > MAX_FILE_MB * 2**20:
            raise ValueError(f"{file} is larger than the limit of {MAX_FILE_MB} MB")
        module = ast.parse(Path(file).read_bytes())
    except OSError as error:
        raise ValueError(f"{file}: {error.strerror}") from None
    except SyntaxError as error:
        raise ValueError(f"{file}:{error.lineno}: {error.msg}") from None
    except (MemoryError, RecursionError):  # how the parser refuses deep nesting
        raise ValueError(f"{file} is nested too deep") from None
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    if name not in functions:
        raise ValueError(f"{file} has no plain `def {name}`. It has: {', '.join(functions) or 'none'}")
    return functions[name]


def _slots(function: ast.FunctionDef, skill: Skill) -> dict[str, Slot]:
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    if not positional or positional[0].arg in skill.slots:
        raise ValueError(f"Its first parameter must be the robot, as in `def {function.name}(robot)`")
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
    parameters = list(zip([*positional, *arguments.kwonlyargs], defaults, strict=True))[1:]
    if not arguments.kwarg and (lacking := skill.slots.keys() - {parameter.arg for parameter, _ in parameters}):
        raise ValueError(f"{function.name} has no parameter for the slot {', '.join(sorted(lacking))}")
    slots = dict(skill.slots)
    for parameter, default in parameters:
        declared = skill.slots.get(parameter.arg) or _slot_of(parameter)
        value = default.value if isinstance(default, ast.Constant) else None
        if isinstance(value, bool):
            value = "on" if value else "off"
        if declared.default is None and value is not None:
            declared = declared.model_copy(update={"default": str(value) if declared.choices else value})
        is_needed = default is None and declared.default is None
        slots[parameter.arg] = declared.model_copy(update={"required": declared.required or is_needed})
    return slots


def _slot_of(parameter: ast.arg) -> Slot:
    hint = parameter.annotation
    if isinstance(hint, ast.BinOp):  # float | None
        hint = hint.left
    if isinstance(hint, ast.Subscript) and ast.unparse(hint.value).endswith("Optional"):
        hint = hint.slice
    named = ast.unparse(hint).partition("[")[0].rpartition(".")[2] if hint else ""
    if named == "Literal" and isinstance(hint, ast.Subscript):
        choices = [node.value for node in ast.walk(hint.slice) if isinstance(node, ast.Constant)]
        return Slot.model_validate({"type": "choice", "choices": choices})
    if named == "bool":
        return Slot(type="choice", choices=("on", "off"))
    if named not in SLOT_TYPES:
        kinds = ", ".join([*SLOT_TYPES, "bool", "Literal[…]"])
        raise ValueError(f"Declare '{parameter.arg}' under `slots`, or give it one of the types {kinds}")
    unit = UNIT_SUFFIXES.get(parameter.arg.rpartition("_")[2]) if SLOT_TYPES[named] == "number" else None
    return Slot.model_validate({"type": SLOT_TYPES[named], "unit": unit})
