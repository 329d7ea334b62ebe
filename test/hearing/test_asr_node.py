"""asr_node on a real graph."""

import time

import pytest
import rclpy
import soxr
from car1.msg import Audio, GateState, Utterance
from car1.srv import HearFile, Stop
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String

from car1_app.domains import claim_private_domain
from car1_common.ros.node import LATCHED
from car1_llm.hearing.audio import read_audio
from car1_llm.hearing.node import AsrNode
from car1_llm.mel import RATE_HZ

PATIENCE_S = 120


class Graph:
    def __init__(self):
        self.asr, self.peer, self.executor = AsrNode(), rclpy.create_node("peer"), SingleThreadedExecutor()
        self.utterances, self.notices, self.states, self.stops = [], [], [], []
        self.peer.create_subscription(Utterance, "utterance", self.utterances.append, 10)
        self.peer.create_subscription(String, "notice", lambda got: self.notices.append(got.data), 10)
        self.peer.create_subscription(String, "hearing_state", lambda got: self.states.append(got.data), LATCHED)
        self.peer.create_service(Stop, "stop", lambda request, response: self.stops.append(request.source) or response)
        self.audio = self.peer.create_publisher(Audio, "audio", 50)
        self.gate_state = self.peer.create_publisher(GateState, "gate_state", LATCHED)
        self._hear_file = self.peer.create_client(HearFile, "hear_file")
        self.executor.add_node(self.asr)
        self.executor.add_node(self.peer)
        self.until(lambda: self.states and self._hear_file.service_is_ready() and self.audio.get_subscription_count())

    def until(self, condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s, self.notices
            self.asr.spin_once(self.executor)

    def hear_file(self, path):
        answer = self._hear_file.call_async(HearFile.Request(path=str(path)))
        self.until(answer.done)
        return answer.result()

    def set_gate(self, **state):
        arrived = []
        subscription = self.peer.create_subscription(GateState, "gate_state", arrived.append, LATCHED)
        self.gate_state.publish(GateState(**state))
        self.until(lambda: GateState(**state) in arrived)
        self.peer.destroy_subscription(subscription)


@pytest.fixture(scope="module")
def graph():
    domain, lock = claim_private_domain()
    with lock, pytest.MonkeyPatch.context() as patch:
        patch.setenv("CAR1_MICROPHONE", "off")
        patch.setenv("CAR1_ASR_TOPIC", "kit/asr")
        # So that a loaded machine only makes these tests slower.
        patch.setattr("car1_llm.hearing.live_sources.MAX_BACKLOG_S", PATIENCE_S)
        patch.setattr("car1_llm.hearing.turn_detector.MAX_LATE_S", PATIENCE_S)
        patch.setattr("car1_llm.hearing.live_sources.MAX_LATE_S", PATIENCE_S)
        rclpy.init(domain_id=domain)
        started = Graph()
        yield started
        started.asr.close()
        started.asr.destroy_node()
        started.peer.destroy_node()
        rclpy.shutdown()


def test_a_file_becomes_the_utterances_that_the_answer_names(graph, clips, dialogue):
    answer = graph.hear_file(clips / "forward_1m.flac")
    graph.until(lambda: graph.utterances)
    (utterance,) = graph.utterances
    assert (list(answer.ids), answer.error, utterance.source) == ([utterance.id], "", "voice")
    assert dialogue.peek(utterance.text).intents == dialogue.peek("向前走一米").intents


def test_a_bad_file_is_answered_with_its_cause(graph, clips):
    answer = graph.hear_file(clips / "clips.jsonl")
    assert not answer.ids and "cannot be read as audio" in answer.error


def test_a_stop_word_goes_straight_to_the_gate(graph, clips):
    graph.set_gate(epoch=1, moving=True)
    assert graph.hear_file(clips / "stop_en.flac").stopped
    graph.until(lambda: graph.stops)
    assert set(graph.stops) == {"reflex"}
    graph.set_gate(epoch=1, moving=False)


def test_a_bad_block_is_reported_and_the_topic_is_heard_afterwards(graph, clips, dialogue):
    graph.audio.publish(Audio(sample_rate_hz=0, channels=1, encoding="s16", data=bytes(640)))
    graph.until(lambda: any("0 Hz" in notice for notice in graph.notices))
    graph.utterances.clear()
    samples = soxr.resample(read_audio(clips / "wake_en.flac"), RATE_HZ, 48000).repeat(2)
    graph.audio.publish(Audio(sample_rate_hz=48000, channels=2, encoding="f32", data=samples.tobytes()))
    graph.until(lambda: any("kitchen" in utterance.text for utterance in graph.utterances))
    assert "robot" not in graph.utterances[-1].text
    graph.until(lambda: graph.states[-1] == "awake")


def test_another_nodes_transcript_becomes_an_utterance(graph, monkeypatch):
    # Or it could pass for the sentence that a microphone has just heard in another test.
    monkeypatch.setattr("car1_llm.hearing.live_sources.TEXT_LAG_S", -PATIENCE_S)
    texts = graph.peer.create_publisher(String, "kit/asr", 10)
    graph.until(texts.get_subscription_count)
    texts.publish(String(data="小飞小飞，去我室"))
    graph.until(lambda: any(utterance.text == "去卧室" for utterance in graph.utterances))
