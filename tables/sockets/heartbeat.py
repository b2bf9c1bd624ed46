"""A web process's heartbeat, which also mends whatever a lost message left wrong.

Each `pulse` it tells the database that this process lives. Each `heartbeat` it holds all of the process's
sockets against the database, in a few queries, and tells each client its table's version.
"""

import asyncio
import contextvars
import logging
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Protocol

from django.utils import timezone

from accounts import online
from accounts.credentials import Credentials, lapsed
from tables import presence, pulses
from tables.frames import Frame, epoch_ms
from tables.live import Caller
from tables.models import Control, Seat, Table
from tables.refusals import Displaced, Unseated
from tables.sockets.base import Socket
from tables.sockets.closes import Close
from tables.sockets.threads import in_thread
from tables.timing import timing

logger = logging.getLogger(__name__)

ONLINE_EVERY = timedelta(minutes=1)


class Player(Protocol):
    caller: Caller
    credentials: Credentials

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

    async def check(self, now: datetime) -> None:
        sockets = list(self.sockets)
        for socket, outcome in zip(sockets, await in_thread(self._examine, sockets, now), strict=True):
            if isinstance(outcome, Close):
                await socket.end(outcome)
            else:
                await socket.tell(_heartbeat(outcome, now))
        if spectators := list(self.spectators):
            versions = await in_thread(_versions, {spectator.table_id for spectator in spectators})
            for spectator in spectators:
                await spectator.tell(_heartbeat(versions.get(spectator.table_id, 0), now))

    async def _beat(self) -> None:
        # With no socket the pulse stops, and the sweep ends any lease that is left.
        checked_at = timezone.now()
        while self.sockets or self.spectators:
            await asyncio.sleep(timing().pulse.total_seconds())
            now = timezone.now()
            try:
                await in_thread(pulses.beat, self.process, now)
                if now - checked_at >= timing().heartbeat:
                    checked_at = now
                    await self.check(now)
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
        self._end_orphans({socket.caller for socket in sockets}, now)
        if self._touched_at is None or now - self._touched_at >= ONLINE_EVERY:
            self._touched_at = now
            online.touch({socket.caller.user_id for socket in sockets}, now)
        return outcomes

    def _end_orphans(self, callers: set[Caller], now: datetime) -> None:
        """End this process's leases that have no socket. Only twice running: one may be just connecting."""
        leases = Seat.objects.filter(process=self.process, connected=True, user__isnull=False)
        orphans = {Caller(*row) for row in leases.values_list("table_id", "user_id", "connection")} - callers
        for caller in orphans & self._orphans:
            presence.disconnect(caller, now)
        self._orphans = orphans


def _heartbeat(version: int, now: datetime) -> Frame:
    return {"type": "heartbeat", "version": version, "now": epoch_ms(now)}


def _versions(table_ids: set[str]) -> dict[str, int]:
    return dict(Table.objects.filter(pk__in=table_ids).values_list("pk", "version"))


def _renew(caller: Caller, now: datetime) -> None:
    with suppress(Displaced, Unseated):
        presence.renew(caller, now)


heart = Heart()
