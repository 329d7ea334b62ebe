"""Changes to what the robot knows. The dialogue only lists them; they are made once its turn is accepted."""

from datetime import datetime
from typing import NamedTuple

from car1_common.geometry import Pose
from car1_llm.dialogue.taught import Schedule
from car1_llm.plans import Plan


class LearnPlace(NamedTuple):
    name: str
    pose: Pose


class LearnRoutine(NamedTuple):
    name: str
    plan: Plan


class LearnOwner(NamedTuple):
    person: str
    kind: str
    color: str


class AddPerson(NamedTuple):
    person: str


class RemovePerson(NamedTuple):
    person: str


class Forget(NamedTuple):
    name: str


class MoveUser(NamedTuple):
    """Until car1 ends. People move, so this is not stored."""

    place: str


class LearnUsualRoom(NamedTuple):
    person: str
    place: str


class AddSchedule(NamedTuple):
    schedule: Schedule


class MoveSchedule(NamedTuple):
    name: str
    due: datetime | None  # None removes it


class KeepOut(NamedTuple):
    place: str
    hours: tuple[str, ...] | None  # when it begins and ends; empty is always, and None lifts the rule


Lesson = LearnPlace | LearnRoutine | LearnOwner | LearnUsualRoom | AddPerson | RemovePerson | Forget
Effect = Lesson | MoveUser | AddSchedule | MoveSchedule | KeepOut
