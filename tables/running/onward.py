"""Where those at a running table are sent next: a player who was moved, and whoever watches a company."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from tables import kinds
from tables.models import Seat, Table
from tables.play import broadcast
from tables.play.frames import Frame
from tables.store import rows


def goto_frame(url: str) -> Frame:
    return {"type": "goto", "id": None, "url": url}


def moved_to(table_id: str, user_id: int) -> Table | None:
    """The user's table, if they were waiting already when this one was dealt or closed without them."""
    elsewhere = Seat.objects.filter(user=user_id, engaged=True, waiting_since__isnull=False)
    seat = elsewhere.exclude(table=table_id).select_related("table").defer("table__state").first()
    if seat is None:
        return None
    undealt = Q(started_at=None) | Q(started_at__gte=seat.waiting_since)
    return (
        seat.table if Table.objects.filter(undealt, pk=table_id, kind=kinds.RUNNING.name).exists() else None
    )


def latest_of(company: str) -> Table | None:
    found = rows.where(Table, "company = %s AND status <> 'closed' ORDER BY round DESC LIMIT 1", company)
    return found[0] if found else None


def next_to_watch(table: Table) -> Frame | None:
    """For a spectator who comes to a hand that the company has left behind."""
    latest = latest_of(table.company) if table.policy.is_running and not table.is_live else None
    return _watch(latest) if latest is not None and latest.round > table.round else None


def send_spectators(table: Table, to: Table) -> None:
    if table.is_watched:
        message = {"type": "table.watched", "frame": broadcast.encode(_watch(to))}
        transaction.on_commit(partial(broadcast.publish, broadcast.spectators_group(table.pk), message))


def _watch(table: Table) -> Frame:
    return goto_frame(reverse("watch", args=[table.pk]))
