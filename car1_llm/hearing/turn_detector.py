"""Turn-taking: sound in, finished sentences out. Time is counted in samples, so a file behaves like a microphone."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from car1_llm.hearing.brake_review import BEFORE_FRAMES, BrakeReview, Frame, IsTalk
from car1_llm.hearing.openings import OPENING_FRAMES, lacks_beginning
from car1_llm.hearing.running_talk import holds_stop_word
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.vad import FRAME, FRAME_S
from car1_llm.mel import Samples

LEAD_IN_FRAMES = 10  # kept from before the detector's onset, which comes late
LEAD_OUT_FRAMES = 3
MIN_SPEECH_FRAMES = 3  # less is a click

# How long a silence ends the turn, by what has been said so far.
PAUSE_S = 0.09  # recognition starts here, and is thrown away if the speaker goes on
COMPLETE_WAIT_S = 0.28
OTHER_WAIT_S = 1.0
UNFINISHED_WAIT_S = 2.0

CONTINUATION_S = 1.5
MAX_TURN_S = 25.0  # Whisper's window is 30 s
MAX_LATE_S = 10.0  # a command that is recognised later than this would surprise its speaker
WAKE_SEARCH_EVERY_S = 1.2
WAKE_WORD_FRAMES = 60
STOP_WORD_S = 1.0
MAX_CRY_S = 1.5
RESUMING_S = 1.0  # from taking a brake back until the robot is seen to move


@dataclass(frozen=True)
class Brake:
    at_s: float
    text: str = ""  # if it took recognition to hear the stop
    since_s: float = 0.0  # how long ago that speech ended


@dataclass(frozen=True)
class Reviewed:
    """Follows a brake of the reflex's, or several that came close together."""

    needless: bool  # nobody said stop, so the robot may go on


@dataclass(frozen=True)
class Woke:
    """The wake word was heard. Its sentence may still be going on."""


@dataclass(frozen=True)
class Said:
    transcript: Transcript
    samples: Samples
    continuation: bool
    since_s: float  # how long ago the speech ended


@dataclass(frozen=True)
class Dropped:
    """A sentence for the robot will not be passed on."""

    why: str  # the end of a `dropped_` reply's key
    limit_s: float = 0.0


Event = Brake | Reviewed | Woke | Said | Dropped
Recognise = Callable[[Samples, bool], Future[Transcript]]  # (speech, whether it needs no wake word)


class Reflex(Protocol):
    @property
    def is_certain(self) -> bool: ...
    def feed(self, samples: Samples) -> bool: ...
    def reset(self) -> None: ...


@dataclass
class _Job:
    future: Future[Transcript]
    frame_count: int
    spoke_s: float | None  # the end of the speech that it covers; None if it was cut in mid-speech


@dataclass
class _Turn:
    frames: list[Samples]
    addressed: bool
    began_s: float
    resumed_s: float  # when speech last followed a pause
    spoke_s: float
    submitted_s: float
    opening: list[Samples]  # of its stream
    after_s: float  # since that began
    speech_frames: int = 0
    job: _Job | None = None
    transcript: Transcript | None = None  # of all the speech so far
    woken: bool = False
    cried: bool = False  # its beginning was a cry for help, so all of it is kept
    braked_s: float | None = None
    void: bool = False
    pressed_late: bool = False  # it began before the talk button was held
    judged: bool = False  # some of it has been recognised


