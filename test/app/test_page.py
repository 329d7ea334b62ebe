"""The page in real Chromium, on the whole graph. The tests share one robot, and none counts on where it stands."""

import json
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
import soundfile
from car1.msg import Audio, GateState, SpokenAudio
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from std_msgs.msg import String
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bench.chromium import open_chromium
from car1_app.graph import SPEAKING
from car1_app.page.server import serve_page
from car1_app.session import Session, open_session
from car1_app.settings import graph_settings
from car1_common.errors import Car1Error
from car1_common.ros.node import LATCHED
from car1_common.settings import CONFIG_DIR

PHONE_PX = (360, 640)
FAKE_MICROPHONE = ("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")
NOTE_WHAT_IS_PLAYED = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  window.played = [this.buffer.duration, this.buffer.getChannelData(0)[0]];
  start.call(this, when);
};
"""


@dataclass
class Served:
    session: Session
    url: str
    gate_states: list

    @property
    def socket_url(self):
        return self.url.replace("http", "ws") + "live"


@pytest.fixture(scope="module")
def served(tmp_path_factory, request):
    given = {"data_dir": tmp_path_factory.mktemp("data"), "eyes": "geometric", "no_llm": True}
    settings = graph_settings({**given, "microphone": "off", **getattr(request, "param", {"parts": "body,chat"})})
    with (
        open_session(settings, isolated=True, without=[SPEAKING]) as session,
        serve_page(session, "127.0.0.1", [0]) as url,
    ):
        states = []
        session.robot.node.create_subscription(GateState, "gate_state", states.append, LATCHED)
        yield Served(session, url, states)


@pytest.fixture(scope="module")
def speech(tmp_path_factory):
    """The file that the browser's microphone plays, from its start each time that it is opened."""
    return tmp_path_factory.mktemp("microphone") / "speech.wav"


@pytest.fixture(scope="module")
def chromium(speech):
    try:
        window = open_chromium(*PHONE_PX, *FAKE_MICROPHONE, f"--use-file-for-fake-audio-capture={speech}%noloop")
    except Car1Error as error:
        pytest.skip(str(error))
    with window:
        yield window


class Page:
    def __init__(self, window, until):
        self.window, self.until = window, until

    def __getitem__(self, element_id):
        return self.window.find_element("id", element_id)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.window.execute_script(script, selector)

    def shows(self, selector, text=""):
        return self.until(lambda: [shown for shown in self.texts(selector) if text in shown])

    def type(self, sentence):
        self["sentence"].send_keys(sentence, Keys.ENTER)
        self.shows(".entry:last-child h3", sentence)

    def click_the_floor(self):
        ActionChains(self.window).move_to_element_with_offset(self["view"], 0, 10).click().perform()


@pytest.fixture
def page(served, chromium, until):
    if chromium.current_url != served.url:
        chromium.get("about:blank")
        chromium.get_log("browser")  # what an earlier page said of its server's end
        chromium.get(served.url)
    page = Page(chromium, until)
    page.shows("#labels .thing")
    yield page
    served.session.robot.stop()
    assert chromium.get_log("browser") == []


def test_a_typed_command_shows_each_stage(page):
    page.type("turn left 20 degrees")
    page.shows(".entry:last-child .result", "succeeded")
    assert json.loads(page.texts(".entry:last-child code")[0]) == {"intent": "turn", "slots": {"angle_deg": 20}}
    (card,) = page.texts(".entry:last-child")
    assert all(stage in card for stage in ("grammar · ", "validator: passed", "accepted in"))


def test_schedules_and_rules_are_listed_and_canceled(page):
    page.type("every day at 8 am remind me to stretch")
    page.type("stay out of the bathroom")
    page.shows("#agenda li", "bathroom")
    page["agenda"].find_element("tag name", "summary").click()
    for left in (1, 0):
        page["agenda"].find_element("tag name", "button").click()
        page.until(lambda left=left: len(page.texts("#agenda li")) == left)


def test_an_alarm_stays_until_it_is_pressed(page):
    page.type("I've fallen")
    page.shows(".entry:last-child .reply", "need help")
    page.type("yes")
    page.shows("#alarm", "I've fallen")
    page["alarm"].click()
    assert not page["alarm"].is_displayed()


def test_the_robot_is_drawn_and_the_stop_button_is_in_reach_on_a_phone(page, tmp_path):
    page["view"].screenshot(str(tmp_path / "view.png"))
    red, _, blue = np.asarray(Image.open(tmp_path / "view.png").convert("RGB"), int).T
    assert (red - blue > 40).mean() > 0.1  # wooden floors, on a blue-grey ground
    stop = page["stop"].rect
    assert stop["x"] + stop["width"] <= PHONE_PX[0] and stop["y"] + stop["height"] <= PHONE_PX[1]


