"""On the graph, sightings and arm commands come later than they do in one process."""

from scenarios import follow_truth, statuses


def test_the_rolling_ball_is_caught(start_graph):
    with start_graph(scenario="ball") as session:
        assert statuses(session.robot.say("pick up the ball")) == [("succeeded", "")]
        assert follow_truth(session.robot)()["holding"] == "red_ball"
