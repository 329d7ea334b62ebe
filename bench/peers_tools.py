"""What bench.peers tells a peer of the robot, made as easy for a small model as it can be.

Given every slot, such a model fills in alternatives together, such as a place and coordinates, and the call is refused.
Given every skill, ROSA's prompt would not fit its context. So a peer gets only what the requests need.
"""

from typing import Any

from car1_common.catalog import Catalog
from car1_llm.tools import skill_schema

ABOUT = (
    "You are a home robot with legs and an arm. Carry out the user's request with your tools. "
    'Do not move unless the user asks you to. The place "user" is where the user is.'
)
SLOTS = {
    "navigate_to": ["location"],
    "walk": ["direction", "distance_m"],
    "turn": ["angle_deg"],
    "grasp_object": ["object"],
    "place_object": ["location"],
    "transport": ["object", "to"],
    "stop": [],
    "get_battery_status": [],
}
DESCRIPTIONS = {  # for the rest, the skills' own
    "navigate_to": "Go to a named place.",
    "turn": "Turn on the spot. A positive angle is to the left; a negative one is to the right, or clockwise.",
    "place_object": "Set the held object down at a place.",
    "transport": "Fetch an object from wherever it is, and bring it to a place or to the user.",
}


def peer_tools(catalog: Catalog) -> list[dict[str, Any]]:
    """Names are enums, so that a server which enforces the schema lets no unknown one through."""
    assert catalog.flat
    names = {"place": list(catalog.places), "object": list(catalog.flat.objects)}
    tools = []
    for name, slots in SLOTS.items():
        skill, usual = catalog.skills[name], skill_schema(name, catalog)["properties"]
        kinds = {slot: skill.slots[slot].type for slot in slots}
        properties = {
            slot: {"type": "string", "enum": names[kind]} if kind in names else usual[slot]
            for slot, kind in kinds.items()
        }
        parameters = {"type": "object", "properties": properties, "required": slots}
        tools.append({"name": name, "description": DESCRIPTIONS.get(name, skill.description), "parameters": parameters})
    return tools


def skill_slots(arguments: dict[str, Any], catalog: Catalog) -> dict[str, Any]:
    """A peer names an object in one word, such as red_box; a skill takes its kind and colour."""
    item = catalog.flat.objects.get(str(arguments.get("object"))) if catalog.flat else None
    return arguments | ({"object": item.kind, "color": item.color} if item else {})
