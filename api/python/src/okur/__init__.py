"""A typed client for Okur, the page reader for AI agents."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._errors import OkurError

__all__ = ["AsyncOkur", "Okur", "OkurError"]

if TYPE_CHECKING:
    from ._async import AsyncOkur
    from ._sync import Okur
else:

    def __getattr__(name: str) -> object:
        # Nearly all of the import time is urllib3's or aiohttp's, so a program loads only the one that it uses.
        if module := {"Okur": "._sync", "AsyncOkur": "._async"}.get(name):
            return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module 'okur' has no attribute {name!r}")
