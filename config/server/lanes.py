"""The threads in which requests run, and how much of the machine they may take from play.

Each kind of request has a lane: a few lasting threads, and room for so many to wait. One that finds no room
is refused at once. After its work a lane rests, for longer the more CPU the rest of the process is using, so
with nobody playing it never rests, and at a busy time it leaves the interpreter and the cores to the tables.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, TypeVar

from prometheus_client import Counter

from config.server import cores
from tables.sockets.precedence import Rank, precedence

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 20
# How long a page waits for a crowd to get back to its seats.
CROWD_SECONDS = 12
# A lane that has been idle is this far ahead with its rest, so that a burst runs without a pause.
CREDIT_SECONDS = 2
# A process's first pages, which load code and templates, would otherwise earn a far longer one.
LONGEST_REST_SECONDS = 2
SAMPLE_SECONDS = 0.5
# An event loop that takes longer than this to pick up an answer is behind with its sockets too.
LATE_SECONDS = 0.05
# How long a page goes before the sockets' threads, unless its lane holds so many that it is late anyway.
LEAD_SECONDS = 0.25
BACKLOG = 10
# A thread this nice gets a tenth of a core that another wants.
NICENESS = 10

REFUSED = Counter("istaka_refused_requests", "Requests answered with 503 as busy.", ["cause"], registry=None)


class Busy(Exception):
    """The work has not been begun, and never will be."""


class Lent(threading.local):
    """The CPU time that other threads have used on this one's behalf."""

    seconds = 0.0


_lent = Lent()


def at_low_priority(work: Callable[[], T]) -> T:
    """For long work that lets go of the interpreter. It has a thread to itself, which stays nice for good."""

    def be_nice() -> tuple[T, float]:
        cores.step_out(NICENESS)
        return work(), time.thread_time()

    with ThreadPoolExecutor(1, "outside") as thread:
        result, seconds = thread.submit(be_nice).result()
    _lent.seconds += seconds
    return result


class Play:
    """How much of a core the process uses outside the lanes: for sockets and, if embedded, for bots."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sampled_at = self._used = self._in_lanes = self._load = 0.0

    def load(self, now: float, process_cpu: float, lane_cpu: float) -> float:
        """Call it after each piece of a lane's work, with what that has cost."""
        with self._lock:
            self._in_lanes += lane_cpu
            if now - self._sampled_at >= SAMPLE_SECONDS:
                used = process_cpu - self._in_lanes
                self._load = max(0, used - self._used) / (now - self._sampled_at)
                self._sampled_at, self._used = now, used
            return self._load


class Lane:
    play = Play()

    def __init__(
        self,
        name: str,
        *,
        threads: int,
        room: int,
        least_share: float,
        is_quick: bool = True,
        is_urgent: bool = False,
    ) -> None:
        """`least_share` is the part of a core that it gets however busy the tables are.

        Nothing stands aside for work that is not quick. Urgent work does not wait for a crowd to be seated.
        """
        self.is_quick, self.is_urgent = is_quick, is_urgent
        self.name, self.places, self.least_share = name, threads + room, least_share
        self.taken = 0
        self.rests_until = 0.0
        self._threads = ThreadPoolExecutor(threads, name)
        self._lock = threading.Lock()
        REFUSED.labels(name)

    async def run(self, work: Callable[[], T], unwanted: asyncio.Future[Any]) -> T:
        """Raises `Busy` if the lane is full, or if the work is unwanted or overdue before its turn."""
        if self.taken >= self.places:
            REFUSED.labels(self.name).inc()
            raise Busy
        self.taken += 1
        job = self._threads.submit(self._take_turn, work, time.monotonic() + LONGEST_WAIT_SECONDS)
        try:
            done = asyncio.wrap_future(job)
            either = (done, unwanted)
            with precedence.rests[Rank.PAGE].broken(LEAD_SECONDS) if self._may_lead() else nullcontext():
                await asyncio.wait(either, timeout=LONGEST_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            # Only what has not begun can be cancelled.
            if job.cancel():
                REFUSED.labels(self.name).inc(not unwanted.done())
                raise Busy
            answer, finished_at = await done
            self.give_way(finished_at, time.monotonic())
            return answer
        finally:
            # daphne cancels its requests as it stops, and what still waits must not hold up the exit.
            job.cancel()
            self.taken -= 1

    def charge(self, began: float, cpu: float, play_load: float) -> None:
        """Play is left thrice what it uses, since it comes in gusts and its database needs a core too."""
        share = max(self.least_share, 1 - 3 * play_load)
        with self._lock:
            paid_at = max(self.rests_until, began - CREDIT_SECONDS) + cpu / share
            self.rests_until = min(paid_at, began + cpu + LONGEST_REST_SECONDS)

    def give_way(self, finished_at: float, now: float) -> None:
        """Shares of a core leave too little if other processes have taken half of it. Lateness shows that."""
        if (late := now - finished_at) > LATE_SECONDS:
            with self._lock:
                self.rests_until = max(self.rests_until, now + min(2 * late, LONGEST_REST_SECONDS))

    def _may_lead(self) -> bool:
        is_rested = self.rests_until <= time.monotonic() and precedence.door_rests.is_set()
        return self.is_quick and is_rested and self.taken <= BACKLOG

    def _take_turn(self, work: Callable[[], T], overdue_at: float) -> tuple[T, float]:
        if not self.is_urgent:
            left = overdue_at - time.monotonic()
            if not precedence.door_rests.wait(min(left, CROWD_SECONDS)) and left < CROWD_SECONDS:
                REFUSED.labels(self.name).inc()
                raise Busy
        if (rest := self.rests_until - time.monotonic()) > 0:
            time.sleep(rest)
        began, cpu_before = time.monotonic(), time.thread_time() + _lent.seconds
        precedence.take(Rank.PAGE if self.taken <= BACKLOG else Rank.SPARE)
        try:
            return work(), time.monotonic()
        finally:
            cpu = time.thread_time() + _lent.seconds - cpu_before
            self.charge(began, cpu, self.play.load(time.monotonic(), time.process_time(), cpu))
