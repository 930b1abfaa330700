"""Drives Tavily's SDK and LangChain's tools against the servers of python_test.go."""

import asyncio
import os

import httpx
import pytest
import requests
from langchain_core.tools import ToolException
from langchain_tavily import TavilyExtract, TavilySearch
from tavily import AsyncTavilyClient, BadRequestError, InvalidAPIKeyError, TavilyClient

DEMO, BROKEN = os.environ["DEMO_URL"], os.environ["BROKEN_URL"]
TEA, SECRET = "http://kettle.test/", "http://kettle.test/private"
QUERY = "green tea water temperature"
client = TavilyClient(api_key="KEY", api_base_url=DEMO + "/")
langchain = {"tavily_api_key": "KEY", "api_base_url": DEMO}


def test_search_takes_tavilys_options_and_a_refusal_shows_in_the_text():
    answer = client.search(
        QUERY,
        search_depth="advanced",
        topic="general",
        max_results=4,
        include_answer="basic",
        include_raw_content="markdown",
        include_domains=["kettle.test"],
        time_range="year",
        country="japan",
        include_favicon=True,
        include_usage=True,
        auto_parameters=True,
    )
    results = {result["url"]: result for result in answer["results"]}
    assert results[TEA]["score"] > 0.5
    assert "## Storing the leaves" in results[TEA]["raw_content"]
    assert results[SECRET]["content"].startswith("[Okur: not read. robots.txt")


def test_extract_gives_pages_and_reasons():
    answer = client.extract([TEA, SECRET], format="text", extract_depth="advanced")
    assert "cool to 80 °C" in answer["results"][0]["raw_content"]
    assert answer["failed_results"][0]["outcome"] == "robots_disallowed"


def test_the_async_client_reads_and_searches():
    async def both():
        async with AsyncTavilyClient(api_key="KEY", api_base_url=DEMO) as tavily:
            return await asyncio.gather(tavily.extract(TEA), tavily.search(QUERY, max_results=1))

    read, found = asyncio.run(both())
    assert "80 °C" in read["results"][0]["raw_content"]
    assert "80 °C" in found["results"][0]["content"]


def test_an_error_keeps_its_sentence():
    with pytest.raises(BadRequestError, match="split the call"):
        client.extract([TEA] * 11)
    for crawl in client.crawl, client.map:
        with pytest.raises(BadRequestError, match="does not crawl.*scope: links"):
            crawl(TEA)
    with pytest.raises(InvalidAPIKeyError, match="not one of this server's"):
        TavilyClient(api_key="wrong", api_base_url=DEMO).search(QUERY)


def test_a_failed_provider_is_explained():
    why = "502.*SearXNG.*json"
    with pytest.raises(requests.HTTPError, match=why):
        TavilyClient(api_key="KEY", api_base_url=BROKEN).search(QUERY)
    with pytest.raises(httpx.HTTPStatusError, match=why):
        asyncio.run(AsyncTavilyClient(api_key="KEY", api_base_url=BROKEN).search(QUERY))
    tool = TavilySearch(tavily_api_key="KEY", api_base_url=BROKEN)
    for answer in tool.invoke({"query": QUERY}), asyncio.run(tool.ainvoke({"query": QUERY})):
        with pytest.raises(Exception, match=why):
            raise answer["error"]


@pytest.mark.parametrize("invoke", [lambda t, x: t.invoke(x), lambda t, x: asyncio.run(t.ainvoke(x))])
def test_langchains_tools_pass_on_okurs_own_fields(invoke):
    found = invoke(TavilySearch(**langchain, max_results=1), {"query": QUERY, "search_depth": "basic"})
    assert [result["outcome"] for result in found["results"]] == ["ok"]
    assert "80 °C" in found["results"][0]["content"]
    read = invoke(TavilyExtract(**langchain), {"urls": [TEA, SECRET]})
    assert "80 °C" in read["results"][0]["raw_content"]
    assert read["failed_results"][0]["outcome"] == "robots_disallowed"


def test_langchain_discards_the_reasons_when_nothing_was_read_as_the_manual_warns():
    with pytest.raises(ToolException, match="No extracted results") as raised:
        TavilyExtract(**langchain, handle_tool_error=False).invoke({"urls": [SECRET]})
    assert "robots" not in str(raised.value)
