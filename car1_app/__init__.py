"""The node graph and the ways to drive it: command, page, MCP and Python client."""
