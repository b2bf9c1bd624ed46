"""Whom a player has lately played with."""

from datetime import datetime, timedelta

from accounts.models import User
from tables.models import Seat

LATELY = timedelta(days=30)
MOST_SITTINGS = 100


def lately_met(user: User, now: datetime) -> list[int]:
    """Those who were dealt in at the same tables, the latest first. One met twice is there twice."""
    tables = Seat.objects.filter(user=user).order_by("-pk").values("table")[:MOST_SITTINGS]
    seats = Seat.objects.filter(table__in=tables, table__started_at__gt=now - LATELY, user__isnull=False)
    others = seats.exclude(user=user).order_by("-table__started_at", "number")
    return list(others.values_list("user", flat=True))
