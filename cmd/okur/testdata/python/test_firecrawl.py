"""Drives the four clients of Firecrawl's SDK against the servers of python_test.go."""

import asyncio
import os
import re
import urllib.request

import pytest
from firecrawl import (
    AsyncFirecrawl,
    AsyncV1FirecrawlApp,
    Firecrawl,
    ScrapeOptions,
    V1FirecrawlApp,
    V1ScrapeOptions,
)

DEMO, BROKEN = os.environ["DEMO_URL"], os.environ["BROKEN_URL"]
TEA, SECRET = "http://kettle.test/", "http://kettle.test/private"
QUERY = "green tea water temperature"
every_client = pytest.mark.parametrize("kind", [Firecrawl, AsyncFirecrawl, V1FirecrawlApp, AsyncV1FirecrawlApp])


def is_v1(kind):
    return kind in (V1FirecrawlApp, AsyncV1FirecrawlApp)


def call(kind, method, *, server=DEMO, key="KEY", **arguments):
    """Call a method by its v2 name, and return the answer as plain data."""
    client = kind(api_key=key, api_url=server)
    answer = getattr(client, method + "_url" if is_v1(kind) and method != "search" else method)(**arguments)
    if asyncio.iscoroutine(answer):
        answer = asyncio.run(answer)
    return answer if isinstance(answer, dict) else answer.model_dump(exclude_none=True)


def search(kind, **options):
    answer = call(kind, "search", query=QUERY, **options)
    return answer["data" if is_v1(kind) else "web"]


def calls_answered(url):
    request = urllib.request.Request(url + "/metrics", headers={"Authorization": "Bearer KEY"})
    with urllib.request.urlopen(request) as reply:
        return sum(map(int, re.findall(r"(?m)^okur_http_answers_total\S* (\d+)$", reply.read().decode())))


@every_client
def test_scrape_gives_markdown_and_links(kind):
    assert "80 °C" in call(kind, "scrape", url=TEA)["markdown"]
    page = call(
        kind, "scrape", url=TEA, formats=["markdown", "links"], only_main_content=False, wait_for=10, timeout=20000
    )
    assert "## Storing the leaves" in page["markdown"]
    assert TEA + "black" in page["links"]
    assert page["metadata"]["title"] == "Brewing green tea"


@every_client
def test_tags_pick_the_parts(kind):
    text = call(kind, "scrape", url=TEA, include_tags=["h2", "p"], exclude_tags=["p"])["markdown"]
    assert "Storing the leaves" in text and "80 °C" not in text


@every_client
def test_search_lists_and_with_scrape_options_reads(kind):
    listed = search(kind, limit=2, tbs="qdr:y")
    assert len(listed) == 2 and listed[0]["url"] == TEA and "markdown" not in listed[0]
    options = (V1ScrapeOptions if is_v1(kind) else ScrapeOptions)(formats=["markdown"])
    read = search(kind, limit=2, scrape_options=options)
    assert "80 °C" in read[0]["markdown"]
    assert read[1]["markdown"].startswith("[Okur: not read.")


@every_client
def test_a_sites_refusal_comes_with_its_status(kind):
    metadata = call(kind, "scrape", url="http://kettle.test/missing")["metadata"]
    assert metadata["statusCode" if is_v1(kind) else "status_code"] == 404
    assert "404" in metadata["error"]


def fails_after_one_try(why, kind, method, **arguments):
    server = arguments.get("server", DEMO)
    before = calls_answered(server)
    with pytest.raises(Exception, match=why):
        call(kind, method, **arguments)
    assert calls_answered(server) - before == 2  # with the first look at the metrics


@every_client
def test_a_refusal_without_a_status_raises_and_is_not_retried(kind):
    fails_after_one_try("robots.txt disallows", kind, "scrape", url=SECRET)


# The async v1 client sends a call three times at any error status.
@pytest.mark.parametrize("kind", [Firecrawl, AsyncFirecrawl, V1FirecrawlApp])
def test_an_error_keeps_its_sentence(kind):
    fails_after_one_try("one identity", kind, "scrape", url=TEA, proxy="stealth")
    fails_after_one_try("no screenshots", kind, "scrape", url=TEA, formats=["screenshot"])
    fails_after_one_try("not one of this server's", kind, "scrape", url=TEA, key="wrong")
    fails_after_one_try("does not crawl.*scope: links", kind, "crawl", url=TEA)
    fails_after_one_try("does not crawl.*scope: links", kind, "map", url=TEA)
    fails_after_one_try("SearXNG", kind, "search", query=QUERY, server=BROKEN)
