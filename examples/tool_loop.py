"""A model drives the robot through four tools, and is told how each call went.

With `car1 run` running:  python examples/tool_loop.py "walk one metre, then tell me where you are"
OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL choose the model; the default is the RK3576 kit's.
"""

import json
import os
import sys
from typing import Any

from openai import OpenAI

from car1_app.client import Robot

TOOLS = ("walk", "stop", "get_pose", "wait")
MAX_ROUNDS = 12
SYSTEM = (
    "You drive a robot with the tools. Call one at a time, and read its result. "
    "If a call fails, correct it or say why it cannot be done. End with one short sentence for the user."
)


def converse(robot: Robot, request: str) -> str:
    llm = OpenAI(
        base_url=os.environ.get("OPENAI_BASE_URL", "http://127.0.0.1:8080/v1"),
        api_key=os.environ.get("OPENAI_API_KEY", "none"),
    )
    model = os.environ.get("OPENAI_MODEL") or llm.models.list().data[0].id
    tools: Any = robot.tools(*TOOLS)
    messages: list[Any] = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": request}]
    for _ in range(MAX_ROUNDS):
        answer: Any = llm.chat.completions.create(model=model, messages=messages, tools=tools).choices[0].message
        if not answer.tool_calls:
            return answer.content or ""
        messages.append(answer.model_dump(exclude_none=True))
        for call in answer.tool_calls:
            name, arguments = call.function.name, call.function.arguments
            result = robot.dispatch(name, arguments) if name in TOOLS else {"ok": False, "error": "unknown_tool"}
            content = json.dumps(result, ensure_ascii=False)
            print(f"{name}({arguments}) -> {content}", file=sys.stderr)
            messages.append({"role": "tool", "tool_call_id": call.id, "name": name, "content": content})
    return f"The model had not finished after {MAX_ROUNDS} rounds."


if __name__ == "__main__":
    with Robot() as robot:  # a real robot's namespace is "/"
        print(converse(robot, " ".join(sys.argv[1:])))
