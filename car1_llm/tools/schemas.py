"""Skills as JSON Schema, for models' tools and for MCP."""

from itertools import islice
from typing import Any

from car1_common.catalog import Catalog
from car1_common.skills import Slot

MAX_EXAMPLES = 16  # so that a schema does not grow with the number of places


def skill_schema(name: str, catalog: Catalog) -> dict[str, Any]:
    """The schema of a skill's slots. It has no top-level oneOf, which OpenAI and Anthropic reject in a tool."""
    skill = catalog.skills[name]
    alternatives = {slot for group in skill.one_of for slot in group}
    schema = {
        "type": "object",
        "properties": {key: _slot_schema(slot, catalog) for key, slot in skill.slots.items()},
        "required": [
            key
            for key, slot in skill.slots.items()
            if slot.required and slot.default is None and key not in alternatives
        ],
        "additionalProperties": False,
    }
    if skill.one_of:
        schema["description"] = "Only one of: " + " | ".join(", ".join(group) for group in skill.one_of)
    return schema


def tool_schema(name: str, catalog: Catalog) -> dict[str, Any]:
    """For a program's call, which may also give the slots of one of the skill's variants."""
    schema = skill_schema(name, catalog)
    for variant in catalog.skills[name].variants:
        other = skill_schema(variant, catalog)
        # A client that filled in the defaults of both would mix the two.
        added = {key: slot for key, slot in other["properties"].items() if key not in schema["properties"]}
        schema["properties"] = {
            key: {part: value for part, value in slot.items() if part != "default"}
            for key, slot in (schema["properties"] | added).items()
        }
        schema["required"] = [key for key in schema["required"] if key in other["required"]]
        either = f"Or give only {', '.join(other['properties'])}: {catalog.skills[variant].description}"
        schema["description"] = ". ".join(filter(None, [schema.get("description"), either]))
    return schema


def _slot_schema(slot: Slot, catalog: Catalog) -> dict[str, Any]:
    if slot.type == "number":
        limits = {"minimum": slot.min, "maximum": slot.max if slot.over_max == "refuse" else None}
        details = {**limits, "description": slot.unit, "default": slot.default}
        return {"type": "number"} | {key: value for key, value in details.items() if value is not None}
    if slot.type == "choice":
        return {"type": "string", "enum": list(slot.choices)}
    if slot.type == "text":
        return {"type": "string"}
    # No enum: places are taught at run time, and an unknown name should be refused, not swapped for a known one.
    known = {"place": catalog.places.keys(), "object": catalog.objects.keys(), "color": catalog.colors.keys()}[
        slot.type
    ]
    return {"type": "string", "description": f"{slot.type}, such as {', '.join(islice(known, MAX_EXAMPLES))}"}
