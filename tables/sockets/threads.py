"""The few threads in which all sockets do their database work.

Channels' default is one thread for every socket, in which one table waiting for a lock would stop all.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections

P = ParamSpec("P")
T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="tables")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _run, partial(work, *args, **kwargs))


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
