"""Packing ended matches: one small row in place of hundreds.

The rows are the queue, so a match of any age or origin is found, and a worker may die anywhere. Each match
has one short transaction, in which nothing is worked out.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.plumbing.compiled import compiled
from tables.models import Hand, Layout, PackedMatch, Table
from tables.models.fairplay import ConductNote
from tables.store import history, rows
from tables.store.packed_form import FORMAT, pack, pack_note, unpack, unpack_note

logger = logging.getLogger(__name__)

# Its players are still looking at the result, with their racks as they left them.
LEFT_FOR = timedelta(minutes=5)
BATCH = 100


class Packed(NamedTuple):
    match: bytes
    # By their ids, the fair-play notes that were not packed when they were written.
    notes: dict[int, bytes]


def pack_ended(now: datetime, has_time: Callable[[], bool] = lambda: True) -> int:
    """Pack one batch, for as long as `has_time` says so. Returns how many were dealt with."""
    done = 0
    for table_id in _ended_by(now - LEFT_FOR):
        table = Table.objects.get(pk=table_id)
        _replace_rows(table, _checked(table))
        done += 1
        if not has_time():
            break
    return done


@compiled
def _ended_by(time: datetime) -> QuerySet[Hand, str]:
    # A subquery and no join, so that the database walks the few hands, and never the many tables.
    ended_at = Subquery(Table.objects.filter(pk=OuterRef("table"), packed=None).values("ended_at"))
    due = Hand.objects.alias(ended_at=ended_at).filter(number=0, ended_at__lte=time)
    return due.order_by().values_list("table", flat=True)[:BATCH]


def _checked(table: Table) -> Packed | None:
    """The packed forms, provided that they give back just what the rows hold."""
    plain = ConductNote.objects.filter(table=table, packed=None).values_list("pk", "conduct")
    try:
        stored = history.in_rows(table)
        notes: dict[int, Any] = dict(plain)
        packed = Packed(pack(stored), {pk: pack_note(note) for pk, note in notes.items()})
        notes_read = {pk: unpack_note(data) for pk, data in packed.notes.items()}
        if (unpack(FORMAT, packed.match), notes_read) != (stored, notes):
            raise ValueError("It does not unpack to what was packed.")
    except (TypeError, ValueError):
        logger.exception("The match at table %s cannot be packed, and stays as it is.", table.pk)
        return None
    return packed


@transaction.atomic
def _replace_rows(table: Table, packed: Packed | None) -> None:
    rows.lock(table.pk)
    # Nothing but packing alters an ended match's rows. If another worker came first, what was read is void.
    if PackedMatch.objects.filter(table=table).exists():
        return
    PackedMatch.objects.create(table=table, format=FORMAT, data=packed.match if packed else None)
    if packed is None:
        return
    Table.objects.filter(pk=table.pk).update(state=None)
    table.moves.all().delete()
    table.hands.all().delete()
    table.take_backs.all().delete()
    Layout.objects.filter(seat__table=table).delete()
    for pk, data in packed.notes.items():
        ConductNote.objects.filter(pk=pk).update(packed=data, conduct=None)
