"""Downloads, from a hub on loopback."""

import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from car1_common.errors import Car1Error
from car1_common.models import local_file, model_files
from car1_common.settings import Settings

WEIGHTS = bytes(range(256)) * 400


class Hub(BaseHTTPRequestHandler):
    cuts_short = True

    def do_HEAD(self, first=0):
        self.send_response(206 if first else 200)
        for name, value in {"X-Repo-Commit": "a" * 40, "ETag": '"b"', "Content-Length": len(WEIGHTS) - first}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def do_GET(self):
        first = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")[0])
        self.do_HEAD(first)
        self.wfile.write(WEIGHTS[first : 1000 if self.cuts_short else None])

    def log_message(self, *_):
        pass


def test_a_download_that_is_cut_short_is_named_and_never_taken_for_the_model(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("time.sleep", lambda _: None)  # between the client's retries
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = Settings(hub=f"http://127.0.0.1:{server.server_port}")
        try:
            with pytest.raises(Car1Error, match=r"Cannot download weights\.bin of some/model"):
                model_files(settings, "some/model", ["weights.bin"])
            assert local_file(settings, "some/model", "weights.bin") is None
            monkeypatch.setattr(Hub, "cuts_short", False)
            assert (model_files(settings, "some/model", ["weights.bin"]) / "weights.bin").read_bytes() == WEIGHTS
        finally:
            server.shutdown()


class SocksProxy(Hub):
    """It takes a SOCKS 5 request for any host by name, and then answers as the hub."""

    cuts_short = False

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.rfile.read(self.rfile.read(5)[4] + 2)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


class Mirror(Hub):
    """As a mirror does, it passes on the hub's pointer to Xet's storage."""

    cuts_short = False

    def end_headers(self):
        self.send_header("X-Xet-Hash", "c" * 64)
        self.send_header("X-Xet-Refresh-Route", f"http://127.0.0.1:{self.server.server_port}/no-token")
        super().end_headers()


@pytest.mark.parametrize("handler", [Mirror, SocksProxy])
def test_a_download_goes_through_the_mirror_or_the_proxy(handler, tmp_path):
    environment = {name: value for name, value in os.environ.items() if not re.search("^hf_|_proxy$", name, re.I)}
    script = (
        "import sys; from car1_common.models import *;"
        "print(model_files(Settings(hub=sys.argv[1]), 'some/model', ['weights.bin']), end='')"
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.server_port}"
        hub, proxy = (f"http://{address}", "") if handler is Mirror else ("http://localhost:1", f"socks://{address}")
        try:
            environment |= {"HF_HOME": str(tmp_path), "all_proxy": proxy}
            folder = subprocess.check_output([sys.executable, "-c", script, hub], env=environment, text=True)
        finally:
            server.shutdown()
    assert (Path(folder) / "weights.bin").read_bytes() == WEIGHTS
