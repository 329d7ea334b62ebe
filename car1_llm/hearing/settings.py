"""What can be set about hearing."""

import os

from pydantic import Field

from car1_llm.speaking.settings import TOPIC_NAME, ReplyTopicSettings

USUAL_THREADS = 2 if (os.cpu_count() or 1) >= 4 else 1  # on two cores, the other is for the body and the voice


class HearingSettings(ReplyTopicSettings):
    asr_model: str = Field(
        default="base,small",
        description="a size of Whisper (tiny, base, small, medium) or a CTranslate2 folder; "
        "after a comma, one that hears again what the first is unsure of",
    )
    asr_server: str = Field(
        default="", description="URL of an OpenAI-compatible speech server, which then hears in place of asr_model"
    )
    asr_server_model: str = Field(default="whisper-1", description="the model to ask that server for")
    asr_topic: str = Field(
        default="",
        pattern=TOPIC_NAME,
        description="a std_msgs/String topic of another node's transcripts; the robot's microphone then only stops it",
    )
    asr_threads: int = Field(default=USUAL_THREADS, ge=1, le=64, description="CPU threads for recognition")
    microphone: str = Field(default="default", description="part of an input device's name, default, or off")
    wake_words: str = Field(default="", description="comma-separated wake words, in place of the shipped ones")
    push_to_talk: bool = Field(default=False, description="take commands only while the talk button is held")
    follow_up_s: float = Field(default=8.0, ge=0, le=3600, description="how long after a reply no wake word is needed")
    enrolled_only: bool = Field(default=False, description="take commands only from enrolled voices; anyone can stop")
