"""What a count covers. Counts, times, shapes and "every room" become the groups that clauses stand in."""

from dataclasses import replace
from typing import Any

from car1_common.skills import HANDLES, Skills, Trait
from car1_llm.language.clauses import Clause, NoCommand, Scope, SpokenGroup
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import AMOUNTS, OPPOSITES, has_amount
from car1_llm.language.values import PLACE_SETS, Spot
from car1_llm.plans import FOR_EACH, REPEAT

FULL_TURN = "360"  # amounts that a phrasing supplies are text, as here
SIDE_M = "1"  # of a shape whose size was not said
_BACK = (Spot(word="back"),)

Unit = list[Clause]  # what one spoken clause became; a count takes it whole


class Counts:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills
        self.unsure = False  # a count has a second fair scope

    def apply(self, clauses: list[Clause]) -> list[Clause]:
        done: list[Unit] = []
        for index, clause in enumerate(clauses):
            slots = self._repeat_slots(clause)
            clause = replace(clause, values={k: v for k, v in clause.values.items() if k not in ("times", "lasting")})
            if clause.act == "again" and not done and slots and _leads(clauses[index + 1 :]):
                return _inside(SpokenGroup(REPEAT, slots), self.apply(clauses[index + 1 :]))
            if Flag.COUNT_LEADS in clause.flags and slots and (rest := clauses[index + 1 :]):
                if any(map(_opens_branch, rest)):
                    raise NoCommand
                self.unsure |= any(one.link == "then" for one in rest)
                steps = self.apply([replace(clause, flags=clause.flags - {Flag.TWICE}), *rest])
                return [one for unit in done for one in unit] + _inside(SpokenGroup(REPEAT, slots), steps)
            if clause.act == "again" and (start := self._sequence_start(done, clause)) < len(done):
                self._again(done, self._without_lead_in(done, start), _in_all(slots, clause))
            elif clause.act == "if" and Flag.IN_EACH in clause.flags and (each := _each_place(done)):
                done.append([replace(clause, within=each)])
            elif clause.act in ("if", "fragment"):
                done.append([clauses[index]])
            else:
                self._add(done, clause, slots)
        return [clause for unit in done for clause in unit]

    def _again(self, done: list[Unit], start: int, slots: dict[str, Any]) -> None:
        first, *others = (clause for unit in done[start:] for clause in unit)
        if self._ends_alike(first) and not (others or first.within):
            done[-1] = self._alone(first, slots)
        else:
            self._repeat(done, start, slots)

    def _repeat_slots(self, clause: Clause) -> dict[str, Any]:
        """Of the `repeat` that a clause asks for; empty if it asks for none."""
        values, flags = clause.values, clause.flags
        said = {"times": values.get("times", 2 if Flag.TWICE in flags else None), "duration_s": values.get("lasting")}
        slots: dict[str, Any] = {name: float(value) for name, value in said.items() if value is not None}
        if Flag.UNTIL_OBSTACLE in flags and not slots and isinstance(values.get("distance_m"), float):
            return {}  # "two metres to the wall": a walk ends at an obstacle anyway
        if Flag.UNTIL_OBSTACLE in flags or Flag.UNTIL_STOP in flags:
            slots["until"] = "obstacle" if Flag.UNTIL_OBSTACLE in flags else "stop"
        elif Flag.CONTINUOUS in flags and not slots and self._can_go_on(clause):
            slots["until"] = "stop"
        if len(slots) > 1:
            raise NoCommand
        return slots

    def _can_go_on(self, clause: Clause) -> bool:
        """Whether 一直 makes it endless. In 一直走到厨房 and 一直走两米 it only means "straight"."""
        if self._skills.has(clause.skill, Trait.RELATIVE):
            return not has_amount(clause)
        is_plain_errand = self._skills.has(clause.skill, Trait.GOES_TO, Trait.FACES, Trait.APPROACHES, *HANDLES)
        return not clause.skill or (self._skills.has(clause.skill, Trait.HAS_AN_END) and not is_plain_errand)

    def _add(self, done: list[Unit], clause: Clause, slots: dict[str, Any]) -> None:
        skills = self._skills
        self.unsure |= Flag.BRIEFLY in clause.flags and skills.moves_base(clause.skill) and not self._ends_alike(clause)
        if clause.act == "shuttle" and "location" in clause.values:  # the way to the first place is no part of a trip
            first, *others = clause.values["location"]
            if len(others) != 1:
                raise NoCommand
            done += [] if first.word == "outset" else [[self._go((first,), clause)]]
            done.append([self._go((spot,), replace(clause, link="then")) for spot in (*others, first)])
        elif self._goes_on_in_each(done, clause):
            within = done[-1][-1].within
            return done[-1].extend(replace(one, within=within + one.within) for one in self._alone(clause, slots))
        elif "duration_s" in slots and self._ends_alike(clause) and skills.has(clause.skill, Trait.GOES_TO):
            return done.append([clause, Clause(skills.named(Trait.WAITS), values=slots, link="then")])
        else:
            done.append(self._unit(clause))
        if slots and slots != {"times": 1}:
            start = len(done) - 1 if clause.act == "shuttle" else self._count_start(done, clause, slots)
            if start < len(done) - 1 or not clause.skill:
                self._repeat(done, start, slots)
            else:
                done[-1] = self._alone(clause, slots)
        return None

    def _unit(self, clause: Clause) -> Unit:
        """A shape or a back-and-forth as its steps, and a set of places as a `for_each`."""
        if clause.act in ("shape", "shuttle"):
            return self._shape(clause) if clause.act == "shape" else self._back_and_forth(clause)
        if self._skills.has(clause.skill, Trait.TURNS) and clause.unit == int(FULL_TURN):
            return self._whole_turns(clause)
        if self._skills.has(clause.skill, Trait.FACES) and Flag.OPPOSITE in clause.flags:
            return [clause, self._like(replace(clause, link="then"), Trait.TURNS, angle_deg="180")]
        spots = clause.values.get("location")
        if isinstance(spots, tuple) and len(spots) == 1 and spots[0].word in PLACE_SETS:
            excepted = spots[0].excepted + clause.values.get("except", ())
            values = {name: value for name, value in clause.values.items() if name != "except"}
            group = SpokenGroup(FOR_EACH, {"each": PLACE_SETS[spots[0].word], "except": excepted})
            return _inside(group, [replace(clause, values=values)])
        return [clause]

    def _alone(self, clause: Clause, slots: dict[str, Any]) -> Unit:
        """One clause under its own count."""
        skills, values = self._skills, clause.values
        if slots in ({}, {"times": 1}):
            return self._unit(clause)
        if slots == {"times": 2} and skills.has(clause.skill, Trait.TURNS) and values.get("angle_deg") == FULL_TURN:
            return [replace(clause, values={**values, "angle_deg": str(2 * int(FULL_TURN))})]
        unit = self._unit(clause)
        if self._ends_alike(clause) and skills.has(clause.skill, Trait.GOES_TO):  # "go to the kitchen three times"
            unit, self.unsure = [clause, self._go(_BACK, replace(clause, link="then"))], True
        elif "times" not in slots and skills.has(clause.skill, Trait.RELATIVE):
            self.unsure |= has_amount(clause)  # "walk two metres until I say stop"
            unit = [clause if has_amount(clause) else self._at_length(clause)]
        elif skills.has(clause.skill, *HANDLES):
            return [replace(clause, skill="", act="unsupported", values={"reason": "one_at_a_time"})]
        return _inside(SpokenGroup(REPEAT, slots), unit)

    def _at_length(self, clause: Clause) -> Clause:
        """With the longest amount, for a motion that something else will end."""
        if self._skills.has(clause.skill, Trait.WALKS):
            amount = {"distance_m": str(self._skills[clause.skill].slots["distance_m"].max or SIDE_M)}
        else:
            amount = {"angle_deg": FULL_TURN}
        return replace(clause, values={**amount, **clause.values}, flags=clause.flags - {Flag.VAGUE})

    def _count_start(self, done: list[Unit], clause: Clause, slots: dict[str, Any]) -> int:
        """The first unit that a count at the end of `clause`, the last unit, covers."""
        skills, last = self._skills, len(done) - 1
        start = self._sequence_start(done[:-1], clause)
        if start == last or ("times" not in slots and skills.has(clause.skill, Trait.WALKS) and not has_amount(clause)):
            return last
        before = done[-2][-1]
        if Flag.COUNT_SET_OFF in clause.flags or (self._ends_alike(clause) and "duration_s" not in slots):
            return self._without_lead_in(done, start)
        is_pair = skills.has(clause.skill, Trait.RELATIVE) and clause.skill == before.skill and clause.link != "then"
        if is_pair and OPPOSITES.get(before.values.get("direction", "")) == clause.values.get("direction"):
            return last - 1  # "turn left and right three times"
        # "Walk a metre and turn left four times" is a square, or a walk and a spin.
        turned_deg = float(clause.values.get("angle_deg", 90)) * slots.get("times", 0)
        closes = skills.has(clause.skill, Trait.TURNS) and (turned_deg == 360 or "until" in slots)
        if closes and skills.has(before.skill, Trait.WALKS) and clause.values.get("angle_deg") != FULL_TURN:
            self.unsure = True
            return last - 1
        return last

    @staticmethod
    def _sequence_start(done: list[Unit], clause: Clause) -> int:
        """Where the steps before `clause` begin. A count reaches back over no "if" and no "otherwise"."""
        if clause.link == "else":
            return len(done)
        starts = (index + (unit[0].act == "if") for index, unit in enumerate(done) if _opens_branch(unit[0]))
        return max(starts, default=0)

    def _without_lead_in(self, done: list[Unit], start: int) -> int:
        """In "go to the study, walk a metre, turn left, four times", the trip may be no part of the count."""
        first, *rest = (unit[0] for unit in done[start:])
        if len(rest) > 1 and self._ends_alike(first) and not any(map(self._ends_alike, rest)):
            self.unsure = True
            return start + 1
        return start

    def _ends_alike(self, clause: Clause) -> bool:
        """Whether doing it twice in a row is no more than doing it once."""
        spots = clause.values.get("location")
        is_tour = isinstance(spots, tuple) and (len(spots) > 1 or spots[0].word in PLACE_SETS)
        return self._skills.has(clause.skill, Trait.GOES_TO, Trait.FACES, Trait.APPROACHES, *HANDLES) and not is_tour

    def _goes_on_in_each(self, done: list[Unit], clause: Clause) -> bool:
        """ "Go to every room and turn round": a step that needs no trip of its own is taken in each."""
        if not _each_place(done[-1:]) or done[-1][-1].act == "if":
            return False
        stays = self._skills.has(clause.skill, Trait.TURNS, Trait.WAITS) or not self._skills.moves_base(clause.skill)
        return bool(clause.skill) and (Flag.IN_EACH in clause.flags or (stays and clause.link in ("and", "none")))

    @staticmethod
    def _repeat(done: list[Unit], start: int, slots: dict[str, Any]) -> None:
        done[start:] = [_inside(SpokenGroup(REPEAT, slots), [clause for unit in done[start:] for clause in unit])]

    def _go(self, place: tuple[Spot, ...], like: Clause) -> Clause:
        return self._like(like, Trait.GOES_TO, location=place)

    def _like(self, clause: Clause, trait: Trait, **values: Any) -> Clause:
        """A step of `clause`, with its speed."""
        speed = {name: value for name, value in clause.values.items() if name == "speed_mps" and trait != Trait.TURNS}
        return replace(clause, skill=self._skills.named(trait), act="", values={**values, **speed})

    def _whole_turns(self, clause: Clause) -> Unit:
        """ "Three turns" is more than one step may turn, so it is a count."""
        angle_deg = float(clause.values.get("angle_deg", 0))
        if angle_deg <= (self._skills[clause.skill].slots["angle_deg"].max or angle_deg):
            return [clause]
        times, rest_deg = divmod(angle_deg, int(FULL_TURN))
        whole, rest = (
            replace(clause, values={**clause.values, "angle_deg": one}) for one in (FULL_TURN, str(rest_deg))
        )
        return _inside(SpokenGroup(REPEAT, {"times": times}), [whole]) + [rest] * bool(rest_deg)

    def _shape(self, clause: Clause) -> Unit:
        values = clause.values
        corners, sides_m = int(values["corners"]), [values.get("side_m", SIDE_M)]
        if "other_side_m" in values:
            sides_m.append(values["other_side_m"])
        turn = self._like(clause, Trait.TURNS, angle_deg=str(360 / corners), direction=values.get("direction", "left"))
        walks = [self._like(clause, Trait.WALKS, direction="forward", distance_m=side_m) for side_m in sides_m]
        steps = [step for walk in walks for step in (walk, replace(turn, flags=turn.flags - {Flag.SLOW}))]
        return _inside(SpokenGroup(REPEAT, {"times": float(corners // len(sides_m))}), steps)

    def _back_and_forth(self, clause: Clause) -> Unit:
        amounts = {name: value for name, value in clause.values.items() if name in AMOUNTS}
        direction = clause.values.get("direction", "forward")
        trait = Trait(clause.values.get("trait", Trait.WALKS))
        return [self._like(clause, trait, direction=way, **amounts) for way in (direction, OPPOSITES[direction])]


def _inside(group: SpokenGroup, clauses: list[Clause]) -> list[Clause]:
    return [replace(clause, within=(Scope(group), *clause.within)) for clause in clauses]


def _each_place(done: list[Unit]) -> tuple[Scope, ...]:
    """The scope of the latest `for_each`."""
    scopes = (unit[-1].within[:1] for unit in reversed(done))
    return next((scope for scope in scopes if scope and scope[0].group.name == FOR_EACH), ())


def _opens_branch(clause: Clause) -> bool:
    return clause.act == "if" or clause.link == "else"


def _leads(rest: list[Clause]) -> bool:
    """Whether a count at the start is that of the steps after it: "do this three times: …"."""
    if not rest or rest[0].link not in ("none", "pause"):
        return False
    if any(map(_opens_branch, rest)):
        raise NoCommand
    return True


def _in_all(slots: dict[str, Any], again: Clause) -> dict[str, Any]:
    """ "Repeat four times" is four in all. "Again", and "three more times", add to the first."""
    if slots and "times" not in slots:
        return slots
    times = slots.get("times", 1.0)
    return {"times": times + (times == 1 or Flag.MORE_TIMES in again.flags)}
