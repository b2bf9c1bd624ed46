"""Who runs first in a web process: the event loop, then the sockets' threads, then pages and their parts.

Python has no priorities. The loop lets go of the interpreter at every read and write, some thirty times a
move, and a busy thread then keeps it for a whole switch interval. Beside one page it would run at a fifth of
its speed. So a thread stands aside, after each query and within templates, while anything above it has work.
"""

import asyncio
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.backends.signals import connection_created
from django.template.base import NodeList

# How long the loop, on waking, waits for a busy thread.
SWITCH_SECONDS = 0.001
# Nothing starves: a thread that has stood aside for this long goes on for that long.
LONGEST_PAUSE_SECONDS = 0.05
OWED_SECONDS = 0.003


class Own(threading.local):
    is_loop = False
    is_behind = False
    # How much longer it will stand aside.
    patience = math.inf
    goes_on_until = 0.0


class Precedence:
    def __init__(self) -> None:
        self.loop_rests, self.play_rests = threading.Event(), threading.Event()
        self.loop_rests.set()
        self.play_rests.set()
        self._playing = 0
        self._own = Own()

    def watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """Call it on the loop. asyncio has no hook for the moments at which one sleeps and wakes."""
        self._own.is_loop = True
        selector = loop._selector  # type: ignore[attr-defined]
        select = selector.select

        def rest(timeout: float | None) -> Any:
            if timeout == 0:
                return select(0)
            self.loop_rests.set()
            try:
                return select(timeout)
            finally:
                self.loop_rests.clear()

        selector.select = rest

    @contextmanager
    def playing(self) -> Iterator[None]:
        """On the loop, for as long as a socket waits for a thread."""
        self._playing += 1
        self.play_rests.clear()
        try:
            yield
        finally:
            self._playing -= 1
            if not self._playing:
                self.play_rests.set()

    @contextmanager
    def behind(self, seconds: float = math.inf) -> Iterator[None]:
        """In a thread, for work that is no part of play. It stands aside for so many seconds in all."""
        self._own.is_behind, self._own.patience = True, seconds
        try:
            yield
        finally:
            self._own.is_behind, self._own.patience = False, math.inf

    def stand_aside(self, *, holds_locks: bool = False) -> None:
        """A thread that holds locks goes on, since a move may be waiting for them."""
        own = self._own
        if holds_locks or own.is_loop or own.patience <= 0:
            return
        if own.is_behind and not self.play_rests.is_set():
            self._wait_for(self.play_rests)
        if not self.loop_rests.is_set():
            self._wait_for(self.loop_rests)

    def _wait_for(self, rest: threading.Event) -> None:
        own, began = self._own, time.monotonic()
        if began >= own.goes_on_until and not rest.wait(LONGEST_PAUSE_SECONDS):
            own.goes_on_until = time.monotonic() + OWED_SECONDS
        own.patience -= time.monotonic() - began


precedence = Precedence()


def install() -> None:
    """Call it on a web process's event loop."""
    sys.setswitchinterval(SWITCH_SECONDS)
    precedence.watch(asyncio.get_event_loop())
    connection_created.connect(_watch_queries)
    render = NodeList.render

    def render_in_turn(nodes: NodeList, context: Any) -> Any:
        precedence.stand_aside()
        return render(nodes, context)

    NodeList.render = render_in_turn  # type: ignore[method-assign, assignment]


def _watch_queries(connection: Any, **_signal: object) -> None:
    # It is sent each time that a connection is taken from the pool.
    if _query_in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _query_in_turn)


def _query_in_turn(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
    result = execute(sql, values, many, context)
    precedence.stand_aside(holds_locks=context["connection"].in_atomic_block)
    return result
