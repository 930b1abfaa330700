"""A typed client for Okur, the page reader for AI agents."""

from typing import TYPE_CHECKING

from ._errors import OkurError
from ._sync import Okur

__all__ = ["AsyncOkur", "Okur", "OkurError"]

if TYPE_CHECKING:
    from ._async import AsyncOkur
else:

    def __getattr__(name: str) -> object:
        # aiohttp takes several times as long to import as all the rest.
        if name == "AsyncOkur":
            from ._async import AsyncOkur

            return AsyncOkur
        raise AttributeError(f"module 'okur' has no attribute {name!r}")
