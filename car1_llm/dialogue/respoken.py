"""A plan as if it had been said, so that an answer or a correction can change it."""

from collections.abc import Iterator
from typing import Any

from car1_common.skills import Skills
from car1_llm.language.clauses import Clause, Scope, SpokenGroup
from car1_llm.language.flags import Flag
from car1_llm.language.values import Spot, Thing
from car1_llm.plans import Plan
from car1_llm.turns import Intent


def as_clauses(plan: Plan, skills: Skills, within: tuple[Scope, ...] = ()) -> Iterator[Clause]:
    """One for each skill in the plan."""
    for intent in plan:
        if not intent.do:
            yield Clause(
                intent.name,
                values=_values(intent, skills),
                flags=frozenset((Flag.SETTLED,)),
                link="then",
                within=within,
            )
            continue
        group = SpokenGroup(intent.name, intent.slots, settled=True)
        yield from as_clauses(intent.do, skills, (*within, Scope(group)))
        yield from as_clauses(intent.otherwise, skills, (*within, Scope(group, is_else=True)))


def _values(intent: Intent, skills: Skills) -> dict[str, Any]:
    slots = skills[intent.name].slots if intent.name in skills else {}
    values: dict[str, Any] = {
        name: (Spot(str(value)),) if name in slots and slots[name].type == "place" else value
        for name, value in intent.slots.items()
    }
    if "object" in values:
        values["object"] = (Thing(values["object"], values.pop("color", ""), values.pop("from", (None,))[0]),)
    if "beside" in values:
        values["beside"] = (Thing(values["beside"], values.pop("beside_color", "")),)
    if isinstance(angle_deg := values.get("angle_deg"), float):
        values |= {"angle_deg": abs(angle_deg), "direction": "left" if angle_deg >= 0 else "right"}
    return values
