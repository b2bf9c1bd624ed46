"""The one way to change a table: lock it, change it, store it, and only then tell the seats."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any

from django.db import models, transaction
from kombu.exceptions import OperationalError

from tables import schedule
from tables.broadcast import announce_on_commit
from tables.live import LiveTable
from tables.models import Seat, Table
from tables.timing import timing

logger = logging.getLogger(__name__)

# Nobody is shown these, so a change to them alone makes no new version.
UNSEEN = {"bot_at", "due_at"}


@contextmanager
def changing(table_id: str, now: datetime, *, skip_locked: bool = False) -> Iterator[LiveTable]:
    """Yield the locked table, and store whatever was done to it. An exception undoes everything.

    With `skip_locked`, a table that somebody else is changing raises `Table.DoesNotExist`.
    """
    with transaction.atomic():
        table = Table.objects.select_for_update(skip_locked=skip_locked).get(pk=table_id)
        live = LiveTable(table, list(Seat.objects.filter(table_id=table_id)), now)
        table_before = _values(table)
        seats_before = {seat.pk: _values(seat) for seat in live.seats}
        yield live

        schedule.plan_bot(live)
        if table.bot_at is not None and table.bot_at <= now:
            table.bot_at = now + timing().bot_retry
            transaction.on_commit(partial(_wake_bot, table_id))
        table.due_at = schedule.next_due(live)

        seats_changed = _store_seats(live.seats, seats_before)
        if seats_changed or live.events or _changes(table, table_before).keys() - UNSEEN:
            table.version = live.next_version
            announce_on_commit(live)
        _store(table, table_before)


@contextmanager
def reading(table_id: str, now: datetime) -> Iterator[LiveTable]:
    """Yield the table to look at. It is locked, so that its rows are all of one version."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        yield LiveTable(table, list(Seat.objects.filter(table_id=table_id)), now)


def _values(row: models.Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def _changes(row: models.Model, before: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in _values(row).items() if value != before[name]}


def _store(row: Table | Seat, before: dict[str, Any]) -> bool:
    changes = _changes(row, before)
    if changes:
        type(row).objects.filter(pk=row.pk).update(**changes)
    return bool(changes)


def _store_seats(seats: list[Seat], before: dict[int, dict[str, Any]]) -> bool:
    changed = before.keys() != {seat.pk for seat in seats}
    for seat in seats:
        if seat.pk in before:
            changed |= _store(seat, before[seat.pk])
        else:
            seat.save()
    return changed


def _wake_bot(table_id: str) -> None:
    # The task makes its move through this module, so it cannot be imported at the top.
    from tables.tasks import play_bot

    try:
        play_bot.delay(table_id)
    except OperationalError:
        logger.warning("No bot could be woken for table %s; the sweep will try again.", table_id)
