"""The few threads in which all sockets do their database work.

Channels' default is one thread for every socket, in which one table waiting for a lock would stop all.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, close_old_connections, connections

from tables.sockets.precedence import Rank, precedence

P = ParamSpec("P")
T = TypeVar("T")

# How long other threads stand aside for one move.
LEAD_SECONDS = 0.1

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="tables")


class Aside:
    """Threads for one kind of work, which then never queues behind the rest."""

    def __init__(self, name: str, rank: Rank, threads: int = 1) -> None:
        self._threads = ThreadPoolExecutor(threads, name, initializer=precedence.take, initargs=(rank,))

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._threads.submit(_borrow, partial(work, *args, **kwargs)))


# Behind a crowd a pulse would come so late that its process passed for dead, and a handshake would time out.
in_hearts_thread, in_doors_thread = Aside("heart", Rank.MOVE), Aside("door", Rank.LOOP)
# For work that no player waits for.
in_spare_time = Aside("parts", Rank.SPARE)
_in_a_moves_thread = Aside("moves", Rank.MOVE, threads=4)


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    with precedence.rests[Rank.SOCKET].broken():
        return await asyncio.wrap_future(_threads.submit(_run, partial(work, *args, **kwargs)))


async def in_moves_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """One table that goes on to its next hand can fill all the common threads."""
    with precedence.rests[Rank.MOVE].broken(LEAD_SECONDS):
        return await _in_a_moves_thread(work, *args, **kwargs)


def _borrow(work: Callable[[], T]) -> T:
    """Where there is a pool, the connection goes back to it."""
    try:
        return _run(work)
    finally:
        close_old_connections()


def _run(work: Callable[[], T]) -> T:
    """A thread keeps its connection for as long as it works, to spare each move a visit to the pool."""
    connection = connections[DEFAULT_DB_ALIAS]
    # Only the services stack's backend has this: a server can hang up, and a file cannot.
    if close_if_hung_up := getattr(connection, "close_if_hung_up", None):
        close_if_hung_up()
    try:
        return work()
    finally:
        if connection.errors_occurred:
            connection.close()
