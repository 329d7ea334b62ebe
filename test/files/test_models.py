"""Downloads, from a hub on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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
