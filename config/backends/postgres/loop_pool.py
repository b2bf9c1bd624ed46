"""A few connections on which an event loop runs single, prepared statements."""

import asyncio
import sys
from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import OperationalError
from psycopg.types.string import TextLoader

from config.backends.postgres.cursors import cursor_for
from config.backends.postgres.patience import AsyncConnection

# A statement that waits for a locked table holds one of these, and the other tables share the rest.
SIZE = 8


class LoopPool:
    """Unlike psycopg's pool, it needs no opening, closing or tasks, and does not outwait a dead server."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        own = {"autocommit": True, "context": None, "cursor_factory": None}
        self._parameters: dict[str, Any] = parameters | own
        self._loop: asyncio.AbstractEventLoop | None = None
        self._idle: list[AsyncConnection] = []

    async def run(self, statement: str, values: Sequence[Any]) -> list[Any]:
        """The rows that the statement returns."""
        if self._loop is not asyncio.get_running_loop():
            self._loop, self._turns = asyncio.get_running_loop(), asyncio.Semaphore(SIZE)
            self._close_idle()
        async with self._turns:
            connection = None
            try:
                connection = self._idle.pop() if self._idle else await self._connect()
                cursor = cursor_for(connection, statement, psycopg.AsyncCursor)
                await cursor.execute(sys.intern(statement), values)
                found: list[Any] = await cursor.fetchall()
            except BaseException as error:
                if connection is not None:
                    self._idle.append(connection)
                # What has happened to one connection has most likely happened to all.
                self._close_idle()
                if isinstance(error, psycopg.Error):
                    raise OperationalError(str(error)) from error
                raise
            self._idle.append(connection)
            return found

    async def _connect(self) -> AsyncConnection:
        connection = await AsyncConnection.connect(**self._parameters)
        # As on Django's connections: JSON comes as text, and times in UTC.
        connection.adapters.register_loader("jsonb", TextLoader)
        await connection.execute("SET TIME ZONE 'UTC'")
        return connection

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().pgconn.finish()
