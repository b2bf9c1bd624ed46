"""The few threads in which all sockets do their database work.

Channels' default is one thread for every socket, in which one table waiting for a lock would stop all.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="tables")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _run, partial(work, *args, **kwargs))


def _run(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()
