"""What the robot has been taught and what can be said to it, as the page lists them."""

from typing import Any, NamedTuple

from car1_app.display_words import DisplayWords
from car1_common.catalog import Catalog
from car1_common.skills import Trait
from car1_llm.dialogue import Context, Dialogue
from car1_llm.dialogue.knowledge import Knowledge

SHOWN_FIRST = (Trait.GOES_TO, Trait.DELIVERS, Trait.REPORTS, Trait.WALKS, Trait.TURNS)


class Row(NamedTuple):
    name: str  # its key in the file
    title: str
    detail: str = ""
    can_delete: bool = True


def taught_rows(dialogue: Dialogue, language: str) -> dict[str, list[dict[str, Any]]]:
    """By section of the taught file. The map's own places follow the taught ones, and cannot be deleted."""
    taught, wording, agenda = dialogue.taught, dialogue.wording, dialogue.agenda(language)
    keys = dict.fromkeys([*taught.places, *wording.home.place_keys(rooms_only=False)])

    def described(steps: object) -> str:
        turn = dialogue.accept(steps, Context(language), None).turn
        return wording.plan(turn.intents or turn.offer, language) or turn.reply

    times = len(taught.schedules)  # they come first, and a rule's place may be named like a number
    sections = {
        "places": [Row(key, wording.place(key, language), can_delete=key in taught.places) for key in keys],
        "routines": [Row(name, name, described(steps)) for name, steps in taught.routines.items()],
        "schedules": [Row(item.name, item.words) for item in agenda[:times]],
        "keep_out": [Row(item.name, item.words) for item in agenda[times:]],
    }
    return {section: [row._asdict() for row in rows] for section, rows in sections.items()}


def delete(catalog: Catalog, section: str, name: str) -> None:
    """The chat node takes it up from the file, as after `car1 taught --forget`."""
    Knowledge(catalog, catalog.taught_file).store.change(lambda taught: getattr(taught, section).pop(name, None))


def examples_to_press(catalog: Catalog, words: DisplayWords, language: str) -> list[str]:
    """The most telling come first. A press runs one at once, so none raises an alarm or stores a rule."""
    skills, by_skill = catalog.skills, words.examples(language)
    harmless = [name for name in by_skill if not skills.has(name, Trait.CALLS_FOR_HELP, Trait.KEEPS_OUT)]
    first = [by_skill[name][0] for trait in SHOWN_FIRST if (name := skills.named(trait)) in by_skill]
    return list(dict.fromkeys([*first, *(text for name in harmless for text in by_skill[name])]))
