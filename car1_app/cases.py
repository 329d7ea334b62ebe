"""A user's file of sentences and recordings, each with the plan that it should give."""

from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field, ValidationError, model_validator

from car1_common.errors import Car1Error
from car1_common.skills import Skills, Slot, SlotValue
from car1_common.yaml_files import Section
from car1_llm.dialogue.group_slots import GROUP_SLOTS
from car1_llm.dialogue.validator import key_named
from car1_llm.language.lexicon import Lexicon
from car1_llm.language.spellings import spelling
from car1_llm.turns import Intent

MAX_FILE_MB = 20
EXAMPLE = '{"text": "go to the sofa", "intents": [{"intent": "navigate_to", "slots": {"location": "sofa"}}]}'


class Expected(Section):
    intent: str
    slots: dict[str, SlotValue | list[SlotValue] | None] = Field(default_factory=dict)  # a list: any of its values
    do: tuple["Expected", ...] = ()

    def as_intent(self) -> Intent:
        return Intent(self.intent, self.slots, tuple(step.as_intent() for step in self.do))


class Case(Section):
    model_config = ConfigDict(extra="ignore")

    text: str | None = None
    audio: Path | None = None  # a recording of it, relative to the file
    intents: tuple[Expected, ...] = ()  # none: the sentence must move nothing
    free: tuple[str, ...] = ()  # slots that may have any value
    group: str = ""

    @model_validator(mode="after")
    def _says_something(self) -> "Case":
        if self.text is None and not self.audio:
            raise ValueError("give a text, or an audio file")
        return self


def read_cases(path: Path, skills: Skills, lexicon: Lexicon | None = None) -> list[Case]:
    """With a lexicon, a label may call a place or an object by any of its names."""
    try:
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise Car1Error(f"{path}: larger than the limit of {MAX_FILE_MB} MB.")
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise Car1Error(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise Car1Error(f"{path}: not UTF-8 text. Save the file as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            cases += [_case(line, path.parent, skills, lexicon)] if line.strip() else []
        except Car1Error as error:
            raise Car1Error(f"{path}:{number}: {error}") from None
    if not cases:
        raise Car1Error(f"{path}: no sentences. Write one a line, as {EXAMPLE}")
    return cases


def _case(line: str, folder: Path, skills: Skills, lexicon: Lexicon | None) -> Case:
    try:
        case = Case.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        key = "".join(f"{part}: " for part in fault["loc"][:4])
        raise Car1Error(f"{key}{fault['msg']}. Write each line as {EXAMPLE}") from None
    audio = case.audio and folder / case.audio.expanduser()
    if audio and not audio.is_file():
        raise Car1Error(f"there is no file {audio}.")
    intents = tuple(_as_meant(step, skills, lexicon) for step in case.intents)
    return case.model_copy(update={"audio": audio, "intents": intents})


def _as_meant(step: Expected, skills: Skills, lexicon: Lexicon | None) -> Expected:
    if step.intent not in (GROUP_SLOTS if step.do else skills):
        raise Car1Error(f"unknown skill '{step.intent}'. Skills: {', '.join(skills)}.")
    declared = GROUP_SLOTS[step.intent] if step.do else skills[step.intent].slots
    if unknown := step.slots.keys() - declared.keys():
        raise Car1Error(f"{step.intent} has no slot '{min(unknown)}'. Slots: {', '.join(declared) or 'none'}.")
    slots = {name: _value(name, declared[name], value, lexicon) for name, value in step.slots.items()}
    return step.model_copy(update={"slots": slots, "do": tuple(_as_meant(one, skills, lexicon) for one in step.do)})


def _value(name: str, slot: Slot, value: Any, lexicon: Lexicon | None) -> Any:
    if isinstance(value, list):
        return [_value(name, slot, one, lexicon) for one in value]
    if value is None or slot.type == "text":
        return value
    if slot.type == "number":
        try:
            return float(value)
        except ValueError:
            raise Car1Error(f"{name} is {value!r}, and must be a number.") from None
    text = value if isinstance(value, str) else f"{value:g}"
    if slot.type == "choice":
        return next((choice for choice in slot.choices if spelling(choice) == spelling(text)), value)
    return (lexicon and key_named(slot.type, text, lexicon)) or value
