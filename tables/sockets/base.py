"""What a player's socket and a spectator's share."""

from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from tables.broadcast import encode
from tables.frames import Frame
from tables.sockets.closes import Close
from tables.sockets.language import language_of
from tables.sockets.throttle import Throttle


class Socket(AsyncWebsocketConsumer):
    table_id: str
    language: str

    def __init__(self) -> None:
        super().__init__()
        self.throttle = Throttle()
        self.is_open = False

    async def dispatch(self, message: Any) -> None:
        # Channels' own dispatch visits a database thread before every message, which costs a quarter of
        # a relayed move. `in_thread` looks after the connections instead.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Accepted even to be refused: a browser is told a close code, but never a handshake's status.
        await self.accept()
        self.is_open = True
        scope: Any = self.scope
        self.table_id = scope["url_route"]["kwargs"]["table_id"]
        self.language = language_of(scope)
        await self.opened()

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        await self.closed()

    async def opened(self) -> None:
        raise NotImplementedError

    async def closed(self) -> None:
        raise NotImplementedError

    async def subscribe(self, *groups: str) -> None:
        self.groups = list(groups)
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def send(  # type: ignore[override]
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        # daphne raises this between a peer's close frame and the disconnect that it then reports.
        with suppress(Disconnected):
            await super().send(text_data, bytes_data, close)

    async def tell(self, frame: Frame) -> None:
        if self.is_open:
            await self.send(encode(frame))

    async def end(self, code: Close) -> None:
        """Close the socket. It loses its rights now, and not when the peer cares to answer."""
        if self.is_open:
            self.is_open = False
            # The websocket library takes nothing but a plain int.
            await self.close(int(code))
            await self.closed()
