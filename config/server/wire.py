"""daphne's websocket, with bounds on what a peer can cost, and a short way for writes and pings."""

# The names of the methods are autobahn's.
# ruff: noqa: N802

import socket
import struct
import time
from typing import Any

from autobahn.websocket import protocol
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from twisted.internet import tcp

from tables.sockets.throttle import Bucket

# Bytes that a peer may leave unread: in the kernel's buffer (which Linux doubles), and then in ours.
KERNEL_BUFFER = 64 * 1024
MOST_UNREAD = 256 * 1024
# Frames of any kind, pings and fragments too, at once and each second. A frame counts once for each KB begun.
MOST_FRAMES = 1000
FRAMES_PER_SECOND = 300
# A tab with no table holds up nobody when its line dies, so it is pinged this many times less often.
IDLE_PATH, IDLE_PATIENCE = "/ws/page/", 5

_PING = b"\x89\x00"
_TEXT = 0x81
# A masked pong with nothing in it.
_PONG, _PONG_LENGTH = b"\x8a\x80", 6


class Wire(WebSocketProtocol):  # type: ignore[misc]
    def onConnect(self, request: Any) -> Any:
        self.allowance = Bucket(MOST_FRAMES, FRAMES_PER_SECOND)
        self.heard_at = time.monotonic()
        self.pinged_at: float | None = None
        self.patience = IDLE_PATIENCE if request.path.endswith(IDLE_PATH) else 1
        # With TLS in daphne itself, the transport is a wrapper around this.
        self.tcp: Any = self.transport
        while not isinstance(self.tcp, tcp.Connection):
            self.tcp = self.tcp.transport
        self.tcp.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        return super().onConnect(request)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # Its result is this object: a cycle, which would wait for a full collection.
        self.is_closed.addCallback(lambda _closed: None)

    def dataReceived(self, data: bytes) -> None:
        self.heard_at, self.pinged_at = time.monotonic(), None
        if self.state == self.STATE_CONNECTING and len(self.data) > MOST_UNREAD:
            self.dropConnection(abort=True)
        elif self._is_pong(data):
            self._charge(0)
        elif self.state != self.STATE_CLOSED:
            self._dataReceived(data)

    def _is_pong(self, data: bytes) -> bool:
        is_between_frames = self.state == self.STATE_OPEN and self.current_frame is None and not self.data
        return is_between_frames and len(data) == _PONG_LENGTH and data.startswith(_PONG)

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        self._charge(self.current_frame.length)

    def _charge(self, length: int) -> None:
        if not self.allowance.allows(self.heard_at, 1 + length // 1024):
            self.dropConnection(abort=True)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        payload = b"" if binary else content.encode()
        if self.state != self.STATE_OPEN or not payload:
            super().serverSend(content, binary)
            return
        # autobahn would hold what is sent to the limit on what is received.
        size = len(payload)
        if size < 126:
            header = struct.pack("!BB", _TEXT, size)
        else:
            header = (
                struct.pack("!BBH", _TEXT, 126, size)
                if size <= 0xFFFF
                else struct.pack("!BBQ", _TEXT, 127, size)
            )
        # A ping that rides on a frame costs no write, and thousands of them do not fall due together.
        self.sendData(header + payload + self._ping_if_silent(self.server.ping_interval))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once if nothing waits. Twisted would first ask the event loop whether it may."""
        if self.state != self.STATE_OPEN:
            super().sendData(data, sync, chopsize)
            return
        unread = len(self.tcp.dataBuffer) - self.tcp.offset + self.tcp._tempDataLen
        if unread > MOST_UNREAD:
            self.dropConnection(abort=True)
            return
        sent = 0 if unread or self.tcp is not self.transport else self.tcp.writeSomeData(data)
        # A lost connection is returned in place of a count, and the ordinary write will find it too.
        if rest := data[sent:] if isinstance(sent, int) else data:
            self.transport.write(rest)

    def check_timeouts(self) -> None:
        """Ping a peer that is sent nothing, and drop one that stays silent. autobahn would set timers."""
        now = time.monotonic()
        if self.state != self.STATE_OPEN or self.duration() > self.server.websocket_timeout >= 0:
            super().check_timeouts()
        elif self.pinged_at is not None:
            if now - self.pinged_at > self.server.ping_timeout:
                self.dropConnection(abort=True)
        elif ping := self._ping_if_silent(2 * self.server.ping_interval):
            self.sendData(ping)

    def _ping_if_silent(self, seconds: float) -> bytes:
        now = time.monotonic()
        if self.pinged_at is not None or now - self.heard_at <= seconds * self.patience:
            return b""
        self.pinged_at = now
        return _PING


def install() -> None:
    WebSocketFactory.protocol = Wire
    # autobahn lays out each new socket's options, for a debug line that is not logged.
    protocol.pformat = lambda _options: ""  # type: ignore[attr-defined, assignment, misc]
