"""Refuses a websocket that was opened by another site's page, which would carry this site's cookies."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

DEFAULT_PORTS = {"http": 80, "https": 443}


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Origin | None":
        try:
            url = urlsplit(text)
            port = url.port
        except ValueError:
            return None
        has_more = url.path or url.query or url.fragment or "@" in url.netloc
        if url.scheme not in DEFAULT_PORTS or not url.hostname or has_more:
            return None
        return cls(url.scheme, url.hostname, DEFAULT_PORTS[url.scheme] if port is None else port)


class OriginCheck:
    """Channels' own validator compares host names only, so a page on any other port would pass it."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application

    async def __call__(self, scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        await (self.application if is_trusted(scope) else refuse)(scope, receive, send)


async def refuse(scope: Mapping[str, Any], receive: Any, send: Any) -> None:
    """Answer a websocket's handshake with 403."""
    await receive()
    await send({"type": "websocket.close"})


def is_trusted(scope: Mapping[str, Any]) -> bool:
    origin = Origin.parse(_header(scope, b"origin"))
    if origin is None:
        return False
    if origin in map(Origin.parse, settings.CSRF_TRUSTED_ORIGINS):
        return True
    # Any name can be pointed at this machine, so the Host counts only if it is one of ours.
    host = _header(scope, b"host")
    domain, _ = split_domain_port(host)
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    return validate_host(domain, settings.ALLOWED_HOSTS) and origin == Origin.parse(f"{scheme}://{host}")


def _header(scope: Mapping[str, Any], name: bytes) -> str:
    values: list[bytes] = [value for key, value in scope["headers"] if key == name]
    return values[0].decode("latin-1") if len(values) == 1 else ""
