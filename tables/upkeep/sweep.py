"""The sweep: the one place where time passing changes a table.

It keeps no timers. It finds the tables whose `due_at` has come and, under each one's lock, asks again what
is due, so it is harmless to run late, twice or in several workers.
"""

import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial

from tables import metrics
from tables.models import Outage, Status, Table
from tables.play import dealing, hosts, schedule, settlement
from tables.play.changes import changing
from tables.play.damage import despite_damage
from tables.running import matchmaker
from tables.seats import hosting, presence, starting
from tables.store import pulses, sql
from tables.store.live import LiveTable
from tables.store.versions import LeftToNewer
from tables.timing import timing
from tables.upkeep import outages, timeouts
from tables.upkeep.outages import Outages

logger = logging.getLogger(__name__)

BATCH = 200
_DUE = """
    SELECT id FROM tables_table WHERE due_at <= %s
    ORDER BY CASE WHEN clock_ends_at <= %s THEN 0 ELSE 1 END, due_at LIMIT %s"""


def sweep(now: datetime, has_time: Callable[[], bool] = lambda: True) -> None:
    """Tend what is due, for as long as `has_time` says so. Clocks that have run out come before bots."""
    outages.watch(now)
    if dead := _dead_processes(now):
        _release(dead, now)
    matchmaker.tend(now, lambda: Outages.read().last(Outage.Part.WEB, Outage.Part.SWEEP))
    table_ids = [table_id for (table_id,) in sql.run(_DUE, now, now, BATCH)]
    if not table_ids:
        return
    past = Outages.read()
    for table_id in table_ids:
        try:
            despite_damage(table_id, now, partial(_visit, table_id, past, now))
        except (LeftToNewer, Table.DoesNotExist):
            continue
        except Exception:
            # It goes to the back of the line. If the database has gone, this raises and ends the sweep.
            Table.objects.filter(pk=table_id).update(due_at=now + timing().bot_retry)
            logger.exception("Table %s could not be swept.", table_id)
        if not has_time():
            return


def _dead_processes(now: datetime) -> list[str]:
    """No process could beat while the database was away, so each then gets the time to."""
    silent = pulses.dead_processes(now)
    until = Outages.read().last(Outage.Part.SWEEP) if silent else None
    return silent if until is None or now - until >= timing().outage else []


def _release(processes: list[str], now: datetime) -> None:
    for table_id in pulses.tables_served_by(processes):
        try:
            despite_damage(table_id, now, partial(presence.end_leases, table_id, processes, now))
        except Exception:
            logger.exception("The leases at table %s could not be ended.", table_id)
    pulses.forget(processes, now)


def _visit(table_id: str, past: Outages, now: datetime) -> None:
    with changing(table_id, now, skip_locked=True) as live:
        was_due_at = live.table.due_at
        if live.table.is_live and live.table.paused_at is None:
            past.make_up(live)
            _tend(live)
    if was_due_at is not None and was_due_at <= now and live.table.due_at != was_due_at:
        metrics.TIMER_LATENESS.observe((now - was_due_at).total_seconds())


def _tend(live: LiveTable) -> None:
    table = live.table
    if _has_come(schedule.cap_at(live), live):
        hosting.apply_cap(live)
        if table.status == Status.FINISHED:
            return
    presence.release_held_seats(live)
    hosts.appoint(live)
    if _has_come(schedule.room_closes_at(live), live):
        settlement.close(live)
    elif not _has_come(table.clock_ends_at, live):
        return
    elif table.status == Status.WAITING:
        # A running table's clock only shows what its matchmaker means to do.
        if not table.policy.is_running:
            starting.countdown_ended(live)
    elif (seat := live.to_move) is not None:
        timeouts.run_out(live, seat)
    else:
        dealing.deal(live)


def _has_come(time: datetime | None, live: LiveTable) -> bool:
    return time is not None and time <= live.now
