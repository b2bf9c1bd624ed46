"""Noticing that a part of the site has stopped, so that no player pays for it."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, InterfaceError, close_old_connections, transaction
from django.db.models import DateTimeField, F, Value
from django.db.models.functions import Least
from django.utils import timezone

from tables.models import Pulse, Seat, Table
from tables.models.table import LIVE
from tables.timing import timing

SWEEP = "sweep"
# Beaten by every web process, with or without sockets: it stops only when nobody can reach the site.
WEB = "web"


def beat(process: str, now: datetime) -> None:
    if not Pulse.objects.filter(pk=process).update(beat_at=now):
        Pulse.objects.get_or_create(pk=process, defaults={"beat_at": now})


def beat_for_ever() -> None:
    """Keep the `WEB` pulse going, in a thread of a web process."""
    while True:
        with suppress(DatabaseError, InterfaceError):
            beat(WEB, timezone.now())
        close_old_connections()
        time.sleep(timing().pulse.total_seconds())


def is_beating(process: str, now: datetime) -> bool:
    """Whether a web process has missed no beat."""
    return Pulse.objects.filter(pk=process, beat_at__gt=now - 2 * timing().pulse).exists()


def is_web_down(now: datetime) -> bool:
    """Whether the site has been served, and now is not."""
    return Pulse.objects.filter(pk=WEB, beat_at__lte=now - timing().outage).exists()


def dead_processes(now: datetime) -> list[str]:
    silent = Pulse.objects.filter(beat_at__lte=now - timing().outage).exclude(pk__in=[SWEEP, WEB])
    return list(silent.values_list("pk", flat=True))


def tables_served_by(process: str) -> Iterable[str]:
    return set(Seat.objects.filter(process=process, connected=True).values_list("table_id", flat=True))


def forget(process: str, now: datetime) -> None:
    Pulse.objects.filter(pk=process, beat_at__lte=now - timing().outage).delete()


def note_sweep(now: datetime) -> None:
    """Note that the sweep runs. Give every table back the time in which it did not, or nobody could play."""
    if Pulse.objects.filter(pk=SWEEP, beat_at__gt=now - timing().pulse).exists():
        return
    with transaction.atomic():
        pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=SWEEP, defaults={"beat_at": now})
        gap = now - pulse.beat_at
        if gap >= timing().outage or (gap > timedelta() and is_web_down(now)):
            _postpone(gap, now)
        pulse.beat_at = max(pulse.beat_at, now)
        pulse.save()


def _postpone(gap: timedelta, now: datetime) -> None:
    # Web processes may have run on and started clocks during the gap, so none is moved past a fresh one.
    moment = Value(now, output_field=DateTimeField())
    tables = Table.objects.filter(status__in=LIVE, due_at__isnull=False)
    tables.update(due_at=now)
    tables.filter(clock_ends_at__isnull=False).update(
        clock_ends_at=Least(F("clock_ends_at") + gap, moment + F("clock_length")), version=F("version") + 1
    )
    tables.filter(cap_at__isnull=False).update(cap_at=F("cap_at") + gap)
    absent = Seat.objects.filter(table__in=tables, absent_since__isnull=False)
    absent.update(absent_since=Least(F("absent_since") + gap, moment))
