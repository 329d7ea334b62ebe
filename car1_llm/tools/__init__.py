"""The read-only skills, and every skill's JSON schema."""

from car1_llm.tools.read_only import answer
from car1_llm.tools.schemas import skill_schema, tool_schema
from car1_llm.tools.values import values

__all__ = ["answer", "skill_schema", "tool_schema", "values"]
