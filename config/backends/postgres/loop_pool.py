"""A few connections on which an event loop runs single, prepared statements."""

import asyncio
from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import OperationalError
from psycopg.types.string import TextLoader

from config.backends.postgres.patience import AsyncConnection

# A statement that waits for a locked table holds one of these, and the other tables share the rest.
SIZE = 8


class LoopPool:
    """Unlike psycopg's pool, it needs no opening, closing or tasks, and does not outwait a dead server."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        own = {"autocommit": True, "prepare_threshold": 0, "context": None, "cursor_factory": None}
        self._parameters: dict[str, Any] = parameters | own
        self._loop: asyncio.AbstractEventLoop | None = None
        self._idle: list[psycopg.AsyncCursor[Any]] = []

    async def run(self, statement: str, values: Sequence[Any]) -> list[Any]:
        """The rows that the statement returns."""
        if self._loop is not asyncio.get_running_loop():
            self._loop, self._turns = asyncio.get_running_loop(), asyncio.Semaphore(SIZE)
            self._close_idle()
        async with self._turns:
            cursor = None
            try:
                cursor = self._idle.pop() if self._idle else await self._connect()
                await cursor.execute(statement, values)
                found = await cursor.fetchall()
            except BaseException as error:
                if cursor is not None:
                    self._idle.append(cursor)
                # What has happened to one connection has most likely happened to all.
                self._close_idle()
                if isinstance(error, psycopg.Error):
                    raise OperationalError(str(error)) from error
                raise
            self._idle.append(cursor)
            return found

    async def _connect(self) -> psycopg.AsyncCursor[Any]:
        connection = await AsyncConnection.connect(**self._parameters)
        # As on Django's connections: JSON comes as text, and times in UTC.
        connection.adapters.register_loader("jsonb", TextLoader)
        return await connection.execute("SET TIME ZONE 'UTC'")

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().connection.pgconn.finish()
