import os
import sys
import time
from unittest.mock import Mock

import pytest
import rclpy
from car1.msg import GateState, Speech, SpokenAudio, Utterance
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import Bool, String

from car1_common.ros.network import confine_to_loopback
from car1_common.ros.node import LATCHED
from car1_llm.speaking.node import TtsNode

PATIENCE_S = 120
LONG = "I am walking to the kitchen to fetch the red box from the counter and bring it back to the living room"


class Graph:
    def __init__(self, listener):
        self.tts, self.peer, self.executor = TtsNode(), rclpy.create_node(listener), SingleThreadedExecutor()
        self.spoken, self.notices = [], []
        self.peer.create_subscription(SpokenAudio, "spoken", self.spoken.append, 10)
        self.peer.create_subscription(String, "notice", self.notices.append, 10)
        topics = {Speech: "say", Utterance: "utterance", Bool: "hush", GateState: "gate_state"}
        self.publishers = {kind: self.peer.create_publisher(kind, name, LATCHED) for kind, name in topics.items()}
        self.executor.add_node(self.tts)
        self.executor.add_node(self.peer)
        self.until(lambda: all(publisher.get_subscription_count() for publisher in self.publishers.values()))

    def until(self, condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s
            self.tts.spin_once(self.executor)

    def send(self, message):
        """Returns once the message has gone round."""
        arrived = []
        publisher = self.publishers[type(message)]
        subscription = self.peer.create_subscription(type(message), publisher.topic_name, arrived.append, 10)
        publisher.publish(message)
        self.until(lambda: arrived)
        self.peer.destroy_subscription(subscription)

    def answer(self, message):
        """The next thing on `spoken` after `message`."""
        count = len(self.spoken)
        self.send(message)
        self.until(lambda: len(self.spoken) > count)
        return self.spoken[count]


@pytest.fixture
def start(monkeypatch, tmp_path):
    monkeypatch.setenv("CAR1_LOUDSPEAKER", "off")
    monkeypatch.setenv("CAR1_SPEECH_CACHE_DIR", str(tmp_path))
    # So that a loaded machine only makes these tests slower.
    monkeypatch.setattr("car1_llm.speaking.synthesis_process.NICENESS", os.nice(0))
    monkeypatch.setattr("car1_llm.speaking.playlist.STALE_S", PATIENCE_S)
    confine_to_loopback()
    rclpy.init(args=["--ros-args", "-r", f"__ns:=/tts_{time.time_ns()}"])
    graphs = []
    yield lambda listener="page": graphs.append(Graph(listener)) or graphs[0]
    for graph in graphs:
        graph.tts.close()
        graph.tts.destroy_node()
        graph.peer.destroy_node()
    rclpy.shutdown()


def test_it_speaks_pauses_goes_on_and_is_cut_off(start):
    graph = start()
    graph.send(GateState(epoch=1))
    sound = graph.answer(Speech(id="1", text=f"{LONG}. Never said.", language="en"))
    assert sound.text.startswith("I am walking")
    assert len(sound.samples) > 2 * sound.sample_rate_hz
    assert not graph.answer(Bool(data=True)).samples
    assert graph.answer(Bool(data=False)).text == sound.text
    assert not graph.answer(Utterance(id="2", text="go to the study")).samples
    assert graph.answer(Speech(id="2", text=f"{LONG}. Never said.", language="en")).text == sound.text
    heard_s = time.monotonic()
    graph.until(lambda: time.monotonic() > heard_s + 0.5)
    assert not graph.answer(GateState(epoch=2)).samples
    assert graph.answer(Speech(id="3", text="Stopped.", language="en")).text == "Stopped."


def test_a_missing_voice_is_one_notice(start, monkeypatch, tmp_path):
    monkeypatch.setenv("CAR1_MODELS_DIR", str(tmp_path))
    graph = start()
    graph.send(Speech(text="好的，去厨房。", language="zh"))
    graph.until(lambda: "zf_xiaoxiao" in graph.tts.trouble() and not graph.tts._synthesis.busy)
    graph.until(lambda: any("zf_xiaoxiao" in notice.data for notice in graph.notices))
    assert sum("zf_xiaoxiao" in notice.data for notice in graph.notices) == 1
    assert not graph.spoken


def test_a_named_loudspeaker_that_is_missing_is_reported(start, monkeypatch):
    monkeypatch.setenv("CAR1_LOUDSPEAKER", "no such device")
    assert "loudspeaker" in start().tts.trouble()


def test_nothing_is_synthesised_for_the_echo_canceller_alone(start):
    graph = start("asr_node")
    graph.send(Speech(text="Hello.", language="en"))
    for _ in range(5):
        graph.tts.spin_once(graph.executor)
        assert not graph.tts._synthesis.busy


def test_a_loudspeaker_that_is_plugged_in_later_is_used(start, monkeypatch):
    card = Mock(PortAudioError=OSError, **{"query_devices.side_effect": ValueError("no device")})
    monkeypatch.setitem(sys.modules, "sounddevice", card)
    monkeypatch.setenv("CAR1_LOUDSPEAKER", "default")
    graph = start()
    # PortAudio lists a new device only once it has been restarted.
    listed = {"query_devices.side_effect": None, "query_devices.return_value": {"default_samplerate": 48000}}
    card._initialize.side_effect = lambda: card.configure_mock(**listed)
    graph.send(Speech(text="Hello.", language="en"))
    graph.until(lambda: card.OutputStream.called)


def test_with_a_reply_topic_another_node_speaks(start, monkeypatch):
    monkeypatch.setenv("CAR1_REPLY_TOPIC", "kit/tts")
    graph, replies = start(), []
    graph.peer.create_subscription(String, "kit/tts", replies.append, 10)
    graph.until(lambda: graph.tts._replies.get_subscription_count())
    graph.send(Speech(text="好的。", language="zh"))
    graph.until(lambda: replies)
    assert (replies[0].data, graph.spoken, graph.tts._synthesis.busy) == ("好的。", [], False)
