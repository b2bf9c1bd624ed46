"""Who runs first in a web process.

Python has no priorities. The loop lets go of the interpreter at every read and write, some thirty times a
move, and a busy thread then keeps it for a whole switch interval. Beside one page it would run at a fifth of
its speed. So a thread stands aside, after each query and within templates, while anything above it has work.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created
from django.template.base import NodeList

# How long the loop, on waking, waits for a busy thread.
SWITCH_SECONDS = 0.001
# Nothing starves: a thread that has stood aside for this long goes on for that long.
LONGEST_PAUSE_SECONDS = 0.1
OWED_SECONDS = 0.003


class Rank(IntEnum):
    """The first goes first."""

    LOOP = auto()
    MOVE = auto()
    # While pages are few. One is far less work than a table that goes on to its next hand.
    PAGE = auto()
    SOCKET = auto()
    SPARE = auto()


class Rest(threading.Event):
    """Set while there is no work of one kind. The loop alone says when there is."""

    def __init__(self) -> None:
        super().__init__()
        self._work: set[object] = set()
        self.set()

    @property
    def pending(self) -> int:
        return len(self._work)

    @contextmanager
    def broken(self, longest: float | None = None) -> Iterator[None]:
        """Work that outlasts `longest` seconds may be waiting for a lock of those who stand aside for it."""
        self._work.add(work := object())
        self.clear()
        timer = longest and asyncio.get_running_loop().call_later(longest, self._end, work)
        try:
            yield
        finally:
            if timer:
                timer.cancel()
            self._end(work)

    def _end(self, work: object) -> None:
        self._work.discard(work)
        if not self._work:
            self.set()


class Own(threading.local):
    rank = Rank.SOCKET
    goes_on_until = 0.0


class Precedence:
    def __init__(self) -> None:
        self.rests = {rank: Rest() for rank in Rank}
        # Cleared while a crowd queues for its seats, as after a restart.
        self.door_rests = Rest()
        self._own = Own()
        self._has_ended = False

    def watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """Call it on the loop. asyncio has no hook for the moments at which one sleeps and wakes."""
        self.take(Rank.LOOP)
        selector, rest = loop._selector, self.rests[Rank.LOOP]  # type: ignore[attr-defined]
        select = selector.select

        def select_at_rest(timeout: float | None) -> Any:
            if timeout == 0:
                return select(0)
            rest.set()
            try:
                return select(timeout)
            finally:
                rest.clear()

        selector.select = select_at_rest

    def end(self) -> None:
        """A process waits for its threads as it exits, and a loop that has stopped never rests."""
        self._has_ended = True
        self.door_rests.set()

    def take(self, rank: Rank) -> None:
        """For this thread, until it takes another."""
        self._own.rank = rank

    def stand_aside(self) -> None:
        own = self._own
        for above, rest in self.rests.items():
            if above >= own.rank or self._has_ended:
                return
            if rest.is_set() or time.monotonic() < own.goes_on_until:
                continue
            # The sockets' threads may be waiting for a transaction's locks. On SQLite every move is.
            if connection.in_atomic_block and (above >= Rank.SOCKET or connection.vendor == "sqlite"):
                return
            if not rest.wait(LONGEST_PAUSE_SECONDS):
                own.goes_on_until = time.monotonic() + OWED_SECONDS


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
    # SQLite's lock is also held by a BEGIN, and by a lone write until its rows are read.
    if context["connection"].vendor != "sqlite" or sql.lstrip().startswith("SELECT"):
        precedence.stand_aside()
    return result
