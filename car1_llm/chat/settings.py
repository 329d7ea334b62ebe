"""The chat node's settings."""

from pydantic import Field

from car1_llm.model.settings import ModelSettings


class ChatSettings(ModelSettings):
    clock: str = Field(
        default="",
        pattern=r"^(([01]?\d|2[0-3])(:[0-5]\d){1,2})?$",
        description="HH:MM:SS, the time of day at the first sentence; it then advances with the simulation",
    )
    model_first: bool = Field(default=False, description="let the model plan even commands that the grammar can read")
