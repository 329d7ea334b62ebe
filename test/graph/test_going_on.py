"""A needless brake is taken back, and no other stop with it."""

from uuid import uuid4

import pytest
from car1.msg import Event, Utterance
from car1.srv import Stop
from scenarios import SPOT, statuses, under_way, until


@pytest.fixture(scope="module")
def hearing(robot):
    events = []

    class Hearing:
        stops, utterances = (
            robot.node.create_client(Stop, "stop"),
            robot.node.create_publisher(Utterance, "utterance", 10),
        )

        def brake(self):
            until(self.stops.service_is_ready)
            answer = self.stops.call_async(Stop.Request(source="reflex"))
            until(answer.done)
            return answer.result().epoch

        def go_on(self, epoch):
            """Whether the task was then finished."""
            utterance = Utterance(id=uuid4().hex, source="go_on", sender="reflex", epoch=epoch)
            until(self.utterances.get_subscription_count)
            self.utterances.publish(utterance)
            until(lambda: (utterance.id, "done") in [(event.id, event.kind) for event in events])
            return any(event.id == utterance.id and '"ok": true' in event.data for event in events)

    robot.node.create_subscription(Event, "events", events.append, 1000)
    return Hearing()


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 0), (0, 1)])
def test_the_robot_goes_on_only_if_that_brake_was_the_one_stop(robot, truth, hearing, before, after):
    statuses(robot.send([SPOT]))
    under_way(robot.say("walk forward 1.5 meters"))
    epoch = [hearing.brake() for _ in range(before + 1 + after)][before]
    assert hearing.go_on(epoch) == (not before and not after)
    assert (truth()["pose"]["x"] == pytest.approx(1.5, abs=0.15)) == (not before and not after)
