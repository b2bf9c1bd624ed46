"""Refuses an oversized request as it arrives. daphne would store all of it before the site saw any."""

from typing import Any

from daphne import http_protocol

# The largest uploads, a match record and a roster, are 5 MiB at most; the rest is for the form around them.
MOST_BYTES = 6 * 1024 * 1024

_REASON = f"The request is too large: this site takes {MOST_BYTES >> 20} MiB at most.\n".encode()
_REFUSAL = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8\r\n"
    b"Content-Length: %d\r\n\r\n%b" % (len(_REASON), _REASON)
)


class LimitedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        if length is not None and length > MOST_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """A chunked body declares no length, so it is counted."""
        self._received += len(data)
        if self._refused:
            return
        if self._received > MOST_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: Any) -> None:  # noqa: N802
        transport = self.transport
        if not self._refused:
            super().requestReceived(*request_line)
        if self.transport is not transport:
            # It has become a websocket, and daphne leaves the request and its channel in a cycle.
            self.channel.requests.remove(self)

    def _refuse(self) -> None:
        self._refused = True
        # Twisted would go on to invite the body.
        self.requestHeaders.removeHeader(b"Expect")
        self.channel.transport.write(_REFUSAL)
        self.channel.loseConnection()


def limit_requests() -> None:
    """daphne has no setting for this, and looks the class up for each connection."""
    http_protocol.WebRequest = LimitedRequest
