"""Drives the project's own client against the servers of python_test.go."""

import asyncio
import inspect
import json
import os
import pickle
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiohttp
import pytest
import urllib3
from okur import AsyncOkur, Okur, OkurError
from okur.types import ExtractResponse, SearchResponse
from pydantic import TypeAdapter

DEMO, BROKEN = os.environ["DEMO_URL"], os.environ["BROKEN_URL"]
TEA, SECRET = "http://kettle.test/", "http://kettle.test/private"
either_client = pytest.mark.parametrize("client", [Okur, AsyncOkur])


def done(answer):
    return asyncio.run(answer) if inspect.iscoroutine(answer) else answer


def failure(call):
    with pytest.raises(OkurError) as raised:
        done(call())
    return raised.value


class Other(BaseHTTPRequestHandler):
    """Stands for a later Okur, a proxy or a stranger."""

    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.server.seen.append((self, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        status, headers, body = self.server.answer
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def other():
    with ThreadingHTTPServer(("127.0.0.1", 0), Other) as server:
        server.url, server.seen, server.answer = f"http://127.0.0.1:{server.server_port}", [], (200, {}, b"{}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@either_client
def test_it_reads_and_searches_and_the_answers_fit_their_types(client):
    okur = client(DEMO, api_key="KEY")
    read = done(okur.extract((url for url in [TEA, SECRET]), format="text", max_tokens=2000))
    assert "cool to 80 °C" in read["results"][0]["raw_content"]
    assert read["failed_results"][0]["outcome"] == "robots_disallowed"
    found = done(okur.search(query="çay nasıl demlenir", max_results=2, read_pages=1))
    assert [result["outcome"] for result in found["results"]] == ["ok", "not_read"]
    assert found["results"][0]["title"] == "Çay nasıl demlenir?"
    assert TypeAdapter(ExtractResponse).validate_python(read, strict=True) == read
    assert TypeAdapter(SearchResponse).validate_python(found, strict=True) == found
    assert done(okur.health()) == {"status": "ok"}


@either_client
def test_an_error_carries_okurs_message(client):
    error = failure(lambda: client(DEMO, api_key="KEY").extract([TEA] * 11))
    assert (error.status, error.retry_after) == (400, None)
    assert "split the call" in error.message and error.request_id
    assert str(error) == error.message + " (HTTP 400)"
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)
    assert "needs an API key" in str(failure(lambda: client(DEMO).search("tea")))
    error = failure(lambda: client(BROKEN, api_key="KEY").search("tea"))
    assert error.status == 502 and "SearXNG" in error.message


@either_client
def test_a_spent_quota_says_how_long_to_wait(client):
    okur = client(BROKEN, api_key="one-page-a-day")
    error = failure(lambda: [done(okur.extract(os.environ["SITE_URL"] + "/tea")) for _ in range(3)])
    assert error.status == 429 and error.retry_after > 0
    assert str(error).endswith(f"(HTTP 429, retry after {error.retry_after} s)")


@either_client
def test_what_a_later_server_adds_comes_through(client, other):
    answer = {"results": [], "failed_results": [{"url": TEA, "outcome": "steeping", "colour": "green"}], "cups": 2}
    other.answer = 200, {}, json.dumps(answer).encode()
    with pytest.warns(UserWarning, match="unknown options.*: cups") as warned:
        assert done(client(other.url).extract(TEA, cups=2, scope="page")) == answer
    assert other.seen[0][1] == {"urls": TEA, "cups": 2, "scope": "page"}
    assert client is AsyncOkur or warned[0].filename == __file__


@either_client
@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, b"<h1>No\nupstream</h1>\xff"), "<h1>No upstream"),
        ((200, {}, b"<!doctype html>"), "<!doctype html>"),
        ((404, {}, b'{"detail": "Not Found"}'), "Not Found"),
        ((504, {}, b""), "it is empty"),
        ((308, {"Location": "/elsewhere"}, b""), "a redirect to /elsewhere"),
    ],
)
def test_an_answer_that_is_not_okurs_is_quoted_and_not_asked_for_again(client, other, answer, said):
    other.answer = answer
    error = failure(lambda: client(other.url).search("tea"))
    assert (error.status, len(other.seen)) == (answer[0], 1)
    assert "is not Okur's" in error.message and said in error.message


