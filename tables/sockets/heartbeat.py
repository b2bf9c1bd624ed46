"""A web process's heartbeat, which also mends whatever a lost message left wrong.

Each `pulse` it tells the database that this process lives. It also holds against the database each socket
that has been sent no state for a `heartbeat`, in a few queries, and tells that client its table's version.
"""

import asyncio
import contextvars
import logging
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol, TypeVar

from django.utils import timezone

from accounts.credentials import Credentials, lapsed
from accounts.standing import online
from tables.models import Control, Seat, Table
from tables.play import racks
from tables.play.frames import Frame, epoch_ms
from tables.refusals import Displaced, Unseated
from tables.seats import presence
from tables.sockets.base import Socket
from tables.sockets.closes import Close
from tables.sockets.threads import in_hearts_thread, in_thread
from tables.store import pulses
from tables.store.live import Caller
from tables.timing import timing

logger = logging.getLogger(__name__)

ONLINE_EVERY = timedelta(minutes=1)
# A socket that is kept busy with states is still checked once in this many heartbeats.
BUSY_BEATS = 6
# A check costs the same few queries for one socket as for a hundred, so they are gathered.
CHECKS_A_BEAT = 3


class Player(Protocol):
    caller: Caller
    credentials: Credentials
    arranged: racks.Arranged | None
    told_at: float
    checked_at: float

    async def tell(self, frame: Frame) -> None: ...

    async def end(self, code: Close) -> None: ...


@dataclass
class Heart:
    process: str = field(default_factory=lambda: f"web-{uuid.uuid4().hex}")
    sockets: set[Player] = field(default_factory=set)
    spectators: set[Socket] = field(default_factory=set)
    _task: asyncio.Task[None] | None = None
    _orphans: set[Caller] = field(default_factory=set)
    _touched_at: datetime | None = None
    _tidied_at: float = 0

    def add(self, socket: Player) -> None:
        self.sockets.add(socket)
        self._wake()

    def add_spectator(self, socket: Socket) -> None:
        self.spectators.add(socket)
        self._wake()

    def _wake(self) -> None:
        loop = asyncio.get_running_loop()
        if self._task is None or self._task.done() or self._task.get_loop() is not loop:
            self._task = loop.create_task(self._beat(), context=contextvars.Context())

    def discard(self, socket: Player) -> bool:
        held = socket in self.sockets
        self.sockets.discard(socket)
        return held

    async def check(self, now: datetime, quiet: float = 0) -> None:
        """Check the sockets that have been told no version for `quiet` seconds."""
        moment = time.monotonic()
        if sockets := _due(self.sockets, moment, quiet):
            for socket, outcome in zip(
                sockets, await in_hearts_thread(self._examine, sockets, now), strict=True
            ):
                socket.told_at = socket.checked_at = moment
                if isinstance(outcome, Close):
                    await socket.end(outcome)
                else:
                    await socket.tell(_heartbeat(outcome, now))
        if spectators := _due(self.spectators, moment, quiet):
            versions = await in_hearts_thread(_versions, {spectator.table_id for spectator in spectators})
            for spectator in spectators:
                spectator.told_at = spectator.checked_at = moment
                await spectator.tell(_heartbeat(versions.get(spectator.table_id, 0), now))
        if moment - self._tidied_at >= quiet:
            self._tidied_at = moment
            await in_hearts_thread(self._tidy, {socket.caller for socket in self.sockets}, now)

    async def _beat(self) -> None:
        # With no socket the pulse stops, and the sweep ends any lease that is left.
        checked_at = timezone.now()
        while self.sockets or self.spectators:
            await asyncio.sleep(timing().pulse.total_seconds())
            now = timezone.now()
            try:
                # A time-out waits for the pulse, and so knows who was arranging.
                await keep_layouts(self.sockets, then=partial(pulses.beat, self.process, now))
                if now - checked_at >= timing().heartbeat / CHECKS_A_BEAT:
                    checked_at = now
                    await self.check(now, timing().heartbeat.total_seconds())
            except Exception as error:
                logger.warning("A heartbeat was missed: %r", error)

    def _examine(self, sockets: list[Player], now: datetime) -> list[Close | int]:
        """For each socket, why it must close, or else its table's version."""
        gone = lapsed([socket.credentials for socket in sockets], now)
        seats = Seat.objects.filter(
            table__in={socket.caller.table_id for socket in sockets}, user__isnull=False
        )
        rows = seats.exclude(control=Control.LEFT).values_list(
            "table_id", "user_id", "connection", "connected", "table__version"
        )
        leases = {row[:2]: row[2:] for row in rows}
        outcomes: list[Close | int] = []
        for socket in sockets:
            caller = socket.caller
            connection, connected, version = leases.get((caller.table_id, caller.user_id), (None, False, 0))
            if connection is None or socket.credentials in gone:
                outcomes.append(Close.NO_SEAT)
            elif connection != caller.connection:
                outcomes.append(Close.DISPLACED)
            else:
                outcomes.append(version)
                if not connected and socket in self.sockets:
                    _renew(caller, now)
        return outcomes

    def _tidy(self, callers: set[Caller], now: datetime) -> None:
        self._end_orphans(callers, now)
        if self._touched_at is None or now - self._touched_at >= ONLINE_EVERY:
            self._touched_at = now
            online.touch({caller.user_id for caller in callers}, now)

    def _end_orphans(self, callers: set[Caller], now: datetime) -> None:
        """End this process's leases that have no socket. Only twice running: one may be just connecting."""
        leases = Seat.objects.filter(process=self.process, connected=True, user__isnull=False)
        orphans = {Caller(*row) for row in leases.values_list("table_id", "user_id", "connection")} - callers
        for caller in orphans & self._orphans:
            presence.disconnect(caller, now)
        self._orphans = orphans


async def keep_layouts(sockets: Iterable[Player], then: Callable[[], None] | None = None) -> None:
    """Store the arrangements that wait. There are more of them than moves, so they go together."""
    waiting = {socket: socket.arranged for socket in sockets if socket.arranged}

    def store() -> None:
        if waiting:
            racks.keep_layouts(waiting.values())
        if then:
            then()

    if then:
        await in_hearts_thread(store)
    elif waiting:
        await in_thread(store)
    for socket, arranged in waiting.items():
        if socket.arranged is arranged:
            socket.arranged = None


Checked = TypeVar("Checked", Player, Socket)


def _due(sockets: set[Checked], moment: float, quiet: float) -> list[Checked]:
    told_by, checked_by = moment - quiet, moment - quiet * BUSY_BEATS
    return [socket for socket in sockets if socket.told_at <= told_by or socket.checked_at <= checked_by]


def _heartbeat(version: int, now: datetime) -> Frame:
    return {"type": "heartbeat", "version": version, "now": epoch_ms(now)}


def _versions(table_ids: set[str]) -> dict[str, int]:
    return dict(Table.objects.filter(pk__in=table_ids).values_list("pk", "version"))


def _renew(caller: Caller, now: datetime) -> None:
    with suppress(Displaced, Unseated):
        presence.renew(caller, now)


heart = Heart()