@dataclass
class TurnDetector:
    """`feed` never waits for recognition, so the stop reflex does not either."""

    is_speech: Callable[[Samples], bool]
    reflex: Reflex
    recognise: Recognise
    is_talk: IsTalk
    pause_s: float = PAUSE_S
    now_s: float = field(default=0.0, init=False)
    spoke_s: float = field(default=0.0, init=False)  # when speech was last heard

    def __post_init__(self) -> None:
        self._rest: Samples = np.zeros((2, 0), np.float32)
        self._recent: deque[Frame] = deque(maxlen=BEFORE_FRAMES)
        self._review: BrakeReview | None = None
        self._went_on_s = -math.inf
        self._turn: _Turn | None = None
        self._said_s = -CONTINUATION_S
        self._moving = False
        self._trusted_from_s = 0.0
        self.stream_began()

    @property
    def hears_speech(self) -> bool:
        """From the first sound of speech until it has been judged."""
        return self._turn is not None

    @property
    def is_addressed(self) -> bool:
        return self._turn is not None and (self._turn.addressed or self._turn.woken)

    @property
    def is_mid_speech(self) -> bool:
        return self._turn is not None and not self._turn.void and self.now_s - self._turn.spoke_s < COMPLETE_WAIT_S

    @property
    def is_idle(self) -> bool:
        return not (self._turn or self._review) and self.now_s - self._said_s >= CONTINUATION_S

    def feed(self, samples: Samples, *, addressed: bool, moving: bool, for_vad: Samples | None = None) -> list[Event]:
        """`addressed`: speech that begins now needs no wake word. `for_vad`: the same sound, with no trace of echo."""
        events: list[Event] = []
        due, self._rest = self._whole_frames(samples, samples if for_vad is None else for_vad)
        for frame, vad_frame in zip(*due, strict=True):
            self.now_s += FRAME_S
            # A robot that may go on by itself must hear a stop as if it were moving.
            may_move = moving or self._review is not None or self.now_s - self._went_on_s < RESUMING_S
            braked = self._is_stop(frame, may_move)
            self._take(Frame(frame, self.is_speech(vad_frame)), addressed)
            if braked:
                events.append(Brake(self.now_s))
            events += self._reviewed(braked)
            if turn := self._turn:
                turn.braked_s = self.now_s if braked else turn.braked_s
                events += self._advance(turn, may_move)
        return events

    def skip(self, samples: Samples) -> bool:
        """In place of `feed`, for sound that came too late to be heard. Whether it held speech."""
        self.lost_sound()
        due, self._rest = self._whole_frames(samples, samples)
        return sum(map(self.is_speech, due[0])) > 0

    def stream_began(self) -> None:
        """No sound came just before what is fed next."""
        self._opened_s = self.now_s
        self._opening: list[Samples] = []

    def button_pressed(self) -> None:
        """Speech that is going on is meant for the robot, but only its end may have been kept."""
        if self._turn and self.is_mid_speech and not self.is_addressed:
            self._turn.addressed = self._turn.pressed_late = True
            self._turn.transcript = self._turn.job = None

    def void_turn(self) -> None:
        """What is being said now will command nothing: some of it was lost, or another source has it."""
        self._said_s = -CONTINUATION_S
        if self._turn:
            self._turn.void = True

    def lost_sound(self) -> None:
        """Speech that is going on, or that follows at once, may lack a word such as "not"."""
        self._trusted_from_s = self.now_s + COMPLETE_WAIT_S
        self.uphold_brake()

    def uphold_brake(self) -> None:
        """The robot will not go on by itself."""
        if self._review:
            self._review.uphold()

    def drop_turn(self, why: str, limit_s: float = 0.0) -> list[Event]:
        """As `void_turn`, when the speaker would wonder why nothing happens."""
        turn = self._turn
        is_news = turn and not turn.void and (self.is_addressed or (why == "late" and not turn.judged))
        self.void_turn()
        return [Dropped(why, limit_s)] if is_news else []

    def _whole_frames(self, samples: Samples, for_vad: Samples) -> tuple[Samples, Samples]:
        """Of each of the two; and what is left over."""
        both = np.concatenate([self._rest, [samples, for_vad]], axis=1)
        count = both.shape[1] // FRAME * FRAME
        return both[:, :count].reshape(2, -1, FRAME), both[:, count:]

    def _lead_in(self) -> list[Samples]:
        return [frame.samples for frame in self._recent][-LEAD_IN_FRAMES:]

    def _is_stop(self, frame: Samples, moving: bool) -> bool:
        if moving and not self._moving:  # the word may have begun just before the motion did
            self.reflex.reset()
            frame = np.concatenate([*self._lead_in(), frame])
        self._moving = moving
        return moving and self.reflex.feed(frame)

    def _reviewed(self, braked: bool) -> list[Event]:
        if not (review := self._review):
            self._review = BrakeReview(self._recent, self.is_talk) if braked else None
            return []
        if braked or self.reflex.is_certain:
            review.uphold()
        review.add(self._recent[-1])
        # A sentence for the robot may yet turn out to be a stop.
        return [] if review.needless and self.is_addressed else self._close_review()

    def _close_review(self) -> list[Event]:
        if not self._review or (needless := self._review.needless) is None:
            return []
        self._review = None
        if needless:
            self._went_on_s = self.now_s
            if self._turn:
                self._turn.braked_s = None
        return [Reviewed(needless)]

    def _take(self, heard: Frame, addressed: bool) -> None:
        frame, speech = heard
        if len(self._opening) < OPENING_FRAMES:
            self._opening.append(frame)
        now_s = self.now_s
        if addressed and self._turn and not self.is_addressed and now_s - self._turn.spoke_s > OTHER_WAIT_S / 2:
            self._end(self._turn)  # what was said before the robot listened stays out of the next sentence
        if speech and not self._turn:
            opened = (self._opening, now_s - self._opened_s)
            self._turn = _Turn(self._lead_in(), addressed, now_s, now_s, now_s, now_s, *opened)
        self._recent.append(heard)
        if not (turn := self._turn):
            return
        if not turn.void:
            turn.frames.append(frame)
        if speech:
            if now_s - turn.spoke_s > PAUSE_S + FRAME_S:
                turn.resumed_s = now_s
            self.spoke_s = turn.spoke_s = now_s
            turn.transcript = None
            turn.speech_frames += 1

    def _advance(self, turn: _Turn, moving: bool) -> list[Event]:
        quiet_s = self.now_s - turn.spoke_s
        if turn.void or turn.speech_frames < MIN_SPEECH_FRAMES:
            if quiet_s >= COMPLETE_WAIT_S:
                self._end(turn)
            return []
        if turn.began_s < self._trusted_from_s:
            return self.drop_turn("broke_off")
        if quiet_s > MAX_LATE_S:
            return self.drop_turn("late", MAX_LATE_S)
        if len(turn.frames) * FRAME_S - quiet_s > MAX_TURN_S:  # a part of it could mean something else than the whole
            return self.drop_turn("long", MAX_TURN_S)

        self._submit_if_due(turn, quiet_s)
        events = self._collect(turn)
        if (transcript := turn.transcript) and quiet_s >= _wait_s(transcript):
            is_for_robot = turn.addressed or transcript.woken or transcript.cries
            if transcript.brakes or (is_for_robot and (transcript.stops or transcript.acts or transcript.cries)):
                self.uphold_brake()  # a command takes the place of what was stopped
            events += self._close_review()
            # Talk that only begins like a stop, as "wait till he comes back" does, is none unless said to the robot.
            is_cry = turn.speech_frames * FRAME_S < MAX_CRY_S or holds_stop_word(transcript.text)
            if transcript.brakes and (is_for_robot or is_cry) and moving and turn.braked_s is None:
                # A way of saying stop that the reflex does not know, or missed.
                events.append(Brake(self.now_s, transcript.text, quiet_s))
            if is_for_robot and not (transcript.acts and _ends_in_stop_word(turn)):
                events += self._said(turn, transcript, quiet_s)
            self._end(turn)
        return events

    def _submit_if_due(self, turn: _Turn, quiet_s: float) -> None:
        covered = turn.transcript or (turn.job and turn.job.spoke_s == turn.spoke_s)
        if quiet_s >= self.pause_s and not covered:
            spoke_s = turn.spoke_s
        elif not (quiet_s or turn.job or self.is_addressed) and self.now_s - turn.submitted_s >= WAKE_SEARCH_EVERY_S:
            spoke_s = None
        else:
            return
        if turn.job:
            turn.job.future.cancel()
        speech = _speech(turn, quiet_s)
        turn.job = _Job(self.recognise(speech, turn.addressed), len(speech) // FRAME, spoke_s)
        turn.submitted_s = self.now_s

    def _collect(self, turn: _Turn) -> list[Event]:
        if not (turn.job and turn.job.future.done()):
            return []
        job, transcript, turn.job = turn.job, turn.job.future.result(), None
        turn.judged = True
        if job.spoke_s == turn.spoke_s:
            turn.transcript = transcript
        if transcript.woken and not turn.woken:
            turn.woken = True
            return [Woke()]
        turn.cried |= transcript.cries
        if not (self.is_addressed or turn.cried):
            # Other people's talk is kept only as long as it could hold the beginning of the wake word.
            del turn.frames[: max(0, job.frame_count - WAKE_WORD_FRAMES)]
        return []

    def _said(self, turn: _Turn, transcript: Transcript, quiet_s: float) -> list[Event]:
        if not (transcript.text or transcript.woken):
            return []
        if not (transcript.woken or transcript.doubt) and (
            turn.pressed_late or lacks_beginning(turn.frames, turn.opening, turn.after_s)
        ):
            transcript = replace(transcript, doubt="beginning")
        continuation = turn.began_s - self._said_s < CONTINUATION_S and not transcript.woken and turn.braked_s is None
        self._said_s = turn.spoke_s if transcript.acts else -CONTINUATION_S
        return [Said(transcript, _speech(turn, quiet_s), continuation, quiet_s)]

    def _end(self, turn: _Turn) -> None:
        if turn.job:
            turn.job.future.cancel()
        self._turn = None


def _speech(turn: _Turn, quiet_s: float) -> Samples:
    surplus = max(0, round(quiet_s / FRAME_S) - LEAD_OUT_FRAMES)
    return np.concatenate(turn.frames[: max(1, len(turn.frames) - surplus)])


def _wait_s(transcript: Transcript) -> float:
    if not transcript.turn:
        return OTHER_WAIT_S if transcript.woken else COMPLETE_WAIT_S
    if transcript.turn.unfinished:
        return UNFINISHED_WAIT_S
    return COMPLETE_WAIT_S if transcript.stops or (transcript.turn.intents and transcript.sure) else OTHER_WAIT_S


def _ends_in_stop_word(turn: _Turn) -> bool:
    """Whether the reflex fired on a last word that stands apart, and so takes back the command before it."""
    if turn.braked_s is None:
        return False
    apart = turn.began_s < turn.resumed_s <= turn.braked_s and turn.spoke_s - turn.resumed_s < STOP_WORD_S
    return apart or turn.braked_s - turn.spoke_s > COMPLETE_WAIT_S / 2
