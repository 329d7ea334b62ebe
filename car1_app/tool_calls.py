"""What a program is told of one call of a skill, over MCP or through the client's `dispatch`."""

from collections.abc import Mapping
from typing import Any, TypedDict


class Outcome(TypedDict):
    ok: bool
    status: str  # succeeded, aborted, canceled or rejected
    error: str  # a result's reason, or empty
    reply: str  # all that the robot said, which names the cause of a refusal
    values: dict[str, Any]


OUTCOME_SCHEMA = {
    "type": "object",
    "properties": {
        "ok": {"type": "boolean"},
        "status": {"enum": ["succeeded", "aborted", "canceled", "rejected"]},
        "error": {"type": "string"},
        "reply": {"type": "string"},
        "values": {"type": "object"},
    },
    "required": list(Outcome.__annotations__),
}


def refusal(error: str, reply: str) -> Outcome:
    return Outcome(ok=False, status="rejected", error=error, reply=reply, values={})


def outcome_of(done: Mapping[str, Any]) -> Outcome:
    """From the `done` event of a plan of one intent."""
    if done.get("lost"):
        return Outcome(ok=False, status="aborted", error="unavailable", reply=done["reply"], values={})
    if not done["results"]:
        return refusal("refused", done["reply"])
    result = done["results"][0]
    status, error, values = result["status"], result["error"], result.get("values", {})
    return Outcome(ok=done["ok"], status=status, error=error, reply=done["reply"], values=values)
