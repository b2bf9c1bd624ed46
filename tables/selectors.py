"""What the pages read about tables."""

from django.db.models import QuerySet

from accounts.friends import blocked_with
from accounts.models import User
from tables.models import Control, Kind, Seat, Status, Table
from tables.models.table import LIVE

LISTED = 20


def live_seats(user: User) -> QuerySet[Seat]:
    """The seats to which a player can go back."""
    return Seat.objects.filter(user=user, table__status__in=LIVE).exclude(control=Control.LEFT)


def ways_back(user: User) -> list[Table]:
    seats = live_seats(user).select_related("table").defer("table__state")
    return [seat.table for seat in seats.order_by("-engaged", "-pk")]


def public_tables(status: Status) -> QuerySet[Table]:
    return Table.objects.filter(kind=Kind.PUBLIC, status=status).defer("state").prefetch_related("seats")


def joinable_tables(user: User | None) -> QuerySet[Table]:
    """Waiting public tables, the longest waiting first, but for those where a block keeps the user away."""
    tables = public_tables(Status.WAITING).order_by("created_at")
    return tables if user is None else tables.exclude(seats__user__in=blocked_with(user.pk))


def listed_tables(user: User | None) -> list[Table]:
    waiting = list(joinable_tables(user)[:LISTED])
    return waiting + list(public_tables(Status.PLAYING).order_by("-created_at")[: LISTED - len(waiting)])


def may_see(table: Table, user_id: int | None) -> bool:
    """Public and tournament matches are open to all. Any other is for those who sat at it."""
    return table.kind in (Kind.PUBLIC, Kind.TOURNAMENT) or (
        user_id is not None and table.seats.filter(user_id=user_id).exists()
    )
