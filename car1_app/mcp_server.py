"""Each skill as an MCP tool. A call is one intent, sent through the validator and the executive like any other."""

import asyncio
import json
import threading
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

import mcp.types as types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from car1_app.client import Event, Robot
from car1_app.event_loops import on_loop
from car1_app.journal import JournalEntry
from car1_app.texts import USUAL_LANGUAGE, texts
from car1_app.tool_calls import OUTCOME_SCHEMA, Outcome, outcome_of, refusal
from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_llm.tools import tool_schema
from car1_llm.turns import STOP

SOURCE = "mcp"
LEAST_PROGRESS = 1e-6  # the protocol wants each report to exceed the last, and a goal that waits still reports


def tool_of(name: str, catalog: Catalog) -> types.Tool:
    skill = catalog.skills[name]
    return types.Tool(
        name=name,
        description=skill.description,
        input_schema=tool_schema(name, catalog),
        output_schema=OUTCOME_SCHEMA,
        annotations=types.ToolAnnotations(read_only_hint=skill.read_only, open_world_hint=False),
    )


def tool_result(outcome: Outcome, pictures: Sequence[str] = ()) -> types.CallToolResult:
    text = types.TextContent(type="text", text=json.dumps(outcome, ensure_ascii=False))
    images = [types.ImageContent(type="image", data=jpeg, mime_type="image/jpeg") for jpeg in pictures]
    return types.CallToolResult(content=[text, *images], structured_content=dict(outcome), is_error=not outcome["ok"])


class SkillTools:
    def __init__(self, robot: Robot, catalog: Catalog) -> None:
        self._robot, self._catalog = robot, catalog

    async def list_tools(self, _context: ServerRequestContext, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[tool_of(name, self._catalog) for name in self._catalog.skills])

    async def call_tool(self, context: ServerRequestContext, call: types.CallToolRequestParams) -> types.CallToolResult:
        if call.name not in self._catalog.skills:
            known = ", ".join(self._catalog.skills)
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool {call.name[:80]!r}. Known tools: {known}")
        if call.name == STOP.name:
            self._robot.stop(SOURCE)  # straight to the gate, whatever state the chat node is in
        steps = len(self._catalog.skills[call.name].steps) or 1
        entry, reported = JournalEntry("", 0.0), 0.0
        try:
            async with aclosing(self._run(call.name, call.arguments or {})) as events:
                async for event in events:
                    entry.add(event.kind, event.data, 0.0)
                    if event.kind == "feedback" and (goal := entry.running_goal):
                        reported = max(len(entry.goals) - 1 + (goal.progress or 0.0), reported + LEAST_PROGRESS)
                        state = f"{goal.intent}: {goal.feedback.get('state', '')}"
                        await context.session.report_progress(reported, max(steps, reported), state)
        except Car1Error as error:
            return tool_result(refusal("unavailable", str(error)))
        return tool_result(outcome_of(event.data), entry.pictures)

    async def _run(self, name: str, slots: dict[str, object]) -> AsyncGenerator[Event, None]:
        """The intent's events. A canceled call, a timeout and a vanished client all close this early."""
        events: asyncio.Queue[Event] = asyncio.Queue()
        with self._robot.listening(on_loop(asyncio.get_running_loop(), events.put_nowait)):
            task = self._robot.send([{"intent": name, "slots": slots}], SOURCE)
            try:
                while True:
                    if (event := await events.get()).id == task.id:
                        yield event
                        if event.kind == "done":
                            return
            finally:
                if not self._catalog.skills[name].read_only:
                    task.cancel()


def serve_on_stdio(robot: Robot, catalog: Catalog) -> None:
    """Returns when the client closes standard input."""
    tools = SkillTools(robot, catalog)
    server = Server(
        "car1",
        instructions=texts(USUAL_LANGUAGE)["mcp_instructions"],
        on_list_tools=tools.list_tools,
        on_call_tool=tools.call_tool,
    )

    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    # The SDK's read of standard input cannot be interrupted, so on the main thread it would outlast Ctrl-C and SIGTERM.
    thread = threading.Thread(target=asyncio.run, args=(serve(),), daemon=True)
    thread.start()
    thread.join()
