"""The page in two browsers, on the whole graph. The tests share one robot, and none counts on where it stands."""

import json
import re
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
import soundfile
from car1.msg import Audio, GateState, SpokenAudio
from nav_msgs.msg import OccupancyGrid
from page_driver import PHONE_PX, Page, Relay
from selenium.webdriver import ActionChains, Keys
from sensor_msgs.msg import Image
from std_msgs.msg import String
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bench.browsers import open_chromium, open_firefox, resize
from bench.stand_in import Say, StandIn
from car1_app.graph import CHAT, SPEAKING
from car1_app.page.access import AccessCheck
from car1_app.page.requests import AUDIO_HEADER
from car1_app.page.server import serve_page
from car1_app.session import Session, open_session
from car1_app.settings import graph_settings
from car1_common.errors import Car1Error
from car1_common.ros.messages import grid_message
from car1_common.ros.node import LATCHED
from car1_common.sensors import Grid
from car1_common.settings import CONFIG_DIR

LAST = ".entry:last-child"
LONG_TURN = "turn left 720 degrees"
NOTE_WHAT_IS_PLAYED = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  window.played = [this.buffer.duration, this.buffer.getChannelData(0)[0]];
  start.call(this, when);
};
"""


NOTE_WHEN_OFFLINE = """
new MutationObserver(() => document.body.matches(".offline") && (window.offlineMs ??= Date.now()))
  .observe(document.body, { attributes: true });
"""
SMALL_TARGETS = """
return [...document.querySelectorAll("button, input")].filter((node) => node.offsetParent)
  .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44).map((node) => node.outerHTML);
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
    given = {"data_dir": tmp_path_factory.mktemp("data"), "eyes": "geometric", "microphone": "off"}
    given |= getattr(request, "param", {"parts": "body,chat"})
    with (
        StandIn(Say('[{"intent": "navigate_to", "location": "sofa"}]', wait_s=0.5)) as model,
        open_session(graph_settings(given | {"llm": model.url}), isolated=True, without=[SPEAKING]) as session,
        serve_page(session, "127.0.0.1", [0]) as url,
    ):
        states = []
        session.robot.node.create_subscription(GateState, "gate_state", states.append, LATCHED)
        yield Served(session, url, states)


@pytest.fixture(scope="module")
def speech(tmp_path_factory):
    """The file that Chromium's microphone plays, from its start each time that it is opened."""
    path = tmp_path_factory.mktemp("microphone") / "speech.wav"
    soundfile.write(path, np.zeros(1600), 16000)
    return path


def opened(open_browser, *flags):
    try:
        return open_browser(*flags)
    except Car1Error as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def chromium(speech, until):
    with opened(open_chromium, f"--use-file-for-fake-audio-capture={speech}%noloop") as window:
        yield Page(window, until)


@pytest.fixture(scope="module")
def firefox(until):
    with opened(open_firefox) as window:
        yield Page(window, until)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    browser = request.getfixturevalue(request.param)
    yield browser
    browser.close()  # or it would go on drawing


@pytest.fixture
def page(served, browser):
    yield browser.open(served.url)
    served.session.robot.stop()
    assert not browser.run("return window.errors")


@pytest.fixture
def publisher(served):
    """Makes publishers that last for one test."""
    node, made = served.session.robot.node, []
    yield lambda kind, topic, qos=10: made.append(node.create_publisher(kind, topic, qos)) or made[-1]
    for one in made:
        node.destroy_publisher(one)


in_chromium_alone = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def test_a_stalled_link_is_shown_and_nothing_but_the_stop_arrives_late(served, browser, until):
    heard = []
    with Relay(served.url) as relay, served.session.robot.listening(lambda event: heard.append(event.data.get("text"))):
        page = browser.open(relay.url)
        page.run("window.mindsStalls = true")
        page.type(LONG_TURN)
        page.shows(f"{LAST} .goal", "turning")
        page.run(NOTE_WHEN_OFFLINE)
        page["#sentence"].send_keys("go to the sofa")
        relay.flows.clear()
        stalled_s = time.time()
        page["#sentence"].send_keys(Keys.ESCAPE, Keys.ENTER)  # before the page can know
        page.shows("#status", "not connected")
        assert page.run("return offlineMs") / 1000 - stalled_s < 2
        page.shows_whole("#stop-state", "The stop did not arrive")
        page.shows(f"{LAST} .result", "not known")
        until(lambda: page["#sentence"].get_property("value") == "go to the sofa")
        until(lambda: time.time() - stalled_s > 3.1)
        assert served.gate_states[-1].moving

        relay.flows.set()
        page.shows("#stop-state", "late")
        page.shows(f"{LAST} .result", "canceled")
        page["#sentence"].clear()
        page.type("where are you")
    assert "go to the sofa" not in heard and "where are you" in heard


