"""The chat node's settings."""

from pydantic import Field

from car1_llm.model.settings import ModelSettings


class ChatSettings(ModelSettings):
    model_first: bool = Field(default=False, description="let the model plan even commands that the grammar can read")
