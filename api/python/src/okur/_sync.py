"""The client that blocks."""

from collections.abc import Iterable
from typing import cast

import urllib3
from typing_extensions import Self, Unpack

from ._base import TIMEOUT, BaseClient, extract_body, search_body
from .types import ExtractOptions, ExtractResponse, Health, SearchOptions, SearchResponse


class Okur(BaseClient):
    """A client that threads may share. A failed call raises OkurError, and is never retried.

    Args:
        base_url: Where Okur listens. The default is $OKUR_BASE_URL, or else http://127.0.0.1:8080.
        api_key: The default is $OKUR_KEY. A server on loopback may need none.
        timeout: Seconds to wait for the server. To bound the reading of pages, give a call its own `timeout`.
        pool: Connections of your own, for a proxy or a private certificate authority. Yours to close.
    """

    def __init__(
        self,
        base_url: str | None = None,
        *,
        api_key: str | None = None,
        timeout: float = TIMEOUT,
        pool: urllib3.PoolManager | None = None,
    ) -> None:
        super().__init__(base_url, api_key)
        self._timeout = urllib3.Timeout(connect=timeout, read=timeout)
        self._owns_pool = pool is None
        self._pool = pool or urllib3.PoolManager(maxsize=100)  # by default it keeps one connection

    def extract(self, urls: str | Iterable[str], **options: Unpack[ExtractOptions]) -> ExtractResponse:
        """Read 1 to 10 URLs at once. Those that were not read are in `failed_results`, with the reason."""
        return cast(ExtractResponse, self._call("POST", "/extract", extract_body(urls, options)))

    def search(self, query: str, **options: Unpack[SearchOptions]) -> SearchResponse:
        """Search live, then read the top results."""
        return cast(SearchResponse, self._call("POST", "/search", search_body(query, options)))

    def health(self) -> Health:
        """Ask whether the server is up."""
        return cast(Health, self._call("GET", "/healthz"))

    def close(self) -> None:
        """Close the connections that are kept open."""
        if self._owns_pool:
            self._pool.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: str, path: str, body: bytes | None = None) -> object:
        headers = {**self._pool.headers, **self._headers}
        try:
            reply = self._pool.urlopen(
                method, self.base_url + path, body=body, headers=headers, timeout=self._timeout, retries=False
            )
        except urllib3.exceptions.HTTPError as cause:
            raise self._no_answer(cause) from cause
        return self._parse(reply.status, reply.headers, reply.data)
