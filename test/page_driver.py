"""A user at the page, and a network between them that can stall."""

import socket
import threading
from contextlib import suppress
from io import BytesIO
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import numpy as np
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from bench.browsers import resize

PHONE_PX = (390, 844)
# Painting in software takes both cores, so shapes are only counted unless a test sets `paints`.
# A busy machine can pass for a stalled link, so link.js's SILENT_MS is longer unless a test sets `mindsStalls`.
PREPARE = """
if (window.errors) return;
window.errors = [];
onerror = (message) => errors.push(message);
onunhandledrejection = ({ reason }) => errors.push(String(reason));

const gl = WebGL2RenderingContext.prototype;
const { clear, drawArraysInstanced } = gl;
gl.clear = function (mask) {
  window.shapes = 0;
  if (window.paints) clear.call(this, mask);
};
gl.drawArraysInstanced = function (...batch) {
  window.shapes += batch[3];
  if (window.paints) drawArraysInstanced.apply(this, batch);
};

const wait = setTimeout;
window.setTimeout = (work, ms, ...rest) => wait(work, ms === 1400 && !window.mindsStalls ? 9000 : ms, ...rest);

window.tracks = [];
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => {
  await window.permission;
  const stream = await ask(wish);
  tracks.push(...stream.getTracks());
  return stream;
};
"""
# Whole within the window and within every box that clips it, with nothing over it.
IS_IN_VIEW = """
const node = [...document.querySelectorAll(arguments[0])].at(-1);
if (!node) return false;
const { left, top, right, bottom, height } = node.getBoundingClientRect();
const points = [[(left + right) / 2, top + 2], [(left + right) / 2, bottom - 2], [left + 2, top + height / 2], [right - 2, top + height / 2]];
return node.scrollWidth <= node.clientWidth && points.every((point) => node.contains(document.elementFromPoint(...point)));
"""  # noqa: E501


class Page:
    def __init__(self, window, until):
        self.window, self.until, self.run = window, until, window.execute_script

    def __getitem__(self, selector):
        return self.window.find_element("css selector", selector)

    def open(self, url):
        """A page that is open already stays, since loading one takes longer than most tests."""
        resize(self.window, *PHONE_PX)
        if self.window.current_url != url:
            self.window.get(url)
        self.run(PREPARE)
        self.run("document.querySelectorAll('#tab-log, #notices button').forEach((button) => button.click())")
        self.shows("#examples button")  # the last of the server's work for a new page
        self.wait_for_link()
        if self.run("return document.documentElement.lang") != "en":
            self["#language"].click()
        return self

    def close(self):
        self.window.get("about:blank")

    def wait_for_link(self):
        self.until(lambda: self.texts("#status") in (["connected"], ["已连接"]))

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)", selector)

    def shows(self, selector, text=""):
        try:
            return self.until(lambda: [shown for shown in self.texts(selector) if text in shown])
        except AssertionError:
            raise AssertionError(f"No {text!r} in {selector}: {self.texts('.entry, #notices')[-4:]}") from None

    def shows_whole(self, selector, text=""):
        self.shows(selector, text)
        self.until(lambda: self.run(IS_IN_VIEW, selector))

    def press(self, selector):
        self.wait_for_link()
        self[selector].click()

    def type(self, sentence):
        """On a machine so busy that it lapses, the sentence comes back into the box."""
        self["#sentence"].send_keys(sentence)
        self.until(lambda: self["#sentence"].send_keys(Keys.ENTER) or sentence in self.texts(".entry:last-child h3"))

    def hold(self, selector):
        ActionChains(self.window, duration=0).click_and_hold(self[selector]).perform()

    def let_go(self):
        ActionChains(self.window, duration=0).release().perform()

    def click_the_view(self, x_px=0, y_px=10):
        """From its centre."""
        ActionChains(self.window, duration=0).move_to_element_with_offset(self["#view"], x_px, y_px).click().perform()

    def shapes(self):
        """How many the latest frame has, once it has the robot, the things and the places."""
        self.shows("#labels .thing")
        self.shows("#labels .place")
        return self.until(lambda: self.run("document.getElementById('reset-view').click(); return window.shapes"))

    def warmth(self):
        """Red less blue, for each pixel of the view."""
        red, _, blue = np.asarray(Image.open(BytesIO(self["#view"].screenshot_as_png)).convert("RGB"), int).T
        return red - blue

    def live_microphones(self):
        return self.run("return tracks.filter((track) => track.readyState === 'live').length")


class Relay(ThreadingTCPServer):
    """On loopback. While it does not flow it keeps every byte, as a bad Wi-Fi link does."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relayed)
        self.target = ("127.0.0.1", urlsplit(url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.flows = threading.Event()
        self.flows.set()
        self.open_sockets = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def lose_connections(self):
        """With the bytes that they held."""
        for end in self.open_sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self.flows.set()

    def server_close(self):
        self.flows.set()
        self.shutdown()
        super().server_close()


class _Relayed(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.target) as far:
            self.server.open_sockets += [far, self.request]
            back = threading.Thread(target=self._pump, args=(far, self.request), daemon=True)
            back.start()
            self._pump(self.request, far)
            back.join()

    def _pump(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and self.server.flows.wait():
                sink.sendall(data)
            self.server.flows.wait()
            sink.shutdown(socket.SHUT_WR)
