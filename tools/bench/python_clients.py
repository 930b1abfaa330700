"""Prints the rows of python.go's table. Its arguments are Okur's address, then each page's size and address."""

import asyncio
import http.client
import inspect
import json
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import aiohttp
from okur import AsyncOkur, Okur
from tavily import AsyncTavilyClient, TavilyClient  # type: ignore[import-untyped]

ORIGIN, *PAGES = sys.argv[1:]
STARTS = [
    "import http.client, json",
    f"from okur import Okur; Okur({ORIGIN!r})",
    f"from tavily import TavilyClient; TavilyClient('KEY', api_base_url={ORIGIN!r})",
    "import aiohttp",
    f"from okur import AsyncOkur; AsyncOkur({ORIGIN!r})",
    f"from tavily import AsyncTavilyClient; AsyncTavilyClient('KEY', api_base_url={ORIGIN!r})",
]


def row(name: str, rounds: list[list[float]]) -> None:
    """Print each client's median. The clients took turns, and the first round warmed up."""
    medians = [median(seconds) * 1000 for seconds in zip(*rounds[1:], strict=True)]
    print("|", " | ".join([name, *(f"{ms:.{2 if ms < 10 else 0}f} ms" for ms in medians)]), "|")


def time_start(code: str) -> float:
    timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


async def time_call(extract: Callable[[str], Any], page: str) -> float:
    start = time.process_time()
    answer = extract(page)
    if inspect.isawaitable(answer):
        answer = await answer
    taken = time.process_time() - start
    assert answer["results"], answer
    return taken


async def time_calls() -> None:
    connection = http.client.HTTPConnection(ORIGIN.removeprefix("http://"))

    def plain(page: str) -> object:
        connection.request("POST", "/extract", json.dumps({"urls": page}).encode())
        return json.load(connection.getresponse())

    async def plain_async(page: str) -> object:
        async with session.post(ORIGIN + "/extract", json={"urls": page}) as reply:
            return await reply.json()

    async with (
        aiohttp.ClientSession() as session,
        AsyncOkur(ORIGIN) as okur,
        AsyncTavilyClient("KEY", api_base_url=ORIGIN) as tavily,
    ):
        clients: list[Callable[[str], Any]] = [plain, Okur(ORIGIN).extract]
        clients += [TavilyClient("KEY", api_base_url=ORIGIN).extract, plain_async, okur.extract, tavily.extract]
        for size, page in zip(PAGES[::2], PAGES[1::2], strict=True):
            row(f"Extract {size}", [[await time_call(extract, page) for extract in clients] for _ in range(62)])


row("Import, and make a client", [[time_start(code) for code in STARTS] for _ in range(16)])
asyncio.run(time_calls())
