"""Python runs this at start. It ends a test that would reach past loopback, as telemetry or a default URL would."""

import ipaddress
import os
import sys


def _is_loopback(host: str | bytes) -> bool:
    try:
        return ipaddress.ip_address(os.fsdecode(host)).is_loopback
    except ValueError:
        return False


def _keep_to_loopback(event: str, arguments: tuple[object, ...]) -> None:
    match event, arguments:
        case ("socket.getaddrinfo" | "socket.gethostbyname", (str(host) | bytes(host), *_)) | (
            "socket.connect" | "socket.sendto",
            (_, (str(host), *_)),
        ) if not _is_loopback(host):
            # An exception could be swallowed.
            print(f"refused to reach {host!r}", file=sys.__stderr__, flush=True)
            os._exit(1)


sys.addaudithook(_keep_to_loopback)
