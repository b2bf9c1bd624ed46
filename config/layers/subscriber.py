"""One connection on which a process hears Redis. It subscribes again when Redis comes back."""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis import RedisError
from redis.asyncio import ConnectionPool

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class Subscriber:
    def __init__(self, url: str, patience: float, hear: Callable[[str, bytes], None]) -> None:
        self._pool: Any = ConnectionPool.from_url(
            url, protocol=2, socket_connect_timeout=patience, socket_timeout=None, socket_keepalive=True
        )
        self._patience = patience
        self._hear = hear
        # Each is set once Redis has confirmed its channel.
        self._channels: dict[str, asyncio.Event] = {}
        self._connection: Any = None
        self._is_down = False
        self._task: asyncio.Task[None] | None = None

    async def subscribe(self, channel: str) -> None:
        """Wait for the subscription, unless Redis is away. Either way it stands until `unsubscribe`."""
        loop = asyncio.get_running_loop()
        if self._task is None or self._task.done() or self._task.get_loop() is not loop:
            self._connection = None
            self._task = loop.create_task(self._keep_reading(), context=contextvars.Context())
        if channel in self._channels:
            return
        confirmed = self._channels[channel] = asyncio.Event()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                await self._send("SUBSCRIBE", channel)
                if not self._is_down:
                    await confirmed.wait()

    async def unsubscribe(self, channel: str) -> None:
        if self._channels.pop(channel, None) is not None:
            await self._send("UNSUBSCRIBE", channel)

    async def _send(self, *command: str) -> None:
        # If the connection is lost, the reader finds that too, and starts afresh from `_channels`.
        if self._connection is not None and self._connection.is_connected:
            with suppress(RedisError):
                await self._connection.send_command(*command)

    async def _keep_reading(self) -> None:
        while True:
            connection = self._pool.make_connection()
            try:
                async with asyncio.timeout(2 * self._patience):
                    await connection.connect()
                self._connection, self._is_down = connection, False
                if self._channels:
                    await self._send("SUBSCRIBE", *self._channels)
                while True:
                    self._read(*await connection.read_response())
            except Exception as error:
                if not self._is_down:
                    logger.warning("Redis cannot be heard: %r", error)
                self._is_down = True
            finally:
                self._connection = None
                with suppress(RedisError):
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY_SECONDS)

    def _read(self, kind: bytes, name: bytes, data: bytes) -> None:
        if kind == b"message":
            self._hear(name.decode(), data)
        elif kind == b"subscribe" and (confirmed := self._channels.get(name.decode())):
            confirmed.set()
