"""Recognisers that give only text, and the ladder of models."""

import io
import json
import threading
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import soundfile

from car1_common.errors import Car1Error
from car1_llm.hearing import engine_ladder
from car1_llm.hearing.audio import silence
from car1_llm.hearing.speech_models import SpeechModels


@pytest.fixture(scope="module")
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            form = BytesParser().parsebytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
            fields = {
                part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
                for part in form.get_payload()
            }
            server.asked = (self.path, self.headers["Authorization"], fields)
            self.send_response(server.answer[0])
            self.end_headers()
            self.wfile.write(server.answer[1].encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def by_server(server, settings, catalog, speech_models, monkeypatch):
    monkeypatch.setenv("CAR1_LLM_KEY", "the language model's")
    chosen = settings.model_copy(update={"asr_server": f"http://127.0.0.1:{server.server_port}/v1"})
    monkeypatch.setattr(speech_models.recogniser, "engines", SpeechModels(chosen, catalog).engines)
    return lambda: speech_models.recognise(silence(2), addressed=False)


def test_a_server_gets_a_wave_file_and_no_prompt_or_foreign_key(server, by_server):
    server.answer = (200, json.dumps({"text": " 小飛小飛,去我室\n[BLANK_AUDIO]"}))
    heard = by_server()
    assert (heard.woken, heard.text, heard.doubt) == (True, "去卧室", "")
    path, key, fields = server.asked
    assert (path, key, set(fields)) == ("/v1/audio/transcriptions", None, {"file", "model", "response_format"})
    assert soundfile.info(io.BytesIO(fields["file"])).duration == 2


@pytest.mark.parametrize("answer", [(404, "no such model"), (200, '{"error": "no such model"}')])
def test_a_servers_refusal_is_told(server, by_server, answer):
    server.answer = answer
    with pytest.raises(Car1Error, match="no such model"):
        by_server()


@pytest.mark.parametrize(
    ("text", "meant", "outright"),
    [
        ("气除房", "去厨房", True),
        ("<|zh|>向又转九十度", "向右转九十度", True),
        ("TURN WRITE", "turn right", True),
        ("把被子拿过来", "把杯子拿过来", False),
    ],
)
def test_a_bare_transcript_is_matched_by_sound(speech_models, dialogue, text, meant, outright):
    heard = speech_models.recogniser.read(text, addressed=True)
    assert (heard.turn.intents, not heard.doubt) == (dialogue.peek(meant).intents, outright)


def test_a_right_transcript_keeps_its_plan(speech_models, dialogue, catalog):
    for text in (texts[0] for skill in catalog.skills.values() for texts in skill.examples.values()):
        heard = speech_models.recogniser.read(text, addressed=True)
        assert dialogue.peek(heard.text, doubt=heard.doubt).intents == dialogue.peek(text).intents


def test_a_second_model_is_left_out_until_it_has_downloaded(settings, monkeypatch):
    asked, may_finish = threading.Event(), threading.Event()

    def folder(_settings, index):
        if index:
            asked.set()
            may_finish.wait()

    monkeypatch.setattr(engine_ladder, "whisper_folder", folder)
    monkeypatch.setattr(engine_ladder, "is_at_hand", lambda *_: False)
    monkeypatch.setattr(engine_ladder, "Whisper", lambda *_: "a model")
    before = set(threading.enumerate())
    ladder = engine_ladder.EngineLadder(settings.model_copy(update={"asr_model": "base,small"}), print, waits=False)
    assert ladder.engine(0) and asked.wait(60) and len(ladder) == 1
    (download,) = set(threading.enumerate()) - before
    may_finish.set()
    download.join()
    assert len(ladder) == 2
