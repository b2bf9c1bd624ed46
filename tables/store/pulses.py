"""The pulses by which the site's processes know that the others run."""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import Error as DatabaseFault
from django.db import close_old_connections
from django.utils import timezone

from tables.models import Outage, Pulse, Seat
from tables.store import sql
from tables.timing import timing

SWEEP = Outage.Part.SWEEP.value
WORKER = Outage.Part.WORKER.value
# Beaten by every web process, with or without sockets: it stops only when nobody can reach the site.
WEB = Outage.Part.WEB.value
# Any other pulse is that of one web process, and holds its players' leases.
PARTS = (SWEEP, WORKER, WEB)

_BEAT = """
    INSERT INTO tables_pulse (name, beat_at) VALUES (%s, %s)
    ON CONFLICT (name) DO UPDATE SET beat_at = excluded.beat_at"""
_BEATS = "SELECT name, beat_at FROM tables_pulse"


def beat(process: str, now: datetime) -> None:
    sql.run(_BEAT, process, now)


def ensure_beating(process: str, now: datetime) -> None:
    """Beat only if it is due, so that a crowd of new sockets does not queue up for one row."""
    if not has_beaten(process, now - 1.5 * timing().pulse):
        beat(process, now)


def beat_for_ever() -> None:
    """Keep the `WEB` pulse going, in a thread of a web process."""
    # A process that starts may be taking the place of one that has died.
    was_out = True
    while True:
        try:
            if was_out:
                note_outage(Outage.Part.WEB, timezone.now())
            beat(WEB, timezone.now())
        except DatabaseFault:
            was_out = True
        else:
            was_out = False
        close_old_connections()
        time.sleep(timing().pulse.total_seconds())


def note_outage(part: Outage.Part, now: datetime) -> None:
    if not Outage.objects.filter(pk=part, until__lt=now).update(until=now):
        Outage.objects.get_or_create(pk=part, defaults={"until": now})


def silences(now: datetime) -> dict[str, timedelta]:
    """How long ago each of the `PARTS` beat, of those that ever have."""
    return {name: now - at for name, at in sql.run(_BEATS) if name in PARTS}


def has_beaten(process: str, since: datetime) -> bool:
    return bool(sql.run(f"{_BEATS} WHERE name = %s AND beat_at >= %s", process, since))


def is_beating(process: str, now: datetime) -> bool:
    """Whether a web process has missed no beat."""
    return has_beaten(process, now - 2 * timing().pulse)


def is_web_down(now: datetime) -> bool:
    """Whether the site has been served, and now is not."""
    return Pulse.objects.filter(pk=WEB, beat_at__lte=now - timing().outage).exists()


def dead_processes(now: datetime) -> list[str]:
    return [name for name, at in sql.run(_BEATS) if name not in PARTS and now - at >= timing().outage]


def tables_served_by(processes: Iterable[str]) -> Iterable[str]:
    return set(Seat.objects.filter(process__in=processes, connected=True).values_list("table_id", flat=True))


def forget(processes: Iterable[str], now: datetime) -> None:
    Pulse.objects.filter(pk__in=processes, beat_at__lte=now - timing().outage).delete()
