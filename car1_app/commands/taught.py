"""car1 taught: the places, routines, people, schedules and rules that the robot has been taught."""

from argparse import ArgumentParser, Namespace

from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.language.spellings import spelling
from car1_llm.voiceprints.store import VoiceStore


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--forget",
        metavar="NAME",
        help="forget a place, a routine, a schedule by its number, a rule by its place, or a person and their voice",
    )


def run(arguments: Namespace, settings: GraphSettings) -> int:
    catalog = load_catalog(settings)
    knowledge = Knowledge(catalog, catalog.taught_file)
    if knowledge.store.problem:
        raise Car1Error(knowledge.store.problem)
    taught, voices = knowledge.store.taught, VoiceStore(settings.data_dir)
    enrolled = voices.read()
    people = dict.fromkeys([*taught.people, *taught.usual_rooms, *enrolled])
    if arguments.forget is not None:
        speakers = [name for name in enrolled if spelling(name) == spelling(arguments.forget)]
        if speakers:
            with voices.editing() as voiceprints:
                for name in speakers:
                    voiceprints.pop(name, None)
        if not knowledge.forget(arguments.forget) and not speakers:
            names = (
                ", ".join([*taught.places, *taught.routines, *people, *taught.schedules, *taught.keep_out]) or "nothing"
            )
            raise Car1Error(f"'{arguments.forget}' was not taught. Taught: {names}.")
        return 0
    for name, pose in taught.places.items():
        print_json({"kind": "place", "name": name, "pose": list(pose)})
    for name, intents in taught.routines.items():
        print_json({"kind": "routine", "name": name, "intents": intents})
    for name in people:
        room = {"room": taught.usual_rooms[name]} if name in taught.usual_rooms else {}
        print_json(
            {"kind": "person", "name": name, "voice": name in enrolled, "owns": taught.people.get(name, {})} | room
        )
    for name, schedule in taught.schedules.items():
        print_json({"kind": "schedule", "name": name, **schedule.model_dump(mode="json", exclude_none=True)})
    for name, hours in taught.keep_out.items():
        print_json({"kind": "keep_out", "name": name, "hours": list(hours)})
    return 0
