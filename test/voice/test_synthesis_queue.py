import time

import pytest

from car1_llm.speaking import synthesis_queue
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.synthesis_queue import REST_AFTER_S, SynthesisQueue


def test_voices_are_put_to_rest_and_come_back_when_someone_speaks(tmp_path, monkeypatch):
    monkeypatch.setattr(synthesis_queue, "usual_phrases", lambda _: ())
    robot = SynthesisQueue(SpeakingSettings(speech_cache_dir=tmp_path), pytest.fail)

    def said(text, now_s):
        robot.say("", text, "en", now_s)
        while not (sound := robot.tick(now_s)):
            time.sleep(0.02)
        for _ in range(2):  # the reply, and then whatever it prepares
            while robot.tick(now_s + 10) or robot.busy:
                time.sleep(0.02)
        return sound.text

    try:
        assert said("Good morning", 0) == "Good morning"
        robot.tick(REST_AFTER_S / 2)
        assert robot._worker.running
        robot.tick(2 * REST_AFTER_S)
        assert not robot._worker.running
        robot.expect_reply(1000)
        robot.tick(1000)
        assert robot._worker.running
        assert said("Good evening", 1001) == "Good evening"
    finally:
        robot.close()
