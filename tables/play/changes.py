"""The two ways to change a table. Both store what a `Change` finds, and only then tell the seats.

`changing` locks the table, and can do anything. `store_move` is for the common move, and takes no lock.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import groupby

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

from tables.models import LoggedMove
from tables.play import schedule
from tables.play.broadcast import announce_on_commit
from tables.store import rows
from tables.store.live import LiveTable
from tables.timing import timing

logger = logging.getLogger(__name__)

# By name, since the task makes its move through this module.
PLAY_BOT = "tables.tasks.play_bot"


class Change:
    """Whatever is done to a table from now until `close`. It is found by comparing every field."""

    def __init__(self, live: LiveTable) -> None:
        self.live = live
        self._table = vars(live.table).copy()
        self._seats = {seat.pk: vars(seat).copy() for seat in live.seats}
        # A socket that this change unseats must hear of it too.
        self._serving = live.processes
        # The table comes first. A new seat is listed with all its fields.
        self.altered: list[rows.Altered] = []
        self.audience: set[str] = set()
        self.is_seen = self.wakes_bot = False

    def close(self) -> None:
        """Plan what comes next, number the new version, and note what is to be stored and who is told."""
        live, table = self.live, self.live.table
        self.wakes_bot = _plan(live)
        for seat in live.seats:
            if seat.pk not in self._seats:
                self.altered.append((seat, rows.OF_SEAT))
            elif names := rows.differences(seat, self._seats[seat.pk]):
                self.altered.append((seat, names))
        self.is_seen = bool(
            live.events
            or self.altered
            or len(live.seats) != len(self._seats)
            or rows.differences(table, self._table) - rows.UNSEEN
        )
        if self.is_seen:
            table.version = live.next_version
        if names := rows.differences(table, self._table):
            self.altered.insert(0, (table, names))
        self.audience = self._serving | live.processes

    def tell_on_commit(self, last: str = "") -> None:
        if self.is_seen:
            announce_on_commit(self.live, sorted(self.audience, key=lambda process: process == last))
        if self.wakes_bot:
            transaction.on_commit(partial(_wake_bot, self.live.table.pk))


@contextmanager
def changing(
    table_id: str, now: datetime, *, skip_locked: bool = False, savepoint: bool = True
) -> Iterator[LiveTable]:
    """Yield the locked table, and store whatever was done to it. An exception undoes everything.

    With `skip_locked`, a table that somebody else is changing raises `Table.DoesNotExist`. With no
    `savepoint` it is two statements shorter, and an exception undoes the caller's transaction too.
    """
    with transaction.atomic(savepoint=savepoint):
        rows.lock(table_id, skip_locked=skip_locked)
        change = Change(rows.read(table_id, now))
        yield change.live
        change.close()
        for (_model, names), alike in groupby(change.altered, lambda each: (type(each[0]), each[1])):
            rows.update([row for row, _names in alike], names)
        change.tell_on_commit()


def store_move(change: Change, entry: LoggedMove) -> bool:
    """Store a move that was played on an unlocked `rows.read`. False if another change has come first."""
    if not rows.write_move(change.altered, entry):
        return False
    # The mover's own process comes last, so that its event loop wakes once for the frames and the answer.
    mover = change.live.seat_at(entry.seat)
    change.tell_on_commit(last=mover.process if mover else "")
    return True


@contextmanager
def reading(table_id: str, now: datetime) -> Iterator[LiveTable]:
    """Yield the table to look at. It is locked, so that whatever else is read is of the same version."""
    with transaction.atomic():
        rows.lock(table_id)
        yield rows.read(table_id, now)


def _plan(live: LiveTable) -> bool:
    """Set when the table is next due, and say whether a bot is to be woken now."""
    table = live.table
    schedule.plan_bot(live)
    wakes_bot = table.bot_at is not None and table.bot_at <= live.now
    if wakes_bot:
        table.bot_at = live.now + timing().bot_retry
    table.due_at = schedule.next_due(live)
    return wakes_bot


def _wake_bot(table_id: str) -> None:
    try:
        current_app.send_task(PLAY_BOT, [table_id], ignore_result=True)
    except OperationalError:
        logger.warning("No bot could be woken for table %s; the sweep will try again.", table_id)
