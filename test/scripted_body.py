"""A stand-in for the body under the executive, for tests that need no ROS."""

from car1_common.catalog import load_catalog
from car1_common.geometry import Pose
from car1_common.settings import Settings
from car1_llm.dialogue import Dialogue
from car1_llm.executive.executive import Executive
from car1_llm.executive.jobs import Job
from car1_llm.executive.steps import Outcome
from car1_llm.turns import KnownObject, Turn, World

CATALOG = load_catalog(Settings())
DIALOGUE = Dialogue(CATALOG, None)
CUP = KnownObject("cup", "cup", "white", "kitchen", "kitchen", (6.5, -1.5, 0.4))


class Script:
    """Stands for the body, and keeps what the executive did."""

    def __init__(self):
        self.started, self.open, self.events = [], [], []
        self.stops, self.now_s, self.count = 0, 0.0, 0
        self.state = World(pose=Pose(0, 0), objects=(CUP,))
        self.executive = Executive(CATALOG.skills, DIALOGUE, self)

    def start(self, step, report, end):
        self.started.append(step)
        self.open.append(end)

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
        self.open.pop(0)(Outcome(status, error, covered))

    def results(self, job):
        (done,) = (data for job_id, kind, data in self.events if (job_id, kind) == (job.id, "done"))
        return [(result["status"], result["error"]) for result in done["results"]]
