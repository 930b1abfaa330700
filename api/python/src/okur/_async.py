"""The client for asyncio."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import cast

import aiohttp
from typing_extensions import Self, Unpack

from ._base import TIMEOUT, BaseClient, extract_body, search_body
from .types import ExtractOptions, ExtractResponse, Health, SearchOptions, SearchResponse


class AsyncOkur(BaseClient):
    """A client for asyncio. A failed call raises OkurError, and is never retried. Cancelling a call stops its reads.

    Inside `async with`, calls share connections. Outside, each has its own, so there is nothing to close.

    Args:
        base_url: Where Okur listens. The default is $OKUR_BASE_URL, or else http://127.0.0.1:8080.
        api_key: The default is $OKUR_KEY. A server on loopback may need none.
        timeout: Seconds to wait for the server. To bound the reading of pages, give a call its own `timeout`.
        session: Connections of your own, for a proxy or a private certificate authority. Yours to close.
    """

    def __init__(
        self,
        base_url: str | None = None,
        *,
        api_key: str | None = None,
        timeout: float = TIMEOUT,
        session: aiohttp.ClientSession | None = None,
    ) -> None:
        super().__init__(base_url, api_key)
        # No total, which would count the wait for a free connection.
        self._timeout = aiohttp.ClientTimeout(sock_connect=timeout, sock_read=timeout)
        self._owns_session = session is None
        self._session = session
        self._blocks = 0  # tasks that share a client may each enter it

    async def extract(self, urls: str | Iterable[str], **options: Unpack[ExtractOptions]) -> ExtractResponse:
        """Read 1 to 10 URLs at once. Those that were not read are in `failed_results`, with the reason."""
        return cast(ExtractResponse, await self._call("POST", "/extract", extract_body(urls, options)))

    async def search(self, query: str, **options: Unpack[SearchOptions]) -> SearchResponse:
        """Search live, then read the top results."""
        return cast(SearchResponse, await self._call("POST", "/search", search_body(query, options)))

    async def health(self) -> Health:
        """Ask whether the server is up."""
        return cast(Health, await self._call("GET", "/healthz"))

    async def __aenter__(self) -> Self:
        self._session = self._session or aiohttp.ClientSession()
        self._blocks += 1
        return self

    async def __aexit__(self, *_: object) -> None:
        self._blocks -= 1
        if self._blocks == 0 and self._owns_session and self._session:
            session, self._session = self._session, None
            await session.close()

    @asynccontextmanager
    async def _open_session(self) -> AsyncIterator[aiohttp.ClientSession]:
        if self._session:
            async with self:  # so that the end of another task's block does not close it under this call
                yield self._session
        else:
            async with aiohttp.ClientSession() as session:
                yield session

    async def _call(self, method: str, path: str, body: bytes | None = None) -> object:
        try:
            async with (
                self._open_session() as session,
                session.request(
                    method,
                    self.base_url + path,
                    data=body,
                    headers=self._headers,
                    timeout=self._timeout,
                    allow_redirects=False,
                    raise_for_status=False,
                ) as reply,
            ):
                content = await reply.read()
        except aiohttp.ClientError as cause:
            raise self._no_answer(cause) from cause
        return self._parse(reply.status, reply.headers, content)
