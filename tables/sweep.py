"""The sweep: the one place where time passing changes a table.

It keeps no timers. It finds the tables whose `due_at` has come and, under each one's lock, asks again what
is due, so it is harmless to run late, twice or in several workers.
"""

import logging
from datetime import datetime

from tables import dealing, hosting, presence, pulses, schedule, settlement, starting, timeouts
from tables.changes import changing
from tables.live import LiveTable
from tables.models import Status, Table
from tables.timing import timing

logger = logging.getLogger(__name__)

BATCH = 200


def sweep(now: datetime) -> None:
    pulses.note_sweep(now)
    for process in pulses.dead_processes(now):
        _release(process, now)
    due = Table.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    for table_id in due[:BATCH]:
        try:
            with changing(table_id, now, skip_locked=True) as live:
                _tend(live)
        except Table.DoesNotExist:
            continue
        except Exception:
            logger.exception("Table %s could not be swept.", table_id)
            # It goes to the back of the line, so that it cannot starve the others.
            Table.objects.filter(pk=table_id).update(due_at=now + timing().bot_retry)


def _release(process: str, now: datetime) -> None:
    for table_id in pulses.tables_served_by(process):
        try:
            presence.end_leases(table_id, process, now)
        except Exception:
            logger.exception("The leases at table %s could not be ended.", table_id)
    pulses.forget(process, now)


def _tend(live: LiveTable) -> None:
    table = live.table
    if not table.is_live or table.paused_at is not None:
        return
    if _has_come(schedule.cap_at(live), live):
        hosting.apply_cap(live)
        if table.status == Status.FINISHED:
            return
    presence.release_held_seats(live)
    if _has_come(schedule.room_closes_at(live), live):
        settlement.close(live)
    elif not _has_come(table.clock_ends_at, live):
        return
    elif table.status == Status.WAITING:
        starting.countdown_ended(live)
    elif (seat := live.to_move) is not None:
        timeouts.run_out(live, seat)
    else:
        dealing.deal(live)


def _has_come(time: datetime | None, live: LiveTable) -> bool:
    return time is not None and time <= live.now
