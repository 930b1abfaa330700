"""Drives the official MCP client against the servers of python_test.go, in both eras of the protocol."""

import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters
from mcp.client.oauth import BearerAuth

SITE = os.environ["SITE_URL"]


def over_http(mode):
    return Client(os.environ["SERVER_URL"] + "/mcp", auth=BearerAuth("KEY"), mode=mode)


def over_stdio(mode):
    flags = ["mcp", "--chrome=off", "--allow-network=127.0.0.0/8", "--searxng-url", SITE]
    return Client(StdioServerParameters(command=os.environ["PROGRAM"], args=flags, env=dict(os.environ)), mode=mode)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("connect", [over_http, over_stdio])
def test_the_tools_read_and_search(connect, mode):
    async def use():
        async with connect(mode) as client:
            return await asyncio.gather(
                client.list_tools(),
                client.call_tool("search", {"query": "bitter green tea"}),
                client.call_tool("read", {"urls": [SITE + "/tea"]}),
                client.call_tool("read", {"urls": [SITE + "/private"]}),
            )

    listed, found, read, refused = asyncio.run(use())
    assert sorted(tool.name for tool in listed.tools) == ["read", "search"]
    for result in found, read:
        assert not result.is_error
        assert "turns bitter" in result.content[0].text
        assert f"Source: {SITE}/tea" in result.content[0].text
    assert refused.is_error
    assert "robots.txt" in refused.content[0].text
