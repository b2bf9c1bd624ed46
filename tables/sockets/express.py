"""An ordinary move, done on the event loop. A thread would cost more than the work itself.

Anything else is left, with nothing stored, to `moves.submit`. So is every move on SQLite, which has no
connections for an event loop.
"""

from contextlib import suppress
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db import Error as DatabaseFault
from django.utils import timezone

from rules_engine.frames import ack_frame
from tables.play import moves
from tables.play.broadcast import announcements
from tables.play.changes import Change
from tables.play.frames import Frame
from tables.sockets.requests import Move
from tables.store import rows
from tables.store.live import Caller, LiveTable


class Express:
    def __init__(self, caller: Caller, layer: Any) -> None:
        self._caller = caller
        self._layer = layer
        # The table as this seat's last move left it, while its turn lasts. A stale one fails the write.
        self._kept: LiveTable | None = None

    async def play(self, request: Move) -> Frame | None:
        """The move's `ack`, or None if it must go the long way."""
        change = None
        # If the write went through and its answer was lost, `submit` will find a repeat.
        with suppress(DatabaseFault):
            change = await self._store(request) if _pool() else None
        if change is None:
            return None
        live = change.live
        for group, message in announcements(live, change.audience):
            await self._layer.publish_on_loop(group, message)
        if (seat := live.to_move) is not None and seat.user_id == self._caller.user_id:
            self._kept = LiveTable(live.table, live.seats, live.now, live.state)
        return ack_frame(request.id, live.table.version)

    async def _store(self, request: Move) -> Change | None:
        live, self._kept = self._kept, None
        if live is not None and live.table.version == request.version:
            live.now = timezone.now()
        elif found := await _pool().run(rows.READ, [self._caller.table_id]):
            live = rows.assemble(found, timezone.now(), _database())
        else:
            return None
        ordinary = moves.rehearse(live, self._caller, request.id, request.version, request.move)
        if ordinary is None:
            return None
        change, entry = ordinary
        # Sending a task would block the loop.
        if change.wakes_bot:
            return None
        [statement] = rows.move_statements(change.altered, entry, _database())
        return change if await _pool().run(*statement) else None


@cache
def _database() -> Any:
    """Only for its settings and conversions. Looking one up on a loop would make one for each socket."""
    return connections.create_connection(DEFAULT_DB_ALIAS)


@cache
def _pool() -> Any:
    return _database().loop_pool() if hasattr(_database(), "loop_pool") else None
