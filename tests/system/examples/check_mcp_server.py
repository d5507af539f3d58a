"""Lists and calls the example server's tools with the official client.

Usage: check_mcp_server.py SERVER
"""

import asyncio
import sys

from mcp import ClientSession, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client


async def check(session):
    await session.initialize()
    tools = (await session.list_tools()).tools
    assert [tool.name for tool in tools] == ["convert_length", "summarize"], tools
    assert tools[0].input_schema["required"] == ["value", "from", "to"], tools
    assert tools[0].output_schema["properties"] == {"value": {"type": "number"}}, tools

    mile = await session.call_tool("convert_length", {"value": 1, "from": "mile", "to": "foot"})
    assert not mile.is_error and round(mile.structured_content["value"], 6) == 5280, mile
    summary = await session.call_tool("summarize", {"readings": [4, -2]})
    assert summary.structured_content == {"count": 2, "mean": 1, "least": -2, "most": 4}, summary

    bad = await session.call_tool("convert_length", {"value": 1, "from": "league", "too": "foot"})
    paths = {part.text.split(":")[0] for part in bad.content}
    assert bad.is_error and paths == {"/from", "/too", "/to"}, bad
    try:
        unknown = await session.call_tool("weigh", {})
    except MCPError as error:
        assert error.error.code == -32602, error
    else:
        raise AssertionError(unknown)


async def main():
    server = StdioServerParameters(command=sys.argv[1])
    async with stdio_client(server) as pipes, ClientSession(*pipes) as session:
        await asyncio.wait_for(check(session), 30)
    print("the official MCP client lists and calls the example's tools")


asyncio.run(main())
