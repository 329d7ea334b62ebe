"""Live listening with the real models, on a scripted clock."""

from concurrent.futures import Future

import numpy as np
import pytest
from scenarios import until

from car1_llm.hearing.audio import read_audio, silence
from car1_llm.hearing.live_sources import LiveAudioSources
from car1_llm.hearing.speech_models import SpeechModels
from car1_llm.hearing.wake_state import WakeState
from car1_llm.mel import RATE_HZ
from car1_llm.replies import reply

BLOCK = RATE_HZ // 25


class Room:
    def __init__(self, speech_models, clips, push_to_talk=False):
        self.live = LiveAudioSources(speech_models, WakeState(8, push_to_talk), outlet=self, worker=self)
        self.now_s, self._clips, self.epochs, self.went_on = 1000.0, clips, [], []
        self.brakes, self.signals, self.heard, self.ids, self.said, self.notices = [], [], [], [], [], []

    def submit(self, work):
        future = Future()
        future.set_result(work())
        return future

    def brake(self):
        self.brakes.append(self.now_s)

    def signal(self, name, on):
        self.signals.append((name, on, self.now_s))

    def utter(self, utterance_id, heard, sender, epoch):
        self.epochs.append(epoch)
        self.ids.append(utterance_id)
        self.heard.append(heard)

    def go_on(self, epoch):
        self.went_on.append(epoch)

    def say(self, language, key, **values):
        self.said.append(reply(language, key, **values))

    def notify(self, text):
        self.notices.append(text)

    def play(self, sound, sources=("microphone",), held=False):
        """A clip by name, or samples."""
        samples = read_audio(self._clips / f"{sound}.flac") if isinstance(sound, str) else sound
        for first in range(0, len(samples), BLOCK):
            self.now_s += BLOCK / RATE_HZ
            for source in sources:
                self.live.feed(source, samples[first : first + BLOCK], self.now_s, self.now_s, held)
        return self

    def wait(self, duration_s):
        """No sound arrives at all."""
        for _ in range(round(duration_s * 10)):
            self.now_s += 0.1
            self.live.tick(self.now_s)
        return self


@pytest.fixture
def room(speech_models, clips):
    return Room(speech_models, clips)


def test_speech_outside_a_conversation_leaves_no_trace(room):
    room.play("go_kitchen").play(silence(1)).play("other_name").play(silence(2))
    assert room.heard == room.said == room.notices == []
    assert "slow" not in {name for name, _, _ in room.signals}


@pytest.mark.parametrize(("clip", "meant"), [("wake_zh", "向前走一米"), ("wake_en", "go to the kitchen")])
def test_the_wake_word_in_one_breath_with_a_command(room, dialogue, clip, meant):
    (heard,) = room.play(clip).play(silence(1)).heard
    assert dialogue.peek(heard.text).intents == dialogue.peek(meant).intents


def test_the_wake_word_alone_opens_a_conversation_that_ends(room):
    room.play("wake_alone").play(silence(1))
    assert (room.said, room.heard) == ([reply("zh", "listening")], [])
    assert len(room.play("forward_1m").play(silence(9)).heard) == 1
    assert len(room.play("forward_1m").play(silence(1)).heard) == 1


def test_when_addressed_it_slows_at_the_first_sound_and_picks_up_again(room):
    speech_s = room.now_s + 0.5
    room.play("remark", held=True).play(silence(2))
    slows = [(on, at_s) for name, on, at_s in room.signals if name == "slow"]
    assert slows[0][0] and slows[0][1] - speech_s < 0.15 and not slows[-1][0]
    assert np.diff([at_s for _, at_s in slows]).max() < 0.5


def test_stop_needs_no_wake_word(room):
    room.live.moving = True
    room.play("stop_en").play(silence(1))
    assert room.brakes and not room.heard


