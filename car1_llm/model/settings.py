"""Which language model to ask. Its key is no setting, since any node can read a ROS parameter."""

from pydantic import Field

from car1_common.settings import Settings


class ModelSettings(Settings):
    llm: str | None = Field(default=None, description="URL of an OpenAI-compatible server, such as http://host:8080/v1")
    model: str | None = Field(default=None, description="the model's name; needless if the server has only one")
    no_llm: bool = Field(default=False, description="ask no model, whatever the environment or a profile says")
    llm_command: str | None = Field(default=None, description="a command that starts the server when none answers")
    llm_size: str = Field(
        default="auto",
        pattern="^(auto|small|large)$",
        description="small: a short prompt; large: native tools; auto: large for OpenAI, DeepSeek and Anthropic",
    )
    llm_context: int = Field(default=4096, ge=1024, description="the model's context, in tokens")
    llm_temperature: float | None = Field(
        default=None, ge=0, le=2, description="unless set, 0 for a server of your own"
    )
    llm_max_tokens: int | None = Field(
        default=None, ge=16, description="the limit on an answer; unless set, 256 for a small model"
    )
    llm_timeout_s: float = Field(default=30, gt=0, le=600, description="how long one request to the model may take")

    @property
    def asks_model(self) -> bool:
        return bool(self.llm) and not self.no_llm
