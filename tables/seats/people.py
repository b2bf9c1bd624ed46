"""What the accounts app asks of tables about one user."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from tables import kinds
from tables.models import Layout, Lock, Seat, Status
from tables.play.changes import changing
from tables.refusals import Unseated
from tables.seats import presence
from tables.store import locks
from tables.store.selectors import live_seats

ERASED_NAME = "—"
NO_LIKENESS = {"name": ERASED_NAME, "room_name": "", "face": "", "guest": False}


def hold_still(user: User, now: datetime) -> None:
    """Wait for a seat that the user is just taking, and let them take none until the transaction ends."""
    locks.lock_players([user.pk])


def part(blocker: User, blocked: User, now: datetime) -> None:
    """Keep two players who wait at one table from being dealt in together.

    It is the blocker who stands up, so that a block throws nobody out, unless it is the blocker's room.
    """
    locks.lock_players([blocker.pk, blocked.pk])
    seats = Seat.objects.filter(user__in=[blocker, blocked], engaged=True, table__status=Status.WAITING)
    of_blocker = Q(table__seats__user=blocker) | Q(table__host=blocker)
    of_blocked = Q(table__seats__user=blocked) | Q(table__host=blocked)
    arranged = kinds.where(lambda kind: kind.is_arranged)
    shared = seats.filter(of_blocker).filter(of_blocked).exclude(table__kind__in=arranged)
    for table_id in sorted(set(shared.values_list("table", flat=True))):
        with changing(table_id, now) as live:
            seat = live.seat_of(blocked.pk if blocker.pk == live.table.host_id else blocker.pk)
            if seat is not None and live.table.status == Status.WAITING:
                presence.stand_up(live, seat)


def leave_all(user: User, now: datetime) -> None:
    """Leave every live table, as for a break or a deleted account."""
    leave_seats(live_seats(user), now)


def leave_seats(seats: QuerySet[Seat], now: datetime) -> None:
    for table_id, user_id in sorted(seats.values_list("table_id", "user_id")):
        with suppress(Unseated):
            presence.leave(table_id, user_id, now)


def erase(user: User, now: datetime) -> None:
    """Take the user's name off every seat. The moves stay, so that other players' records stay whole."""
    Lock.objects.filter(pk=locks.player_lock(user.pk)).delete()
    leave_all(user, now)
    Layout.objects.filter(seat__user=user).delete()
    Seat.objects.filter(user=user).update(**NO_LIKENESS, vip=False, frame="", title="", language="")


def export(user: User) -> list[dict[str, Any]]:
    seats = Seat.objects.filter(user=user).select_related("table").defer("table__state").order_by("pk")
    return [
        {
            "table": seat.table.get_absolute_url(),
            "kind": seat.table.kind,
            "status": seat.table.status,
            "rules": seat.table.rules,
            "stake": seat.table.stake,
            "ended_at": seat.table.ended_at and seat.table.ended_at.isoformat(),
            "seat": seat.number,
            "name": seat.name,
            "left": seat.has_left,
            "evening": seat.evening and str(seat.evening),
            "waiting_since": seat.waiting_since and seat.waiting_since.isoformat(),
            **{
                key: getattr(seat, key)
                for key in ("place", "total", "prize", "fee", "sp", "xp", "rating_change")
            },
        }
        for seat in seats
    ]
