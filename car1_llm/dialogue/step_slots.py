"""The slots of one step, from the values that were said: places, angles, speeds and what it is put beside."""

from collections.abc import Sequence
from typing import Any

from car1_common.objects import ANY
from car1_common.skills import Skill, Skills, Trait
from car1_llm.dialogue.checks import Mention, direction
from car1_llm.dialogue.context import Context
from car1_llm.dialogue.errands import Errands
from car1_llm.dialogue.grounding import Grounding
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.executive.speed import obeys_speed_limit
from car1_llm.language.clauses import Clause
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import things_of
from car1_llm.language.own_words import by_slot
from car1_llm.language.values import PLACE_SETS, Spot, Thing
from car1_llm.plans import FOR_EACH, WITH_LIMITS, leaves
from car1_llm.turns import Intent

SLOW_MPS = 0.15
DIAGONAL_DEG = 45.0


class StepSlots:
    def __init__(
        self, situation: Situation, context: Context, grounding: Grounding, skills: Skills, errands: Errands
    ) -> None:
        self._situation, self._context, self._grounding = situation, context, grounding
        self._skills, self._errands, self._known = skills, errands, grounding.known

    def of_thing(self, thing: Thing, kind: str, color: str, source: str) -> dict[str, Any]:
        """Under these names."""
        place = self._grounding.place((thing.source,), "from") if thing.source else ""
        return {name: value for name, value in ((kind, thing.kind), (color, thing.color), (source, place)) if value}

    def of_step(self, clause: Clause, values: dict[str, Any], skill: Skill, thing: Thing | None) -> dict[str, Any]:
        """Whatever has no slot is left in, for the validator to refuse."""
        slots = by_slot(values)
        says_pace = Trait.SETS_SPEED not in skill.traits and not clause.flags.isdisjoint((Flag.SLOW, Flag.FAST))
        for name, slot in skill.slots.items():
            value = slots.get(name)
            if slot.type in ("place", "color") and isinstance(value, str):  # a bare colour, or a phrasing's constant
                self._known.append(Mention(slot.type, value))
            if slot.type == "place" and value:
                slots |= self._place(clause, name, slots.pop(name), thing)
            elif name == "beside" and isinstance(value, tuple):
                slots |= self.of_thing(self._grounding.neighbour(value[0]), name, "beside_color", "from")
                slots.pop("from", None)
            elif slot.type == "number" and isinstance(value, str):  # a phrasing's constant
                slots[name] = float(value)
                self._known.append(Mention("number", slots[name]))
            elif slot.type == "choice" and value:
                self._known.append(direction(value))
            elif slot.unit == "m/s" and value is None and slot.max and says_pace:
                slots[name] = min(SLOW_MPS, slot.max) if Flag.SLOW in clause.flags else slot.max
                self._known.append(Mention("number", slots[name]))
            if slot.unit == "deg" and (Trait.TURNS in skill.traits or "direction" in slots.keys() - skill.slots.keys()):
                slots[name] = self._angle(clause, name, slots.get(name), slots.pop("direction", ""), slot.default)
            if slot.unit == "deg" and name in slots:
                self._known.append(direction("left" if slots[name] > 0 else "right"))
        if veer := slots.pop("veer", ""):
            side = "left" if (veer == "left") == (slots["direction"] == "forward") else "right"
            self._errands.add(
                self._skills.named(Trait.TURNS), {"angle_deg": DIAGONAL_DEG * (1 if side == "left" else -1)}
            )
            self._known += [Mention("deg", DIAGONAL_DEG), direction(side)]
        if all(slot.unit != "m/s" for slot in skill.slots.values()) and not skill.read_only:
            limits = self.speed_limit(clause, slots, [clause.skill])
            slots |= {WITH_LIMITS: limits} if limits else {}
        return slots

    def speed_limit(self, clause: Clause, values: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
        """For skills with no speed of their own. It takes `speed_mps` out of the values."""
        situation = self._situation
        if "speed_mps" in values:
            return {"speed_mps": values.pop("speed_mps")}
        if Flag.SLOW not in clause.flags:
            return {}
        moving = [name for name in names if situation.skills.moves_base(name)]
        if not moving or not all(obeys_speed_limit(name, situation.skills) for name in moving):
            situation.notes.append(situation.say("usual_speed"))
            return {}
        self._known.append(Mention("number", SLOW_MPS))
        return {"speed_mps": SLOW_MPS}

    def _place(self, clause: Clause, slot: str, said: Any, thing: Thing | None) -> dict[str, Any]:
        skills, errands = self._skills, self._errands
        is_in_hand = errands.held or not any(thing.kind for thing in things_of(clause))
        if (
            skills.has(clause.skill, Trait.PUTS_DOWN)
            and said in ((Spot(word="here"),), (Spot(word="outset"),))
            and is_in_hand
        ):
            return {}
        is_each = any(scope.group.name == FOR_EACH for scope in clause.within) and isinstance(said, tuple)
        if is_each and (said[0].key == ANY or said[0].word in PLACE_SETS):
            return {slot: ANY}
        if skills.has(clause.skill, Trait.GOES_TO):
            tests = [scope.group.values for scope in clause.within if "x" in scope.group.values]
            if said == (Spot(word="there"),) and tests:
                return {"x": tests[-1]["x"], "y": tests[-1]["y"]}
            if earlier := self._earlier_spot(said):
                self._known += [Mention("number", value) for value in earlier.point or ()]
                self._known += [Mention("place", earlier.key)] * bool(earlier.key)
                return dict(zip("xy", earlier.point, strict=True)) if earlier.point else {slot: earlier.key}
            said = (Spot(word="back"),) if said == (Spot(word="origin"),) else said  # 回到原处
        if Flag.EITHER in clause.flags and isinstance(said, tuple):
            said = (self._grounding.either_place(said, slot, errands.here),)
        return {slot: self._grounding.place(said, slot, thing or errands.held, errands.here)}

    def _earlier_spot(self, said: Any) -> Spot | None:
        """Where the robot itself once stood, if that is what a trip's goal means."""
        word = said[0].word if isinstance(said, tuple) and len(said) == 1 else ""
        if word in ("outset", "origin") and self._errands.steps and self._errands.outset:
            return self._errands.outset
        return self._context.came_from if word in ("back", "origin") else None

    def _angle(self, clause: Clause, slot: str, angle_deg: float | None, side: str, default: Any) -> float:
        situation = self._situation
        needs_side = angle_deg is None or (angle_deg > 0 and angle_deg % 180 != 0)
        *_, last = leaves([step for _, step in self._errands.steps] or self._context.plan or [Intent("")])
        if not side and needs_side and angle_deg and clause.link == "then" and last.name == clause.skill:
            side = "left" if float(last.slots[slot]) > 0 else "right"  # "and 30 degrees more"
        if not side and needs_side:
            raise Objection(situation.say("ask_turn_side"), "direction")
        if angle_deg is None and (Flag.VAGUE in clause.flags or default is None):
            raise Objection(situation.say("ask_angle_deg"), slot)
        angle_deg = float(default) if angle_deg is None else angle_deg
        if side and angle_deg < 0:
            situation.doubts.append("")
        return -angle_deg if side == "right" else angle_deg
