"""The default flat as the dialogue is told of it."""

from dataclasses import replace

from language.corpus import plan

from car1_common.geometry import Pose
from car1_llm.turns import KnownObject, World

OBJECTS = {
    item.name: item
    for item in (
        KnownObject("red_box", "box", "red", "kitchen", "kitchen", (6.6, -1.8, 0.43)),
        KnownObject("cup", "cup", "white", "kitchen", "kitchen", (6.6, -1.5, 0.44)),
        KnownObject("apple", "apple", "red", "kitchen", "kitchen", (6.6, -2.1, 0.43)),
        KnownObject("green_cube", "cube", "green", "table", "living_room", (1.2, -1.8, 0.37)),
        KnownObject("water", "water", "blue", "table", "living_room", (0.9, -1.8, 0.43)),
        KnownObject("blue_box", "box", "blue", "desk", "study", (3.0, 4.6, 0.43)),
        KnownObject("medicine", "medicine", "orange", "nightstand", "bedroom", (-1.2, 4.7, 0.38)),
        KnownObject("red_ball", "ball", "red", "", "living_room", (3.3, -0.3, 0.04)),
    )
}
FLAT = World(Pose(0, 0), 0.9, tuple(OBJECTS.values()))


def holding(name):
    return replace(FLAT, holding=OBJECTS[name])


def changed(name, **changes):
    return replace(FLAT, objects=tuple({**OBJECTS, name: replace(OBJECTS[name], **changes)}.values()))


def play(dialogue, script, world=FLAT, **heard):
    """Says each sentence of "a | b | c", and gives the last turn."""
    return [dialogue.hear(text, world, **heard) for text in script.split(" | ")][-1]


def plan_of(dialogue, script, world=FLAT, **heard):
    return plan(play(dialogue, script, world, **heard).intents)