@either_client
def test_no_answer_names_the_server(client):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        refused = failure(lambda: client(url).search("tea"))
        silent.listen()
        late = failure(lambda: client(url, timeout=0.1).search("tea"))
    for error in refused, late:
        assert error.status is None and str(error).startswith(f"no answer from Okur at {url}: ")
    assert "time" in str(late).lower()


@either_client
def test_settings_come_from_the_environment_as_people_paste_them(client, other, monkeypatch):
    monkeypatch.setenv("OKUR_BASE_URL", f" {other.url}/okur/ ")
    monkeypatch.setenv("OKUR_KEY", "KEY\r\n")
    done(client().search("tea"))
    done(client(api_key="").search("tea"))
    sent = [(request.path, request.headers["Authorization"]) for request, _ in other.seen]
    assert sent == [("/okur/search", "Bearer KEY"), ("/okur/search", None)]


@pytest.mark.parametrize(
    "setting",
    [
        {"base_url": "secret"},
        {"base_url": "http://a:secret@127.0.0.1"},
        {"api_key": "“secret”"},
        {"api_key": "a\nsecret"},
    ],
)
def test_a_bad_setting_is_named_but_not_quoted(setting):
    with pytest.raises(ValueError, match=next(iter(setting))) as raised:
        Okur(**setting)
    assert "secret" not in str(raised.value)


def connections(server):
    return len({request.client_address for request, _ in server.seen})


def test_threads_share_connections(other):
    with Okur(other.url) as okur, ThreadPoolExecutor(4) as threads:
        assert list(threads.map(okur.search, "tea" * 10)) == [{}] * 30
    assert connections(other) <= 4


def test_async_blocks_share_a_connection_until_the_last_ends(other):
    async def use(okur):
        async with okur:
            async with okur:
                await okur.search("tea")
            await okur.search("tea")

    okur = AsyncOkur(other.url)
    for _ in range(2):
        asyncio.run(use(okur))
    assert (len(other.seen), connections(other)) == (4, 2)


def test_a_call_outlives_the_block_that_it_began_in(other):
    async def use():
        async with AsyncOkur(other.url) as okur:
            call = asyncio.create_task(okur.search("tea"))
            await asyncio.sleep(0)
        return await call

    assert asyncio.run(use()) == {}


def test_the_callers_own_proxy_is_used_and_left_open(other):
    async def use():
        async with aiohttp.ClientSession(proxy=other.url, headers={"Via": "mine"}) as session:
            async with AsyncOkur(DEMO, session=session) as okur:
                await okur.search("tea")
            assert not session.closed

    asyncio.run(use())
    pool = urllib3.ProxyManager(other.url, headers={"Via": "mine"})
    with Okur(DEMO, pool=pool) as okur:
        okur.search("tea")
    assert len(pool.pools) == 1
    assert [(request.path, request.headers["Via"]) for request, _ in other.seen] == [(DEMO + "/search", "mine")] * 2


def test_cancelling_a_call_hangs_up():
    async def cancel():
        asked = asyncio.Queue()
        async with await asyncio.start_server(lambda *ends: asked.put_nowait(ends), "127.0.0.1", 0) as server:
            async with AsyncOkur(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}") as okur:
                call = asyncio.create_task(okur.search("tea"))
                request, reply = await asked.get()
                await request.readuntil(b"}")
                call.cancel()
                assert await asyncio.wait_for(request.read(), 30) == b""
                reply.close()

    asyncio.run(cancel())


@pytest.mark.parametrize(("client", "unused"), [("Okur", "aiohttp"), ("AsyncOkur", "urllib3")])
def test_a_client_does_not_import_the_others_library(client, unused):
    code = f"import sys; from okur import {client}; assert {unused!r} not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
