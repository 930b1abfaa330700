"""All of a call but the sending, which the two clients share."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping

from ._errors import OkurError
from .types import ExtractOptions, SearchOptions

TIMEOUT = 90
"""Seconds to wait for the server, which takes at most 60 over a call."""


class BaseClient:
    def __init__(self, base_url: str | None, api_key: str | None) -> None:
        self.base_url = (base_url or os.getenv("OKUR_BASE_URL") or "http://127.0.0.1:8080").strip().rstrip("/")
        if not re.fullmatch(r"(?i)https?://[^\s@?#]+", self.base_url):
            raise ValueError("base_url must look like http://localhost:8080, with its scheme and no password or query")
        key = (os.getenv("OKUR_KEY", "") if api_key is None else api_key).strip()
        if not (key.isascii() and key.isprintable()):
            raise ValueError("api_key holds a character that is not plain ASCII, such as a curly quote or a line break")
        self._headers = {"Content-Type": "application/json"}
        if key:
            self._headers["Authorization"] = f"Bearer {key}"

    def _no_answer(self, cause: Exception) -> OkurError:
        return OkurError(f"no answer from Okur at {self.base_url}: {str(cause) or type(cause).__name__}")

    def _parse(self, status: int, headers: Mapping[str, str], body: bytes) -> object:
        try:
            answer = json.loads(body)
            if status == 200 and isinstance(answer, dict):
                return answer
            message = str(answer["detail"]["error"])
        except (ValueError, LookupError, TypeError):
            # A proxy in front of Okur, or another server altogether.
            said = f"a redirect to {headers['Location']}" if "Location" in headers else body.decode(errors="replace")
            message = f"the answer from {self.base_url} is not Okur's: {' '.join(said[:200].split()) or 'it is empty'}"
        wait = headers.get("Retry-After", "")
        raise OkurError(message, status, int(wait) if wait.isdecimal() else None, headers.get("X-Request-Id"))


def extract_body(urls: str | Iterable[str], options: ExtractOptions) -> bytes:
    _warn_of_unknown(options, ExtractOptions.__optional_keys__)
    return json.dumps({"urls": urls if isinstance(urls, str) else list(urls), **options}).encode()


def search_body(query: str, options: SearchOptions) -> bytes:
    _warn_of_unknown(options, SearchOptions.__optional_keys__)
    return json.dumps({"query": query, **options}).encode()


def _warn_of_unknown(options: Mapping[str, object], known: frozenset[str]) -> None:
    # The server ignores a misspelt option without a word. It is still sent, since a later server may know it.
    if unknown := options.keys() - known:
        warnings.warn(f"unknown options, which Okur may ignore: {', '.join(sorted(unknown))}", stacklevel=4)
