"""What a browser may ask for."""

import struct
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError, field_validator

from car1_common.templates import languages

AUDIO_HEADER = struct.Struct("<IHHd")  # the fields of a MicrophoneChunk before its samples


class Refusal(Exception):
    """Why a request was not carried out: a key of the page's texts, and any cause."""

    def __init__(self, key: str, cause: object = "") -> None:
        self.key, self.cause = key, str(cause)


class Beat(BaseModel):
    do: Literal["beat"]


class Want(BaseModel):
    do: Literal["want"]
    streams: frozenset[Literal["spoken", "camera"]]


class Stop(BaseModel):
    """It never lapses."""

    do: Literal["stop"]
    id: int = 0  # comes back in the answer


class Command(BaseModel):
    id: int = 0
    seen_s: float  # the latest beat
    language: str

    @field_validator("language")
    @classmethod
    def _is_known(cls, language: str) -> str:
        if language not in languages():
            raise ValueError(f"the languages are {', '.join(languages())}")
        return language


class Say(Command):
    do: Literal["say"]
    text: str


class GoTo(Command):
    do: Literal["go"]
    x: FiniteFloat
    y: FiniteFloat


class GoToPlace(Command):
    do: Literal["visit"]
    location: str


class NamePlace(Command):
    do: Literal["name"]
    name: str
    x: FiniteFloat
    y: FiniteFloat


class AnswerOffer(Command):
    do: Literal["yes", "no"]
    card: str


class Delete(Command):
    do: Literal["delete"]
    section: Literal["places", "routines", "schedules", "keep_out"]
    name: str


class MicrophoneChunk(NamedTuple):
    sample_rate_hz: int
    addressed: bool  # the talk button is held
    breaks: int  # how often the page has lost its link
    seen_s: float
    samples: bytes  # mono, 16 bits


Request = Beat | Want | Stop | Say | GoTo | GoToPlace | NamePlace | AnswerOffer | Delete
_REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])


def read_request(message: str | bytes) -> Request | MicrophoneChunk:
    try:
        if isinstance(message, str):
            return _REQUESTS.validate_json(message)
        sample_rate_hz, addressed, breaks, seen_s = AUDIO_HEADER.unpack_from(message)
        return MicrophoneChunk(sample_rate_hz, bool(addressed), breaks, seen_s, message[AUDIO_HEADER.size :])
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal("bad_request", ": ".join(map(str, [*first["loc"], first["msg"]]))) from None
    except struct.error as error:
        raise Refusal("bad_request", error) from None
