"""A plan played through against the known world before it starts, by each skill's needs and effects."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from car1_common.geometry import Area
from car1_common.objects import matching
from car1_common.skills import Skill, Trait
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.executive.speed import obeys_speed_limit
from car1_llm.home_map import USER
from car1_llm.language.values import Spot, Thing
from car1_llm.plans import FOR_EACH, IF, REPEAT, SCHEDULE, Plan, leaves, objects_of, places_of, rounds_of, steps_of
from car1_llm.turns import Intent, KnownObject, World
from car1_llm.wording import listed

EMPTY_BATTERY = 0.05
DETOUR = 1.3  # a path through doors, against the straight line
STANDING_DISTANCE_M = 0.6  # from an object that is picked up
CHARGER = "charger"  # the place that a flat battery may still go to


class GripperFull(Objection):
    """A step needs an empty gripper."""


def feasible(plan: Plan, situation: Situation, queued: bool) -> Plan:
    """The plan with each object narrowed to one that can be had, or an objection to its first impossible step."""
    rehearsal = _Rehearsal(situation.world or World(), situation)
    if queued and situation.world:
        earlier = _Rehearsal(situation.world, replace(situation, notes=[], doubts=[]))
        for intent in situation.world.doing:
            with suppress(Objection):
                earlier.play((intent,))
        rehearsal.world, rehearsal.going_to = earlier.world, earlier.going_to
    return rehearsal.play(plan)


def may_be_found(objects: Sequence[KnownObject], kind: str, color: str) -> bool:
    """Whether there is such a thing whose whereabouts are not known, and that has not been searched for."""
    return any(item.missing and not item.searched for item in matching(objects, kind, color))


def which_one(choices: Sequence[KnownObject], situation: Situation) -> Objection:
    """The question, with the choices told apart by colour, or else by place."""
    by_color = len({item.color for item in choices}) == len(choices)
    options: dict[str, Thing] = {}
    for item in choices:
        name = situation.object(item.kind, item.color)
        name = name if by_color else situation.say("object_at", object=name, place=_whereabouts(item, situation))
        options[name] = Thing(item.kind, item.color, None if by_color else Spot(item.surface or item.room))
    names = listed((situation.say("the", name=name) for name in options), situation.language, "list_or")
    question = situation.say("which", object=situation.object(choices[0].kind), options=names)
    return Objection(question, "object", list(options.values()))


def _whereabouts(item: KnownObject, situation: Situation) -> str:
    return situation.place(item.surface or item.room)


class _Rehearsal:
    def __init__(self, world: World, situation: Situation) -> None:
        self.world, self._situation = world, situation
        self._skills = situation.catalog.skills
        self.going_to = ""  # by the step before; of several objects, the one there is meant
        self._gripper_is_known = world.objects is not None
        self._step = 0  # as Objection.step counts
        self._is_guarded = False  # by a condition
        self._keep_out = situation.home.kept_out(world.now) if situation.world else ()

    def play(self, plan: Plan) -> Plan:
        return tuple(self._play_group(intent) if intent.do else self._play_skill(intent) for intent in plan)

    def _play_group(self, group: Intent) -> Intent:
        if group.name == IF:
            return self._play_branches(group)
        if group.name == FOR_EACH:
            return self._play_each(group)
        if group.name == SCHEDULE:
            return self._play_later(group)
        if group.name != REPEAT:
            return self._play_within_limits(group)
        first_step, do = self._step, self.play(group.do)
        for _ in range(group.slots.get("times", 2) - 1):  # a round may leave what the next cannot begin with
            self._step = first_step
            self.play(do)
        return replace(group, do=do)

    def _play_later(self, group: Intent) -> Intent:
        """Only what will still be so counts: where things are, and the rules that always hold."""
        later = _Rehearsal(World(objects=self.world.objects, reachable=self.world.reachable), self._situation)
        later._keep_out = tuple(key for key in self._keep_out if not self._situation.home.rules.get(key))
        later._step = self._step
        return replace(group, do=later.play(group.do))

    def _play_branches(self, group: Intent) -> Intent:
        before, was_guarded, self._is_guarded = self.world, self._is_guarded, True
        do = self.play(group.do)
        after, self.world = self.world, before
        otherwise = self.play(group.otherwise)
        otherwise_world, self.world, self._is_guarded = self.world, after, was_guarded
        self._gripper_is_known &= after.holding == otherwise_world.holding
        return replace(group, do=do, otherwise=otherwise)

    def _play_each(self, group: Intent) -> Intent:
        situation, world, first_step = self._situation, self.world, self._step
        if group.slots["each"] == "answer":
            self._step += len(list(leaves(group.do)))
            return group
        rounds = rounds_of(group, world, situation.home, self._skills)
        if situation.world and rounds is None:
            raise Objection(situation.say("one_at_a_time"))
        if rounds == [] and not self._is_guarded:
            raise Objection(situation.say("empty_set", step=situation.wording.intent(group, situation.language)))
        if group.slots["each"] != "object":
            names = [situation.place(key) for key in places_of(group, world, situation.home)]
        else:
            names = [
                situation.say("the", name=situation.object(one.kind, one.color)) for one in objects_of(group, world)
            ]
        situation.notes += [situation.say("members", names=listed(names, situation.language))] if names else []
        for steps in rounds or ():
            self._step = first_step
            self.play(steps)
        self._step = first_step + len(list(leaves(group.do)))
        return group

    def _play_within_limits(self, group: Intent) -> Intent:
        situation, skills, outer = self._situation, self._skills, self._keep_out
        moving = [leaf.name for leaf in leaves(group.do) if skills.moves_base(leaf.name)]
        if "speed_mps" in group.slots and not all(obeys_speed_limit(name, skills) for name in moving):
            raise Objection(situation.say("usual_speed"))
        for key in group.slots.get("keep_out", ()):
            # Only car1's own planner can be told of an area.
            is_planned_here = all(bound.package == "car1" for name in moving for bound in skills.bindings(name))
            if not (is_planned_here and situation.catalog.robot.simulated and situation.home.area_of(key)):
                raise Objection(situation.say("cannot_keep_out", place=situation.place(key)))
        self._keep_out += tuple(group.slots.get("keep_out", ()))
        do, self._keep_out = self.play(group.do), outer
        return replace(group, do=do)

    def _play_skill(self, intent: Intent) -> Intent:
        step_number, self._step = self._step, self._step + 1
        if not self._skills.acts(intent.name):
            return intent
        try:
            intent = self._narrowed(self._skipping_grasp(intent))
            for step in steps_of(self._situation.home.with_rooms_for_people(intent, self._skills), self._skills):
                if step.do:
                    self._play_group(step)
                    self._step = step_number + 1
                    continue
                self._check_binding(step, intent)
                # What a condition guards may well be impossible now: that is why it was said.
                with suppress(*([Objection] if self._is_guarded and not self.world.fallen else [])):
                    self._play_step(step, self._skills[step.name])
        except Objection as objection:
            objection.step = step_number
            raise
        self.going_to = str(intent.slots.get("location", "")) if self._skills.has(intent.name, Trait.GOES_TO) else ""
        return intent

    def _check_binding(self, step: Intent, intent: Intent) -> None:
        situation, skill = self._situation, self._skills[step.name]
        lost = [name for name in step.slots if skill.binding and not skill.binding.carries(name)]
        if lost:
            values = [situation.wording.value(skill.slots[name], step.slots[name], situation.language) for name in lost]
            name = situation.wording.skill(step.name, situation.language)
            situation.doubts.append(
                situation.say("cannot_carry", skill=name, values=listed(values, situation.language))
            )
        for name, key in step.slots.items():
            if skill.slots[name].type == "place" and name not in lost and situation.places[str(key)].pose is None:
                slot = next((slot for slot, value in intent.slots.items() if value == key), "")
                raise Objection(
                    situation.say("where_user" if key == USER else "where_place", place=situation.place(key)), slot
                )

    def _skipping_grasp(self, intent: Intent) -> Intent:
        """What is in the gripper already only has to be delivered."""
        held, slots = self.world.holding, intent.slots
        is_held = held and matching([held], slots.get("object"), slots.get("color", ""))
        there = matching(self.world.objects or (), slots.get("object"), slots.get("color", ""), slots.get("from"))
        means_another = held and any(item.name != held.name for item in there)
        put_down = self._skills.named(Trait.PUTS_DOWN)
        if self._skills.has(intent.name, Trait.DELIVERS) and is_held and not means_another and put_down:
            return Intent(put_down, {"location": slots["to"]})
        return intent

    def _narrowed(self, intent: Intent) -> Intent:
        """Of the objects that fit the words, the one that can be had."""
        situation, slots, objects = self._situation, dict(intent.slots), self.world.objects
        needing = [
            self._skills[step.name]
            for step in leaves(steps_of(intent, self._skills))
            if "object" in self._skills[step.name].needs
        ]
        if objects is None or not needing or "object" not in slots:
            return intent
        name = situation.object(slots["object"], slots.get("color", ""))
        anywhere = matching(objects, slots["object"], slots.get("color", ""))
        fitting = matching(anywhere, slots["object"], "", slots.get("from", ""))
        if self._is_guarded and len(fitting) < 2:
            return intent
        if not anywhere:
            raise Objection(situation.say("absent", object=name), "object")
        present = [item for item in fitting or anywhere if not item.missing]
        if not present and may_be_found(anywhere, "", ""):
            situation.notes.append(situation.say("will_search", object=name))
            self._gripper_is_known = False
            return intent
        if not present:
            raise Objection(situation.say("missing", object=name), "object")
        in_reach = [item for item in present if self._can_reach(item, needing[0])]
        if not in_reach:
            raise Objection(situation.say("out_of_reach", object=name), "object")
        in_reach = matching(in_reach, slots["object"], "", self.going_to) or in_reach
        if len({(item.color, item.surface, item.room) for item in in_reach}) > 1:
            raise which_one(in_reach, situation)
        chosen, declared = in_reach[0], self._skills[intent.name].slots
        if not fitting:
            said, place = situation.place(slots.pop("from")), _whereabouts(chosen, situation)
            situation.doubts.append(situation.say("elsewhere", object=name, said=said, place=place))
        if len(anywhere) > len(in_reach):
            if any(item.color != chosen.color for item in anywhere) and chosen.color and "color" in declared:
                slots["color"] = chosen.color
            if len(matching(anywhere, chosen.kind, chosen.color)) > 1 and "from" in declared and chosen.room:
                slots["from"] = chosen.surface or chosen.room
        return replace(intent, slots=slots)

    def _can_reach(self, item: KnownObject, skill: Skill) -> bool:
        x, y, height_m = item.position
        reachable, surface = self.world.reachable, self._situation.places.get(item.surface)
        if skill.max_height_m is not None and height_m > skill.max_height_m:
            return False
        angles = (math.tau * index / 16 for index in range(16))
        stands = [(x + STANDING_DISTANCE_M * math.cos(a), y + STANDING_DISTANCE_M * math.sin(a)) for a in angles]
        stands = [surface.pose[:2]] if surface and surface.pose else stands
        return reachable is None or any(reachable(*stand, ()) for stand in stands)

    def _play_step(self, step: Intent, skill: Skill) -> None:
        situation, world, slots = self._situation, self.world, step.slots
        if "upright" in skill.needs and world.fallen:
            raise Objection(situation.say("fallen"))
        if self._gripper_is_known and "empty_gripper" in skill.needs and world.holding:
            raise GripperFull(
                situation.say("gripper_full", object=situation.object(world.holding.kind, world.holding.color))
            )
        if self._gripper_is_known and "holding" in skill.needs and not world.holding:
            raise Objection(situation.say("gripper_empty"))
        found = matching(world.objects or (), slots.get("object"), slots.get("color", ""), slots.get("from", ""))
        item = next((one for one in found if "object" in skill.needs and not one.missing), None)
        self._travel(step, skill, item)
        if "upright" in skill.effects:
            self.world = replace(self.world, fallen=False)
        if "holding" in skill.effects:
            self.world = replace(self.world, holding=item)
        if "empty_gripper" in skill.effects:
            self._set_down(str(slots.get("location", "")))

    def _travel(self, step: Intent, skill: Skill, item: KnownObject | None) -> None:
        situation, world, slots = self._situation, self.world, step.slots
        keys = [str(slots[name]) for name, slot in skill.slots.items() if slot.type == "place" and name in slots]
        pose = situation.places[keys[-1]].pose if keys else None
        point = pose[:2] if pose else (float(slots["x"]), float(slots["y"])) if {"x", "y"} <= slots.keys() else None
        if point and "path" in skill.needs and world.reachable and not world.reachable(*point, ()):
            name = situation.place(keys[-1]) if keys else situation.say("point", x=f"{point[0]:g}", y=f"{point[1]:g}")
            raise Objection(situation.say("no_path", place=name))
        if Trait.FACES in skill.traits:
            return
        beside = (
            matching(world.objects or (), slots["beside"], slots.get("beside_color", "")) if "beside" in slots else []
        )
        if beside == [world.holding]:
            raise Objection(situation.say("beside_itself"))
        item = item or next((other for other in beside if other != world.holding), None)
        point = item.position[:2] if item else point
        if point:
            self._check_keep_out(point)
        way_m = float(slots.get("distance_m", 0))
        if point and world.pose:
            way_m = DETOUR * math.dist(world.pose[:2], point)
            self.world = replace(self.world, pose=world.pose._replace(x=point[0], y=point[1]))
        if world.range_m is not None:
            self.world = replace(self.world, range_m=world.range_m - way_m)
        is_short = world.range_m is not None and way_m > world.range_m
        is_empty = "battery" in skill.needs and world.battery is not None and world.battery < EMPTY_BATTERY
        if (is_short or is_empty) and keys != [CHARGER]:
            raise Objection(situation.say("battery_low", percent=round(100 * (world.battery or 0))))

    def _check_keep_out(self, point: tuple[float, float]) -> None:
        situation, world = self._situation, self.world
        avoided: list[Area] = []
        for key in self._keep_out:
            area = situation.home.area_of(key)
            avoided += situation.home.areas_to_avoid([key], world.pose)
            if (area and area.contains(*point)) or (world.reachable and not world.reachable(*point, avoided)):
                why = "forbidden_by_rule" if key in situation.home.rules else "needs_entering"
                raise Objection(situation.say(why, place=situation.place(key)))

    def _set_down(self, key: str) -> None:
        held, place = self.world.holding, self._situation.places.get(key)
        objects = self.world.objects
        if held and objects is not None and place and place.pose:
            moved = replace(held, surface=key, room=place.room or key, position=(*place.pose[:2], 0.0))
            objects = (*(item for item in objects if item.name != held.name), moved)
        self.world = replace(self.world, holding=None, objects=objects)
