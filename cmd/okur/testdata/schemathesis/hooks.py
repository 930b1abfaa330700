"""Keeps made-up addresses from Okur, and tells Schemathesis the rules that the specification gives in words."""

import os
import re
import zlib
from urllib.parse import quote

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData, Failure, ServerError
from schemathesis.openapi.checks import RejectedPositiveData

SITE = os.environ["SITE_URL"]
# Okur supplies a missing scheme, so almost any text could name a host.
ADDRESSES = [SITE + path for path in ("/tea", "/tea?a=b#c", "/private", "/missing")] + ["ftp://127.0.0.1/"]

COUNTS = {"max_results", "chunks_per_source", "days", "count", "limit"}
LISTS = {"urls", "include_domains", "exclude_domains"}

# Why a request that fits its schema may still be refused.
RULES_IN_WORDS = re.compile(
    "is not a valid CSS selector|is not a domain|must be a date|must be an ISO 8601 date|tbs must be"
    "|cursor is not one that Okur gave|is not an ETag|send exactly one URL|send only one of them"
    "|query is (missing or )?blank|must be a whole number|is not supported|is a field of /v2|takes one source"
    "|malformed payload|JSON RPC not handled"
)


def confined(value: object, is_address: bool = False) -> object:
    """Return value with one of ADDRESSES for each string under a key such as `url` or `URLs`."""
    match value:
        case dict():
            return {key: confined(item, is_address or "url" in str(key).casefold()) for key, item in value.items()}
        case list():
            return [confined(item, is_address) for item in value]
        case str() if is_address:
            return ADDRESSES[zlib.crc32(ascii(value).encode()) % len(ADDRESSES)]
    return value


def as_address(value: object) -> object:
    """In a path or a query string, a number is text too, and 1.5 is a host."""
    return [as_address(item) for item in value] if isinstance(value, list) else confined(str(value), True)


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, object]) -> None:
    case.body = confined(case.body)
    case.query = {name: as_address(value) if "url" in name else value for name, value in (case.query or {}).items()}
    if "{url}" in case.path:
        case.path_parameters = {"url": quote(str(as_address(str(case.path_parameters))), safe="")}


def as_okur_reads(name: str, value: object) -> object:
    """Return a field without the liberties that the specification's introduction allows, or None if it is absent."""
    match value:
        case dict():
            return {key: read for key in value if (read := as_okur_reads(key, value[key])) is not None}
        case list():
            return ["" if item is None else item for item in value]
        case "":
            return None
        case 0 | "0" if name in COUNTS and value is not False:
            return None
        case str() if name in LISTS:
            return [value]
    return value


def is_valid_as_okur_reads_it(case: schemathesis.Case) -> bool:
    again = case.derive()
    again.body, again.query = as_okur_reads("", case.body), as_okur_reads("", case.query)
    again.headers = type(case.headers)(as_okur_reads("", dict(case.headers)))
    return again.meta.generation.mode.is_positive  # meta validates what has changed


@schemathesis.hook
def filter_failure(
    context: schemathesis.HookContext, failure: Failure, case: schemathesis.Case, response: schemathesis.Response
) -> bool:
    """Return whether the failure counts."""
    text = response.content.decode(errors="replace")
    # The one-page route and Firecrawl's answer with an error status for a page that was not read.
    not_read = "Not read: " in text and "internal_error" not in f"{text} {response.headers}"
    match failure:
        case AcceptedNegativeData():
            return not is_valid_as_okur_reads_it(case)
        case RejectedPositiveData():
            return not (not_read or RULES_IN_WORDS.search(text))
        case ServerError():
            return not (not_read or "did not answer in time" in text)  # a timeout of almost 0
    return True
