"""A stand-in for the body under the executive, for tests that need no ROS."""

import queue
from functools import partial

from car1_common.catalog import load_catalog
from car1_common.geometry import Pose
from car1_common.settings import Settings
from car1_llm.dialogue import Dialogue
from car1_llm.executive.executive import Executive
from car1_llm.executive.jobs import Job
from car1_llm.executive.steps import StepOutcome
from car1_llm.function_plans import checked_plan
from car1_llm.interpreter import Interpreter
from car1_llm.turns import KnownObject, Turn, World
from car1_llm.utterance_handler import UtteranceHandler
from car1_llm.utterances import Utterance

CATALOG = load_catalog(Settings())
DIALOGUE = Dialogue(CATALOG, None)
CUP = KnownObject("cup", "cup", "white", "kitchen", "kitchen", (6.5, -1.5, 0.4))


class Script:
    """Stands for the body, and keeps what the executive did."""

    def __init__(self, dialogue=DIALOGUE, catalog=CATALOG):
        self.started, self.open, self.events = [], [], []
        self.aside, self.recalled = [], []
        self.stops, self.cancels, self.now_s, self.count = 0, 0, 0.0, 0
        self.state = World(pose=Pose(0, 0), objects=(CUP,))
        self.executive = Executive(catalog, dialogue.wording, self, partial(checked_plan, dialogue))

    def start(self, step, keep_out, report, end):
        self.started.append(step)
        self.open.append(end)
        self.keep_out = keep_out

    def start_aside(self, step, report, end):
        self.started.append(step)
        self.aside.append(end)
        return lambda: self.recalled.append(step)

    def limit_speed(self, speed_mps):
        self.speed_limit_mps = speed_mps

    def cancel(self):
        self.cancels += 1

    def stop(self):
        self.stops += 1

    def unstoppable(self):
        return None

    def world(self):
        return self.state

    def time_s(self):
        return self.now_s

    def say(self, *intents, queued=False):
        self.count += 1
        job = Job(str(self.count), Turn("", "control", "", intents, queued=queued), lambda *e: self.events.append(e))
        self.executive.run(job)
        return job

    def end(self, status="succeeded", error="", **covered):
        self.open.pop(0)(StepOutcome(status, error, covered))

    def end_aside(self, status="succeeded", error="", **values):
        self.aside.pop(0)(StepOutcome(status, error, values=values))

    def results(self, job):
        (done,) = (data for job_id, kind, data in self.events if (job_id, kind) == (job.id, "done"))
        return [(result["status"], result["error"]) for result in done["results"]]


class Talk(Script):
    """With the utterance handler in front."""

    def __init__(self, model=None, store=None, catalog=CATALOG):
        self.dialogue = Dialogue(catalog, store)
        super().__init__(self.dialogue, catalog)
        self.later = queue.SimpleQueue()
        self.handler = UtteranceHandler(
            Interpreter(self.dialogue, model), self.executive, lambda *e: self.events.append(e), self.later.put
        )

    def hear(self, text="", overtaken=False, **fields):
        self.handler.hear(Utterance(text, text, **fields), overtaken)

    def finish(self):
        """Lets every step succeed, and gives those that were started."""
        while self.open or self.aside:
            (self.end if self.open else self.end_aside)()
        return self.started

    @property
    def replies(self):
        return [data["text"] for _, kind, data in self.events if kind == "reply"]
