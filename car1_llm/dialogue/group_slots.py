"""The slots of a plan's groups, as the validator checks them. plans.py says what they mean."""

from car1_common.bindings import SLOWEST_TASK_MPS
from car1_common.skills import Slot
from car1_llm.plans import ENDLESS_LIMIT_S, FOR_EACH, IF, REPEAT, SCHEDULE, WITH_LIMITS
from car1_llm.readings import CONDITION_FORMS, CONDITION_SLOTS
from car1_llm.times import TOMORROW, WEEKDAYS

MAX_STEPS = 100
MAX_DELAY_S = 7 * 24 * 3600
THING_SLOTS = {"object": Slot(type="object"), "color": Slot(type="color"), "from": Slot(type="place")}
GROUP_SLOTS = {
    REPEAT: {
        "times": Slot(type="number", min=1, max=MAX_STEPS),
        "duration_s": Slot(type="number", unit="s", min=0.1, max=ENDLESS_LIMIT_S),
        "until": Slot(type="choice", choices=("stop", "obstacle")),
    },
    FOR_EACH: {"each": Slot(type="choice", choices=("object", "room", "place", "answer"))},
    IF: {
        "test": Slot(
            type="choice", choices=("at", "exists", "holding", "battery_below", "anyone", "answer", "reading")
        ),
        "said": Slot(type="choice", choices=("yes", "no", "fine")),
        "location": Slot(type="place"),
        "x": Slot(type="number", unit="m", min=-1000, max=1000),
        "y": Slot(type="number", unit="m", min=-1000, max=1000),
        "object": Slot(type="object"),
        "color": Slot(type="color"),
        "percent": Slot(type="number", min=0, max=100),
        **CONDITION_SLOTS,
    },
    WITH_LIMITS: {"speed_mps": Slot(type="number", unit="m/s", min=SLOWEST_TASK_MPS)},
    SCHEDULE: {
        "after_s": Slot(type="number", unit="s", min=0.1, max=MAX_DELAY_S),
        "at": Slot(type="text"),
        "on": Slot(type="choice", choices=(TOMORROW, *WEEKDAYS)),
        "days": Slot(type="text"),
        "battery_below": Slot(type="number", min=1, max=99),
        **CONDITION_SLOTS,
    },
}
# The sets of slots that each test can be judged on, a colour aside.
TEST_FORMS = {
    "at": ({"location"}, {"x", "y"}),
    "exists": ({"object"}, {"object", "location"}),
    "holding": (set(), {"object"}),
    "battery_below": ({"percent"},),
    "anyone": (set(), {"location"}),
    "answer": ({"said"}, {"object"}),
    "reading": CONDITION_FORMS,
}
SCHEDULE_FORMS = ({"after_s"}, {"at"}, {"at", "on"}, {"at", "days"}, {"battery_below"}, *CONDITION_FORMS)
