"""The node graph, defined once for the `car1` command and the launch files."""

import json
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from car1_app.settings import GraphSettings
from car1_common.catalog import Catalog
from sim_bridge.settings import WORLD_VARIABLE


@dataclass(frozen=True)
class NodeSpec:
    name: str
    module: str  # has a main()
    part: str


# In the order of shutdown: what commands the body goes first, and what brakes it last.
CHAT = NodeSpec("chat_node", "car1_llm.chat.node", "chat")
HEARING = NodeSpec("asr_node", "car1_llm.hearing.node", "voice")
SPEAKING = NodeSpec("tts_node", "car1_llm.speaking.node", "voice")
KIT = NodeSpec("kit", "car1_app.kit_node", "body")
SKILLS = NodeSpec("skills", "robot_skills.node", "body")
GATE = NodeSpec("gate", "robot_skills.gate_node", "body")
SIMULATOR = NodeSpec("sim_bridge", "sim_bridge.node", "body")
PLAIN_BASE = NodeSpec("plain_base", "sim_bridge.plain_base", "body")


def nodes_for(settings: GraphSettings, catalog: Catalog) -> list[NodeSpec]:
    if settings.plain_base:
        return [PLAIN_BASE]
    wanted = {KIT: catalog.borrows_simulator, SIMULATOR: catalog.robot.simulated}
    return [
        node
        for node in (CHAT, HEARING, SPEAKING, KIT, SKILLS, GATE, SIMULATOR)
        if node.part in settings.parts.split(",") and wanted.get(node, True)
    ]


def ros_arguments(settings: GraphSettings, catalog: Catalog) -> list[str]:
    """The same for every node; each declares only the parameters that it knows."""
    arguments = ["--ros-args", "-r", f"__ns:={catalog.namespace}", "-r", "/clock:=clock"]
    for name, value in settings.model_dump(exclude_unset=True, exclude_none=True).items():
        text = str(value.absolute() if isinstance(value, Path) else value)
        # As quoted text, since ROS would read a model called 1.5 as a number.
        arguments += ["-p", f"{name}:={json.dumps(text, ensure_ascii=False)}"]
    return arguments


def environment(settings: GraphSettings) -> dict[str, str]:
    # Control loops are small; a thread pool in each process would only fight over the cores.
    return {"CAR1_NETWORK": str(settings.network), "OPENBLAS_NUM_THREADS": "1", WORLD_VARIABLE: uuid4().hex}
