"""Celery's worker and beat for the embedded stack: the same tasks and schedule, on threads."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from queue import SimpleQueue
from types import TracebackType
from typing import Any, Self

from django.db import close_old_connections, connections

from config.celery import SWEEP, Call, app
from tables.sockets.precedence import Rank, precedence

logger = logging.getLogger(__name__)

TASK_THREADS = 2
GRACE_SECONDS = 3.0


class EmbeddedWorker:
    """Runs tasks while it is entered. Each scheduled task has its own thread, so it waits for no other."""

    def __init__(self, schedule: Mapping[str, Mapping[str, Any]]) -> None:
        self._calls: SimpleQueue[Call | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._threads = [_thread(f"task-{number}", self._work) for number in range(TASK_THREADS)]
        for name, entry in schedule.items():
            call = Call(entry["task"], entry.get("args", ()), entry.get("kwargs", {}))
            self._threads.append(_thread(name, partial(self._repeat, call, entry["schedule"])))

    def __enter__(self) -> Self:
        app.autodiscover_tasks(force=True)
        self._dispatch_before, app.dispatch = app.dispatch, self._calls.put
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """Let running tasks end, briefly. Those still waiting are dropped: their work is in the database."""
        app.dispatch = self._dispatch_before
        self._stopping.set()
        for _ in range(TASK_THREADS):
            self._calls.put(None)
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _work(self) -> None:
        while (call := self._calls.get()) and not self._stopping.is_set():
            _run(call)

    def _repeat(self, call: Call, interval: float) -> None:
        precedence.take(Rank.MOVE if call.name == SWEEP else Rank.SPARE)
        pause = 0.0
        while not self._stopping.wait(pause):
            began = time.monotonic()
            _run(call)
            pause = max(0, began + interval - time.monotonic())


def _thread(name: str, loop: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        try:
            loop()
        finally:
            connections.close_all()

    return threading.Thread(target=run, name=name, daemon=True)


def _run(call: Call) -> None:
    try:
        close_old_connections()
        call.run()
    except Exception:
        logger.exception("Task %s failed", call.name)
