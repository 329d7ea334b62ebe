"""Recognition by any server with OpenAI's /v1/audio/transcriptions."""

import io
import os

import httpx2
import soundfile
from pydantic import BaseModel, ValidationError

from car1_common.errors import Car1Error
from car1_common.proxies import name_socks_version
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.text_decoding import TextDecoding
from car1_llm.mel import RATE_HZ, Samples
from car1_llm.model.endpoint import endpoint_at

KEY_VARIABLE = "CAR1_ASR_KEY"
PATH = "/audio/transcriptions"
TIMEOUT = httpx2.Timeout(10.0, connect=3.0)
MAX_ANSWER_BYTES = 100_000
MAX_CAUSE_CHARS = 200


class _Answer(BaseModel):
    text: str


class ServerEngine:
    """It sends no prompt, so what comes back does not lean toward a command."""

    def __init__(self, settings: HearingSettings) -> None:
        url = settings.asr_server.rstrip("/").removesuffix(PATH)
        try:
            endpoint = endpoint_at(url)
        except Car1Error:
            raise Car1Error(f"Write asr_server as http://127.0.0.1:8081/v1, and put a key in {KEY_VARIABLE}.") from None
        key = os.environ.get(KEY_VARIABLE, "").strip()  # never the endpoint's own, which is the language model's
        if not (key.isascii() and key.isprintable()):
            raise Car1Error(f"{KEY_VARIABLE} has characters that no key has. Copy it again.")
        name_socks_version()
        self._url, self._model = endpoint.url + PATH, settings.asr_server_model
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx2.Client(headers=headers, timeout=TIMEOUT, trust_env=not endpoint.is_local)

    def listen(self, speech: Samples) -> TextDecoding:
        wave = io.BytesIO()
        soundfile.write(wave, speech, RATE_HZ, "PCM_16", format="WAV")
        try:
            succeeded, answer = self._post(wave.getvalue())
        except httpx2.HTTPError as error:
            raise Car1Error(f"The speech server at {self._url} does not answer ({error}).") from None
        try:
            if succeeded:
                return TextDecoding(_Answer.model_validate_json(answer).text)
        except ValidationError:
            pass
        cause = " ".join(answer.decode(errors="replace").split())[:MAX_CAUSE_CHARS]
        raise Car1Error(f"The speech server at {self._url} gave no transcript: {cause}")

    def _post(self, wave: bytes) -> tuple[bool, bytes]:
        files, fields = {"file": ("speech.wav", wave, "audio/wav")}, {"model": self._model, "response_format": "json"}
        with self._client.stream("POST", self._url, files=files, data=fields) as response:
            answer = next(response.iter_bytes(MAX_ANSWER_BYTES), b"")
            return response.is_success, answer if response.is_success else b"%d " % response.status_code + answer