@in_chromium_alone
def test_a_stop_that_was_lost_with_its_connection_is_sent_over_the_next(served, browser):
    with Relay(served.url) as relay:
        page = browser.open(relay.url)
        page.type(LONG_TURN)
        relay.flows.clear()
        page["#stop"].click()
        relay.lose_connections()
        page.shows(f"{LAST} .result", "canceled")


def test_over_a_restart_the_cards_stay_and_the_task_is_interrupted(car1, own_world, chromium, firefox, until):
    def start(port):
        command = [*car1, "run", "--page-port", str(port), "--speed", "1"]
        server = psutil.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        servers.append(server)
        return next(line.split()[-1] for line in server.stderr if line.startswith("The page is at"))

    def kill():
        for process in [servers[-1], *servers[-1].children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with servers.pop() as server:
            server.wait()

    servers = []
    try:
        url = start(0)
        pages = [browser.open(url) for browser in (chromium, firefox)]
        with_no_path = firefox.shapes()
        chromium.type("go to the bathroom at 0.1 m/s")
        for page in pages:
            page.shows(f"{LAST} .goal", "moving")
            until(lambda page=page: page.shapes() > with_no_path)
        kill()
        for page in pages:
            page.shows(f"{LAST} .result", "not known")
            assert not page.texts(".goal")
        start(urlsplit(url).port)
        for page in pages:
            page.shows(f"{LAST} .result", "interrupted")
            until(lambda page=page: page.shapes() == with_no_path)
        firefox.type("where are you")
        assert firefox.texts(".entry h3")[0] == "go to the bathroom at 0.1 m/s"
    finally:
        chromium.close()
        firefox.close()
        if servers:
            kill()


def test_a_real_robots_map_has_its_own_places_and_examples(own_world, tmp_path, chromium, firefox):
    (tmp_path / "places.yaml").write_text("Bay 3: [21, 12]\n会议室: [23, 11]\n")
    settings = graph_settings({"config": "nav2", "parts": "chat", "places": tmp_path / "places.yaml"})
    with open_session(settings, isolated=True) as session, serve_page(session, "127.0.0.1", [0]) as url:
        room = Grid(np.zeros((30, 40), bool), 0.1, (20.0, 10.0))
        session.robot.node.create_publisher(OccupancyGrid, "map", LATCHED).publish(grid_message(room))
        for page in (chromium.open(url), firefox.open(url)):
            page.shows("#labels .place", "Bay 3")
            examples = page.shows("#examples button")
            assert examples[0] == "go to Bay 3" and not re.search("kitchen|sofa|box", " ".join(examples))
            page.click_the_view(0, 0)
            assert re.search(r"\(2[12].*, 11.*\)", page["#spot-where"].text)
            page.press("#go")
            page.shows("#notices", "not ready")  # it has no body, and the command must not wait for one
            page["#stop"].click()
            page.shows_whole("#stop-state", "did not confirm")
            page.close()


def test_on_a_phone_the_newest_result_is_in_view(page):
    for sentence in ("where are you", "what time is it", "what is 12 times 34", "turn left 5 degrees"):
        page.type(sentence)
        page.shows(f"{LAST} .result", "done")
        page.shows_whole(f"{LAST} .reply")
    page.shows_whole(f"{LAST} .reply", "Done")

    assert page.texts(f"{LAST} .step span") == ["turn left 5 degrees"] and not page.texts(f"{LAST} code")
    page[f"{LAST} header button"].click()
    assert json.loads(*page.shows(f"{LAST} code")) == {"intent": "turn", "slots": {"angle_deg": 5}}
    assert all(stage in page[LAST].text for stage in ("grammar · ", "validator: passed", "accepted in"))

    page["#sentence"].send_keys("half a", Keys.UP, Keys.UP)
    assert page["#sentence"].get_property("value") == "what is 12 times 34"
    page["#sentence"].send_keys(Keys.DOWN, Keys.DOWN)
    assert page["#sentence"].get_property("value") == "half a"
    page["#sentence"].clear()


def test_in_chinese_all_is_chinese(page, served, until):
    page["#language"].click()
    page.shows("#labels .place", "厨房")
    page.click_the_view(-190, -100)
    page.shows("#notices", "地图外面")
    page["#notices button"].click()

    page.click_the_view()
    page.press("#go")
    page.shows(f"{LAST} .reply", "去(")
    page.type("去厨房把红色的盒子拿过来")
    page.shows(f"{LAST} .goal", "拿起红色的盒子")
    served.session.processes.running[CHAT].kill()
    page.shows("#notices", "正在重启")
    page.shows(f"{LAST} .note", "已中断")
    shown = " ".join(page.texts("#notices, nav, footer button :not(kbd), #states, .entry:nth-last-child(-n+2)"))
    assert set(re.findall("[A-Za-z_]+", shown)) <= {"car", "chat_node"}

    page["#language"].click()
    page.shows(f"{LAST} .step", "bring the red box from the kitchen to you")
    served.session.robot.wait_until_ready(60)


def test_each_state_of_hearing_is_shown_whole(page, publisher, until):
    page.press("#listen")
    page.shows_whole("#hearing", "voice part is not running")
    assert page.live_microphones() == 0
    page["#listen"].click()

    state = publisher(String, "hearing_state", LATCHED)
    state.publish(String(data="loading"))
    page.run("window.permission = new Promise((give) => (window.allow = give))")
    page.hold("#hold")
    page.shows_whole("#hearing", "not open yet")
    page.run("allow()")
    page.shows_whole("#hearing", "Loading the speech model")
    state.publish(String(data="asleep"))
    page.shows_whole("#hearing", "Speak now")
    page.let_go()
    page.shows_whole("#hearing", "Thinking")
    until(lambda: page.live_microphones() == 0)

    page.press("#listen")
    for code, words in (("thinking", "Thinking"), ("awake", "No wake word"), ("asleep", '"hey robot"')):
        state.publish(String(data=code))
        page.shows_whole("#hearing", words)
    page.run("tracks.at(-1).stop()")
    page.shows("#notices", "no longer listening")
    assert (page.texts("#hearing"), page["#listen"].get_attribute("aria-pressed")) == ([""], "false")


def test_a_link_from_before_a_restart_has_expired(served, browser, publisher, monkeypatch, until):
    tokens = iter(["first", "second"])  # as when it serves other hosts
    monkeypatch.setattr(AccessCheck, "for_host", lambda _: AccessCheck(next(tokens)))
    publisher(String, "hearing_state", LATCHED).publish(String(data="asleep"))
    with serve_page(served.session, "127.0.0.1", [0]) as url:
        page = browser.open(url)
        page.press("#listen")
        page.shows("#hearing", "hey robot")
    with serve_page(served.session, "127.0.0.1", [urlsplit(url).port]):
        page.shows_whole("#link-state", "expired")
        page.hold("#hold")
        page.shows("#notices", "cannot hear this page")
        assert page.live_microphones() == 0
        page.let_go()
        page.window.refresh()
        assert all(words in page["body"].text for words in ("has expired", "已失效"))


def test_the_pop_up_closes_and_stays_in_view_over_a_keyboard(page):
    page.shows("#labels .place")
    escape = partial(page["#spot-name"].send_keys, Keys.ESCAPE)
    for dismiss in (escape, partial(page.click_the_view, 0, -60), page["#sentence"].click):
        page.click_the_view()
        assert page["#spot"].is_displayed()
        dismiss()
        assert not page["#spot"].is_displayed()

    page.click_the_view(0, 30)
    resize(page.window, PHONE_PX[0], 480)
    for control in ("#spot-name", "#go", "#stop"):
        page.shows_whole(control)
    page["#spot-name"].send_keys("阳台", Keys.ENTER)
    page.shows(f"{LAST} .reply", "阳台")
    assert page.texts(f"{LAST} h3") == ["Name the spot on the map"]


def test_what_was_taught_is_listed_and_deleted(page, served, until):
    lessons = ("every day at 8 am remind me to stretch", "stay out of the bathroom", "when I say dance, turn left")
    for lesson in lessons:
        served.session.robot.say(lesson).wait(30)
    served.session.robot.send([{"intent": "remember_place", "slots": {"name": "nook", "x": 1, "y": 1}}]).wait(30)
    page["#tab-lists"].click()
    page.shows("#lists .routines", "danceturn left 90 degrees")
    page.shows("#lists .places", "nook")
    assert page.run(SMALL_TARGETS) == []
    for section in ("schedules", "keep_out", "routines", "places"):
        while count := len(page.texts(f"#lists .{section} .delete")):
            page.press(f"#lists .{section} .delete")
            assert page.texts(".delete[aria-pressed=true]") == ["Really delete"]
            page[".delete[aria-pressed=true]"].send_keys(Keys.ENTER)
            until(lambda section=section, count=count: len(page.texts(f"#lists .{section} .delete")) < count)
    assert not served.session.robot.say("go to the nook").wait(30)["ok"]

    page["#tab-examples"].click()
    page.shows("#examples button", "go to the kitchen")
    page.press("#examples button")
    page.shows_whole(f"{LAST} .step", "go to the kitchen")


def test_a_models_offer_is_answered_with_yes_or_no(page, served):
    page.type("the sofa would suit you")
    page.shows(f"{LAST} .offer button", "Yes")
    assert page.shows(f"{LAST} header .tag") == ["model"] and page.run(SMALL_TARGETS) == []
    page.press(".offer button:last-child")
    page.shows(f"{LAST} h3", "No")
    page.shows(f"{LAST} .reply")
    assert not page.texts(f".offer button, {LAST} .step")

    served.session.robot.say("I am thirsty", "voice").wait(30)
    page.shows(f"{LAST} .offer button", "Yes")
    page.press(".offer button")
    page.shows(f"{LAST} .step.running", "bring the water to you")
    page["#stop"].click()
    page.shows_whole("#stop-state", "The robot has the stop")
    page.shows(f"{LAST} .result", "canceled")
    assert served.gate_states[-1].stop_source == "page"


def test_the_view_is_drawn_with_every_name_or_its_dot_and_with_the_camera(page, served, publisher, until):
    def first_name_at():
        return page.run("return document.querySelector('#labels .place').style.transform")

    catalog = served.session.catalog
    page.run("window.paints = true")
    page.shapes()
    until(lambda: (page.warmth() > 40).mean() > 0.1)  # wooden floors, on a blue-grey ground
    page.run("window.paints = false")
    assert len(page.texts("#labels span")) == len(catalog.places) + len(catalog.flat.objects)
    assert f": {len(page.shows('#labels .dot'))}." in page["#crowded"].text

    before = first_name_at()
    ActionChains(page.window, duration=0).drag_and_drop_by_offset(page["#view"], 80, 0).perform()
    until(lambda: first_name_at() != before)
    page["#reset-view"].click()
    until(lambda: first_name_at() == before)

    images = publisher(Image, catalog.robot.camera_topic)
    frame = Image(width=64, height=48, step=192, encoding="rgb8", data=bytes(64 * 48 * 3))
    page["#show-camera"].click()
    until(lambda: images.publish(frame) or page["#camera img"].get_property("naturalWidth") == 64)
    page["#show-camera"].click()
    until(lambda: images.get_subscription_count() == 0)


@in_chromium_alone
def test_an_alarm_stays_until_it_is_pressed(page):
    page.type("I've fallen")
    page.shows(f"{LAST} .reply", "need help")
    page.type("yes")
    page.shows("#alarm", "I've fallen")
    page["#alarm"].click()
    assert not page["#alarm"].is_displayed()


@in_chromium_alone
def test_a_reload_in_mid_task_shows_the_goal_and_markup_stays_text(page):
    page.type("<script>document.title = 1</script><img src=x>")
    page.shows(f"{LAST} .reply")
    page.type(LONG_TURN)
    page.window.refresh()
    page.shows(f"{LAST} .goal", "turning")
    assert (page.texts("#log script, #log img"), page.window.title) == ([], "car1")


@in_chromium_alone
def test_the_robots_voice_is_asked_for_and_played_only_while_the_speaker_is_on(page, publisher, until):
    page["#voice"].click()
    page.shows_whole("#voice-state", "cannot speak")
    spoken = publisher(SpokenAudio, "spoken")
    page.run(NOTE_WHAT_IS_PLAYED)
    sentence = SpokenAudio(sample_rate_hz=16000, samples=[16384] * 800)
    assert until(lambda: spoken.publish(sentence) or page.run("return window.played")) == [0.05, 0.5]
    until(lambda: page.texts("#voice-state") == [""])
    page["#voice"].click()
    until(lambda: spoken.get_subscription_count() == 0)


def next_of(live, kind):
    for message in map(json.loads, live):
        if message["kind"] == "beat":
            live.send('{"do": "beat"}')
        if message["kind"] == kind:
            return message["data"]
    raise AssertionError(f"No {kind} came.")


def test_late_sound_is_dropped_and_what_follows_is_not_joined_to_what_came_before(served, until):
    blocks, node = [], served.session.robot.node
    listener = node.create_subscription(Audio, "audio", blocks.append, 10)
    with connect(served.socket_url, max_queue=None) as live:
        for number, (age_s, breaks) in enumerate([(0, 0), (0, 0), (4, 0), (0, 0), (0, 1)]):
            live.send(AUDIO_HEADER.pack(16000, 1, breaks, time.monotonic() - age_s) + bytes([number, 0]))
        until(lambda: len(blocks) == 4)
    node.destroy_subscription(listener)
    senders = [block.sender for block in blocks]
    assert [block.data[0] for block in blocks] == [0, 1, 3, 4]
    assert senders[0] == senders[1] and len(set(senders)) == 3


@in_chromium_alone
def test_a_closed_page_leaves_the_simulator_alone(served, browser, until):
    browser.close()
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
        command = {"do": "yes", "card": "none", "language": "en", "seen_s": next_of(live, "beat")}
        refusals = {
            "rubbish": "bad_request",
            b"1": "bad_request",
            json.dumps(command | {"language": "fr"}): "bad_request",
            json.dumps(command | {"seen_s": 1e12}): "lapsed",
            json.dumps(command): "offer_lapsed",
        }
        for message, refusal in refusals.items():
            live.send(message)
            assert next_of(live, "answer")["refusal"] == refusal


def test_a_port_that_was_asked_for_and_is_taken_is_named(served):
    taken = urlsplit(served.url).port
    with pytest.raises(Car1Error, match=f"port {taken}"), serve_page(served.session, "127.0.0.1", [taken]):
        pass


# A slow simulation leaves a busy machine's cores to recognition.
@in_chromium_alone
@pytest.mark.parametrize("served", [{"parts": "body,chat,voice", "speed": 0.1}], indirect=True, ids=["hearing"])
def test_commands_are_spoken_through_the_microphone(page, served, until, speech):
    def say(clip, step, begin, end):
        """A browser that is short of CPU loses sound. The robot then only asks or warns, and the user says it again."""
        samples, rate_hz = soundfile.read(clip)
        soundfile.write(speech, np.pad(samples, rate_hz), rate_hz)
        for _ in range(3):
            begin()
            deadline_s = time.monotonic() + 25
            while step not in "".join(page.texts(".entry .step")) and time.monotonic() < deadline_s:
                time.sleep(0.1)
            end()
            until(lambda: not page.live_microphones())
            if step in "".join(page.texts(".entry .step")):
                break
        page.shows(".entry .step", step)

    # The first sound loads the speech model, and a sentence that waited too long for that would be dropped.
    node, states = served.session.robot.node, []
    node.create_subscription(String, "hearing_state", states.append, LATCHED)
    audio = node.create_publisher(Audio, "audio", 1)
    silence = Audio(sample_rate_hz=16000, channels=1, encoding="s16", data=bytes(640))
    until(lambda: audio.publish(silence) or String(data="asleep") in states)

    say(CONFIG_DIR / "clips/fetch_red_box.flac", "bring the red box", partial(page.hold, "#hold"), page.let_go)
    page.shows(".entry header .tag", "heard")

    served.session.robot.stop()
    hands_free = partial(page.press, "#listen")
    say(Path(__file__).parents[1] / "hearing/clips/wake_zh.flac", "move forward", hands_free, hands_free)