def test_a_reload_in_mid_walk_shows_the_goal_and_stop_goes_to_the_gate(page, served, until):
    page.type("walk backward 1 meter at 0.05 m/s")
    page.shows(".entry:last-child .goal", "walking")
    page.window.refresh()
    page.shows(".entry:last-child .goal", "walking")
    page["stop"].click()
    page.shows(".entry:last-child .result", "canceled")
    assert "page" in [state.stop_source for state in served.gate_states]
    until(lambda: not served.gate_states[-1].moving)


def test_markup_in_a_sentence_stays_text(page):
    page.type("<script>document.title = 1</script><img src=x>")
    page.shows(".entry:last-child .reply")
    assert (page.texts("#log script, #log img"), page.window.title) == ([], "car1")


def test_a_click_on_the_floor_names_a_place_or_goes_there(page):
    page.click_the_floor()
    (where,) = page.texts("#spot-where")
    page["spot-name"].send_keys("阳台", Keys.ENTER)
    page.shows(".entry:last-child .reply", "阳台")
    page.click_the_floor()
    page["go"].click()
    (intent,) = page.shows(".entry:last-child code", "navigate_to")
    assert "({x:g}, {y:g})".format(**json.loads(intent)["slots"]) == where


def test_the_page_switches_to_chinese_and_back(page):
    page["language"].click()
    assert page.texts("#stop b") == ["停止"]
    page.shows("#labels .place", "厨房")
    page["language"].click()
    page.shows("#labels .place", "kitchen")


def test_the_robots_voice_is_asked_for_and_played_only_while_the_speaker_is_on(page, served, until):
    node = served.session.robot.node
    spoken = node.create_publisher(SpokenAudio, "spoken", 10)

    def page_listens():
        return any(one.node_name.startswith("page") for one in node.get_subscriptions_info_by_topic(spoken.topic_name))

    def played():
        spoken.publish(SpokenAudio(sample_rate_hz=16000, samples=[16384] * 800))
        return page.window.execute_script("return window.played")

    page.window.execute_script(NOTE_WHAT_IS_PLAYED)
    assert not page_listens()
    page["voice"].click()
    assert until(played) == [0.05, 0.5]
    page["voice"].click()
    until(lambda: not page_listens())


def test_a_closed_page_leaves_the_simulator_alone(served, chromium, until):
    chromium.get("about:blank")
    node = served.session.robot.node
    until(lambda: node.count_subscribers("truth") == 0)
    with connect(served.socket_url, max_queue=None):
        until(lambda: node.count_subscribers("truth") == 1)


def test_another_site_can_neither_drive_read_nor_frame_it(served):
    with pytest.raises(InvalidStatus, match="403"):
        connect(served.socket_url, origin="http://other.example")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(urllib.request.Request(served.url, headers={"Host": "other.example"}))
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(served.url + "../server.py")
    with urllib.request.urlopen(served.url) as answer:
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]


def test_a_bad_request_is_explained_and_the_connection_stays(served):
    with connect(served.socket_url, max_queue=None) as live:
        for message in ("rubbish", b"1"):
            live.send(message)
            assert "The page sent" in next(one["data"] for one in map(json.loads, live) if one["kind"] == "notice")


def test_a_port_that_was_asked_for_and_is_taken_is_named(served):
    taken = urlsplit(served.url).port
    with pytest.raises(Car1Error, match=f"port {taken}"), serve_page(served.session, "127.0.0.1", [taken]):
        pass


# A slow simulation leaves a busy machine's cores to recognition.
@pytest.mark.parametrize("served", [{"parts": "body,chat,voice", "speed": 0.1}], indirect=True, ids=["hearing"])
def test_commands_are_spoken_through_the_microphone(page, served, until, speech):
    def will_say(clip):
        samples, rate_hz = soundfile.read(clip)
        soundfile.write(speech, np.pad(samples, (rate_hz // 2, rate_hz)), rate_hz)

    # The first sound loads the speech model, and a sentence that waited too long for that would be dropped.
    node, states = served.session.robot.node, []
    node.create_subscription(String, "hearing_state", states.append, LATCHED)
    audio = node.create_publisher(Audio, "audio", 1)
    silence = Audio(sample_rate_hz=16000, channels=1, encoding="s16", data=bytes(640))
    until(lambda: audio.publish(silence) or String(data="asleep") in states)

    will_say(CONFIG_DIR / "clips" / "fetch_red_box.flac")
    ActionChains(page.window).click_and_hold(page["hold"]).perform()
    page.shows(".entry code", "transport")
    ActionChains(page.window).release().perform()
    page.shows(".entry .stages", "heard")
    page.shows(".entry .goal", "grasp_object")

    served.session.robot.stop()
    will_say(Path(__file__).parents[1] / "hearing/clips/wake_zh.flac")
    page["listen"].click()
    page.shows(".entry:last-child code", "walk")
