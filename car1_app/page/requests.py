"""What a browser may ask for."""

import struct
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError

from car1_common.errors import Car1Error

AUDIO_HEADER = struct.Struct("<II")  # the sample rate in Hz; whether the talk button is held


class Say(BaseModel):
    do: Literal["say"]
    text: str


class Stop(BaseModel):
    do: Literal["stop"]


class GoTo(BaseModel):
    do: Literal["go"]
    x: FiniteFloat
    y: FiniteFloat


class NamePlace(BaseModel):
    do: Literal["name"]
    name: str
    x: FiniteFloat
    y: FiniteFloat


class WantVoice(BaseModel):
    do: Literal["voice"]
    wanted: bool


class MicrophoneChunk(NamedTuple):
    sample_rate_hz: int
    addressed: bool
    samples: bytes  # mono, 16 bits


Command = Say | Stop | GoTo | NamePlace | WantVoice
_COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])


def read_request(message: str | bytes) -> Command | MicrophoneChunk:
    try:
        if isinstance(message, str):
            return _COMMANDS.validate_json(message)
        sample_rate_hz, addressed = AUDIO_HEADER.unpack_from(message)
        return MicrophoneChunk(sample_rate_hz, bool(addressed), message[AUDIO_HEADER.size :])
    except ValidationError as error:
        raise Car1Error(f"The page sent a request that cannot be read: {error.errors()[0]['msg']}.") from None
    except struct.error:
        raise Car1Error("The page sent sound with no header.") from None
