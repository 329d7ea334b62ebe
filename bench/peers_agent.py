"""The peers' side of bench.peers. It runs in their environment, where car1 is not installed.

Standard input gives the model's URL, the skills, a description of the robot, and a socket to listen on. Each connection
is one sentence, answered in a process of its own, so that it has no history and can be ended at any moment.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection, Listener
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from tokens_peer import AGENTS


class Link(BaseCallbackHandler):
    """Sends the agent's calls of skills, and each answer of its model, to the benchmark."""

    connection: Connection

    def __init__(self) -> None:
        self._one_call = threading.Lock()

    def skill(self, name: str) -> Callable[..., str]:
        def call(**slots: Any) -> str:
            with self._one_call:
                self.connection.send(("call", (name, slots)))
                return self.connection.recv()

        return call

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        self.connection.send(("asking", None))
        self.connection.recv()  # the benchmark may end this process instead

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        message = response.generations[0][0].message
        calls = [f"{call['name']}({json.dumps(call['args'])})" for call in message.tool_calls]
        self.connection.send(("model", " ".join([message.content, *calls]).strip()))


def main() -> None:
    job, link = json.load(sys.stdin), Link()
    tools = [
        StructuredTool(
            name=tool["name"],
            description=tool["description"],
            args_schema=tool["parameters"],
            func=link.skill(tool["name"]),
        )
        for tool in job["tools"]
    ]
    model = ChatOpenAI(
        base_url=job["url"],
        model="local",
        api_key="unused",
        temperature=0,
        max_tokens=job["max_tokens"],
        extra_body={"parallel_tool_calls": True},
        callbacks=[link],
    )
    say = AGENTS[sys.argv[1]](model, tools, job["about"])
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # no zombies
    with Listener(job["socket"]) as listener:
        while True:
            with listener.accept() as link.connection:
                if not os.fork():
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    try:
                        link.connection.send(os.getpid())
                        link.connection.send(("end", str(say(link.connection.recv()))))
                    except Exception as error:
                        link.connection.send(("end", f"An error occurred: {error}"))
                    finally:
                        os._exit(0)


if __name__ == "__main__":
    main()