def test_a_sentence_ends_when_the_button_is_released_but_not_when_its_sound_breaks_off(room, clips):
    speech = read_audio(clips / "forward_1m.flac")[: -RATE_HZ // 2]
    assert room.play(speech, ["topic"], held=True).wait(7).heard == []
    assert "broke off" in room.notices[0]
    assert len(room.play(speech, ["topic"], held=True).play(silence(0.02), ["topic"]).wait(2).heard) == 1


def test_a_stall_does_not_cut_a_sentence_in_two(room, clips, dialogue):
    first, second = np.split(read_audio(clips / "walk_then_turn.flac"), [round(1.4 * RATE_HZ)])
    (heard,) = room.play(first, ["topic"], held=True).wait(3).play(second, ["topic"], held=True).wait(2).heard
    assert [intent.name for intent in dialogue.peek(heard.text).intents] == ["walk", "turn"]


def test_a_command_that_two_sources_hear_runs_once(room):
    assert len(room.play("forward_1m", ["topic", "microphone"], held=True).wait(2).heard) == 1


def test_with_push_to_talk_the_wake_word_does_nothing(speech_models, clips):
    assert Room(speech_models, clips, push_to_talk=True).play("wake_zh").play(silence(1)).heard == []


def test_only_enrolled_voices_command_if_so_set(settings, catalog, speech_models, clips):
    strict = SpeechModels(settings.model_copy(update={"enrolled_only": True}), catalog)
    strict.recogniser = speech_models.recogniser
    room = Room(strict, clips).play("forward_1m", held=True)
    assert (room.heard, room.said) == ([], [reply("zh", "voice_not_enrolled")])
    assert [heard.only_stop for heard in room.play("stop_zh", held=True).heard] == [True]


def test_a_sentence_carries_the_epoch_at_which_its_speech_began(room, clips):
    samples = read_audio(clips / "forward_1m.flac")
    room.live.epoch, middle = 3, len(samples) // BLOCK // 2 * BLOCK
    room.play(samples[:middle], held=True)
    room.live.epoch = 4
    assert room.play(samples[middle:], held=True).play(silence(1)).epochs == [3]


def test_enrolling_gathers_sentences_that_command_nothing(settings, catalog, speech_models, clips, tmp_path):
    own = SpeechModels(settings.model_copy(update={"data_dir": tmp_path}), catalog)
    own.recogniser = speech_models.recogniser
    room, turn = Room(own, clips), {"kind": "chat", "person": "小明", "language": "zh"}
    room.play("right_45", held=True).play(silence(1))
    room.live.understood(room.ids[0], turn | {"request": "enrol_voice"}, room.now_s)
    room.play("carry_medicine").play(silence(1))
    assert room.said == [reply("zh", "enrol_say_more"), reply("zh", "enrol_done", name="小明")]
    assert [heard.speaker for heard in room.play("walk_then_turn").play(silence(1)).heard] == ["", "小明"]
    room.live.understood("typed", turn | {"request": "forget_voice"}, room.now_s)
    assert own.speakers.names() == []
    assert room.said[-1] == reply("zh", "voice_forgotten", name="小明")


@pytest.mark.parametrize(
    ("own", "person", "stops"),
    [("go_bedroom", "stop_en", True), ("go_bedroom", None, False), ("walk_then_turn", None, False)],
)
def test_a_stop_over_the_robots_first_words_brakes_it_and_its_own_words_do_not(room, clips, own, person, stops):
    played = read_audio(clips / f"{own}.flac")
    microphone = np.concatenate([silence(0.08), 0.05 * played, silence(1.5)])
    if person:
        word = read_audio(clips / f"{person}.flac")
        microphone[RATE_HZ // 2 :][: len(word)] += word
    room.live.moving = True
    room.play(silence(0.2))
    room.live.robot_speaks((played * 32767).astype(np.int16), RATE_HZ, room.now_s, "")
    assert bool(room.play(microphone).brakes) == stops


def test_the_talk_button_quiets_the_robot_so_that_a_short_sentence_is_heard(room, clips):
    played = (read_audio(clips / "walk_then_turn.flac") * 32767).astype(np.int16)
    room.play(silence(0.04), ["topic"]).live.robot_speaks(played, RATE_HZ, room.now_s, "")
    assert room.play(silence(0.04), ["topic"], held=True).signals == [("hush", True, room.now_s)]
    room.live.robot_speaks(played[:0], RATE_HZ, room.now_s, "")
    assert room.play("stop_zh", ["topic"], held=True).play(silence(1), ["topic"], held=True).heard


def test_damaged_voiceprints_and_a_missing_second_model_are_told_and_commands_still_work(
    settings, catalog, clips, tmp_path
):
    (tmp_path / "voiceprints.json").write_text("{")
    told, chosen = [], {"data_dir": tmp_path, "asr_model": f"base,{tmp_path}/absent"}
    speech_models = SpeechModels(settings.model_copy(update=chosen), catalog, told.append, waits=False)
    speech_models.prepare()
    until(lambda: told)
    assert Room(speech_models, clips).play("forward_1m", held=True).play(silence(1)).heard
    assert "absent" in told[0] and "damaged" in told[1]


def test_a_prohibition_that_lost_its_first_word_to_the_button_is_only_offered(room, clips, dialogue):
    speech = read_audio(clips / "negated.flac")[round(0.85 * RATE_HZ) :]
    (heard,) = room.play(speech, ["topic"], held=True).play(silence(0.02), ["topic"]).wait(2).heard
    assert dialogue.peek(heard.text).acts and not dialogue.peek(heard.text, doubt=heard.doubt).acts


def play_from_pages(room, *sounds):
    for first in range(0, max(map(len, sounds)) + RATE_HZ, BLOCK):
        room.now_s += BLOCK / RATE_HZ
        for page, sound in enumerate(sounds):
            block = np.pad(sound[first : first + BLOCK], (0, BLOCK))[:BLOCK]
            room.live.feed("topic", block, room.now_s, room.now_s, sender=str(page))


def test_a_stop_is_heard_from_a_second_page(room, clips):
    room.live.moving, stop = True, read_audio(clips / "stop_en.flac")
    play_from_pages(room, silence(1), stop)
    assert (len(room.brakes), room.went_on) == (1, [])


def test_a_command_that_two_pages_hear_runs_once(room, clips):
    play_from_pages(room, *[read_audio(clips / "wake_zh.flac")] * 2)
    assert len(room.heard) == 1


@pytest.mark.parametrize(("backlog_s", "heard", "notices"), [(5, 1, False), (30, 0, True)])
def test_speech_that_waited_for_the_models_is_heard_or_reported(room, clips, backlog_s, heard, notices):
    room.live.feed("topic", read_audio(clips / "forward_1m.flac"), room.now_s, room.now_s + backlog_s, held=True)
    assert (len(room.wait(2).heard), bool(room.notices)) == (heard, notices)


def tell(room, text):
    room.now_s += 1
    room.live.take_transcript(room.live.transcribe(text, room.now_s).result(), 0, room.now_s, room.now_s)
    return [(heard.text, heard.doubt) for heard in room.heard]


def test_another_nodes_transcripts_need_the_wake_word_but_for_a_stop(room):
    room.live.moving = True
    assert tell(room, "去厨房") == tell(room, "停下") == [] and len(room.brakes) == 1
    assert tell(room, "小菲小菲，去我室") == [("去卧室", "")]


def test_the_robots_reply_does_not_come_back_from_another_nodes_recogniser(room):
    room.live.wake_state.woke(room.now_s)
    room.live.robot_replies("好的，我去厨房把红色的盒子拿给你。", room.now_s)
    assert tell(room, "好的我去厨房把红色的盒子拿给你") == []
    assert tell(room, "去厨房") == [("去厨房", "words")]
    assert tell(room, "向左转")[-1] == ("向左转", "")
