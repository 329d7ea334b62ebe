"""The peers' side of bench.tokens. It runs in their environment, where car1 is not installed.

Standard input gives the server's URL, the skills and the sentences. The last line printed is the seconds from each
"stop" to the call of the stop tool.
"""

import json
import queue
import sys
import time
from collections.abc import Callable
from typing import Any

from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI


def rai_agent(model: ChatOpenAI, tools: list[StructuredTool], about: str = "") -> Callable[[str], object]:
    from langchain_core.messages import HumanMessage
    from rai.agents.langchain.core import create_react_runnable

    agent = create_react_runnable(llm=model, tools=tools, system_prompt=about)
    return lambda text: agent.invoke({"messages": [HumanMessage(content=text)]})["messages"][-1].content


def rosa_agent(model: ChatOpenAI, tools: list[StructuredTool], about: str = "") -> Callable[[str], object]:
    from rosa import ROSA, RobotSystemPrompts

    prompts = RobotSystemPrompts(embodiment_and_persona=about) if about else None
    return ROSA(2, model, tools=tools, prompts=prompts, streaming=False, accumulate_chat_history=False).invoke


AGENTS = {"rai-core": rai_agent, "jpl-rosa": rosa_agent}


def main() -> None:
    job = json.load(sys.stdin)
    called_s: queue.SimpleQueue[float] = queue.SimpleQueue()

    def run_skill(**_slots: Any) -> str:
        called_s.put(time.perf_counter())
        return "ok"

    tools = [
        StructuredTool(name=name, description=description, args_schema=schema, func=run_skill)
        for name, description, schema in job["skills"]
    ]
    model = ChatOpenAI(base_url=job["url"], model="stand-in", api_key="unused", temperature=0)
    say = AGENTS[sys.argv[1]](model, tools)
    say(job["command"])
    delays_s = []
    for _ in range(job["stops"]):
        typed_s = time.perf_counter()
        say(job["stop"])
        delays_s.append(called_s.get_nowait() - typed_s)
    print(json.dumps(delays_s))


if __name__ == "__main__":
    main()
