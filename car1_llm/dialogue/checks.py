"""The two checks on every plan: it uses all that the sentence names, and names nothing that comes from nowhere."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from car1_common.objects import ANY, matching
from car1_common.skills import Slot, SlotValue, Trait
from car1_llm.dialogue.group_slots import GROUP_SLOTS
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.home_map import USER
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.lattice import Lattice
from car1_llm.language.patterns import Group
from car1_llm.language.values import Spot, Thing, read_value
from car1_llm.plans import IF, leaves, nodes
from car1_llm.turns import Intent

NUMBER_TOLERANCE = 0.005
UNITS = {"distance": "m", "angle": "deg", "duration": "s", "speed": "m/s"}


class Mention(NamedTuple):
    kind: str  # place, object, color, direction, or a unit; "number" has none
    value: SlotValue

    def matches(self, other: "Mention") -> bool:
        if isinstance(self.value, str) or isinstance(other.value, str):
            return self == other
        same_unit = self.kind == other.kind or "number" in (self.kind, other.kind)
        sign = (
            -1 if "deg" in (self.kind, other.kind) and self.value * other.value < 0 else 1
        )  # a side is its own mention
        return same_unit and math.isclose(self.value, sign * other.value, abs_tol=NUMBER_TOLERANCE)


@dataclass
class Evidence:
    said: list[Mention] = field(default_factory=list)  # the plan must use these
    known: list[Mention] = field(default_factory=list)  # and may use these


def direction(choice: str) -> Mention:
    return Mention("direction", "forward" if choice == "front" else choice)


def _of_slots(values: Mapping[str, SlotValue], slots: Mapping[str, Slot]) -> Iterator[Mention]:
    for name, value in values.items():
        slot = slots.get(name)
        if not slot or value == ANY:
            continue
        if slot.type == "choice":
            yield direction(str(value))
        elif slot.unit == "deg":
            yield Mention("deg", abs(float(value)))
            yield direction("left" if float(value) > 0 else "right")
        elif slot.type != "text":
            yield Mention(slot.unit if slot.unit and slot.unit in UNITS.values() else slot.type, value)


def mentions_in(intent: Intent, situation: Situation) -> list[Mention]:
    """Of a skill, or of a group and all that it holds. A group's own words, such as a test's name, are none."""
    mentions: list[Mention] = []
    for node in nodes([intent]):
        if not node.do and node.name in situation.skills:
            mentions += _of_slots(node.slots, situation.skills[node.name].slots)
        else:
            declared = {name: slot for name, slot in GROUP_SLOTS.get(node.name, {}).items() if slot.type != "choice"}
            mentions += _of_slots(node.slots, declared)
    return mentions


def evidence_in_clauses(clauses: Iterable[Clause]) -> Evidence:
    """What is left of a sentence once its negations and corrections have been applied."""
    evidence = Evidence()
    for clause in clauses:
        tests = (scope.group for scope in clause.within if scope.group.name == IF and not scope.group.settled)
        for name, value in [*clause.values.items(), *(item for test in tests for item in test.values.items())]:
            if isinstance(value, tuple):
                may_go_unused = name in ("via", "except") or Flag.EITHER in clause.flags
                (evidence.known if may_go_unused else evidence.said).extend(m for part in value for m in _named(part))
            elif isinstance(value, float) and name not in ("times", "lasting"):
                evidence.said.append(Mention("number", abs(value) if name == "angle_deg" else value))
    return evidence


def _named(part: Thing | Spot) -> list[Mention]:
    if isinstance(part, Spot):
        return [Mention("place", part.key)] if part.key not in ("", USER, ANY) else []
    names = [
        Mention(kind, value) for kind, value in (("object", part.kind), ("color", part.color)) if value not in ("", ANY)
    ]
    return names + (_named(part.source) if part.source else [])


def evidence_in_text(lattice: Lattice, situation: Situation) -> Evidence:
    """What a sentence names, word by word, for a plan that a model made."""
    evidence = Evidence()
    for _, _, captures in lattice.find("mention"):
        for name, value in captures:
            if isinstance(value, Group):
                amount = read_value(value, situation.catalog.parameters.step_m)
                # A bare one is as often an article, or the one in "the blue one".
                is_article = name == "number" and amount == 1
                (evidence.known if is_article else evidence.said).append(Mention(UNITS.get(name, name), amount))
            elif name == "direction":  # the words for forward and back have many other uses
                (evidence.said if value in ("left", "right") else evidence.known).append(Mention(name, value))
            elif name in ("place_name", "object_name", "color_name"):
                evidence.said.append(Mention(name.removesuffix("_name"), value))
    return evidence


def differences(
    intents: Sequence[Intent], evidence: Evidence, situation: Situation
) -> tuple[list[Mention], list[Mention]]:
    """What was said and is not in the plan; and what is in the plan and was not said."""
    planned = [mention for intent in intents for mention in mentions_in(intent, situation)]
    used = planned + _implied(intents, planned, evidence, situation)
    grounds = evidence.said + evidence.known + _standing(intents, evidence, situation)
    return (
        [mention for mention in evidence.said if not any(map(mention.matches, used))],
        [mention for mention in planned if not any(map(mention.matches, grounds))],
    )


def check_plan(intents: Sequence[Intent], evidence: Evidence, situation: Situation) -> None:
    for key, mentions in zip(("dropped", "invented"), differences(intents, evidence, situation), strict=True):
        if mentions:
            raise Objection(situation.say(key, name=spoken(mentions[0], situation)))


def _implied(
    intents: Sequence[Intent], planned: list[Mention], evidence: Evidence, situation: Situation
) -> list[Mention]:
    """What a plan uses without naming it: the room that its furniture is in, and the thing that it puts down."""
    places = situation.places
    implied = [Mention("place", places[str(key)].room or "") for kind, key in planned if kind == "place"]
    if puts_down := [leaf for leaf in leaves(intents) if situation.skills.has(leaf.name, Trait.PUTS_DOWN)]:
        if situation.world and (held := situation.world.holding):
            implied += [Mention("object", held.kind), Mention("color", held.color)]
        elif situation.objects is None and not any(leaf.slots for leaf in puts_down):
            implied += [mention for mention in evidence.said if mention.kind in ("object", "color")]
    return implied


def _standing(intents: Sequence[Intent], evidence: Evidence, situation: Situation) -> list[Mention]:
    """What needs no saying: the speaker, declared defaults, and what the world shows of an object that was named."""
    standing = [Mention("place", USER)]
    for intent in leaves(intents):
        slots = situation.catalog.skills[intent.name].slots
        standing += _of_slots({name: slot.default for name, slot in slots.items() if slot.default is not None}, slots)
        if abs(float(intent.slots.get("angle_deg", 1))) % 180 == 0:  # either way round ends the same
            standing += [Mention("direction", "left"), Mention("direction", "right")]
    if not any(mention.kind == "direction" for mention in evidence.said + evidence.known):
        standing.append(Mention("direction", "forward"))
    held = situation.world.holding if situation.world else None
    standing += [Mention("object", held.kind), Mention("color", held.color)] if held else []
    for kind in {value for name, value in evidence.said + evidence.known if name == "object"}:
        alike = matching(situation.objects or (), kind)
        if len(alike) == 1:
            standing.append(Mention("color", alike[0].color))
    return standing


def spoken(mention: Mention, situation: Situation) -> str:
    kind = "choice" if mention.kind == "direction" else mention.kind
    slot = {"type": "number", "unit": kind} if kind in UNITS.values() else {"type": kind}
    return situation.wording.value(Slot.model_validate(slot), mention.value, situation.language)
