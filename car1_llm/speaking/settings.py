"""The settings of tts_node."""

from pathlib import Path

from platformdirs import user_cache_path
from pydantic import Field

from car1_common.settings import Settings

PIPER_NAME = r"[a-z]{2,3}_[A-Z]{2}-\w+-\w+"
KOKORO_MANDARIN_NAME = r"z[fm]_[a-z]+"
TOPIC_NAME = r"^(/?[A-Za-z_][A-Za-z0-9_]*(/[A-Za-z_][A-Za-z0-9_]*)*)?$"


class ReplyTopicSettings(Settings):
    """Hearing needs it too: it gets no copy of another node's sound to subtract."""

    reply_topic: str = Field(
        default="", pattern=TOPIC_NAME, description="a std_msgs/String topic for another node to say the replies from"
    )


class SpeakingSettings(ReplyTopicSettings):
    loudspeaker: str = Field(default="default", description="where the robot speaks: default, a device's name, or off")
    chinese_voice: str = Field(
        default="zf_xiaoxiao",
        pattern=f"^({KOKORO_MANDARIN_NAME}|{PIPER_NAME})$",
        description="a Mandarin voice of Kokoro, or a Piper voice such as zh_CN-huayan-medium",
    )
    english_voice: str = Field(default="en_US-ljspeech-medium", pattern=f"^{PIPER_NAME}$", description="a Piper voice")
    speech_cache_dir: Path = Field(
        default_factory=lambda: user_cache_path("car1") / "speech", description="where the usual phrases are kept ready"
    )

    @property
    def voices(self) -> dict[str, str]:
        """The voice of each language."""
        return {"zh": self.chinese_voice, "en": self.english_voice}

    def phrase_folder(self, language: str) -> Path:
        return self.speech_cache_dir / self.voices[language]
