"""What the pages read about tables."""

from django.db.models import Q, QuerySet, Subquery

from accounts.clubs import rights
from accounts.models import User
from accounts.plumbing.compiled import compiled
from accounts.social.friends import blocked_with
from tables import kinds
from tables.models import Control, Seat, Status, Table
from tables.models.table import LIVE


def live_seats(user: User | int) -> QuerySet[Seat]:
    """The seats to which a player can go back."""
    return Seat.objects.filter(user=user, table__status__in=LIVE).exclude(control=Control.LEFT)


def own_tables(user_id: int) -> list[Table]:
    """The table of the player's latest seat, and then the others to which they can go back."""
    return [seat.table for seat in _own_seats(user_id)]


def ways_back(user: User) -> list[Table]:
    seats = [seat for seat in _own_seats(user.pk) if seat.table.is_live and not seat.has_left]
    return [seat.table for seat in sorted(seats, key=lambda seat: not seat.engaged)]


@compiled
def _own_seats(user_id: int) -> QuerySet[Seat]:
    latest = Seat.objects.filter(
        pk=Subquery(Seat.objects.filter(user=user_id).order_by("-pk").values("pk")[:1])
    )
    wanted = live_seats(user_id).order_by().values("pk").union(latest.order_by().values("pk"))
    seats = Seat.objects.filter(pk__in=wanted).select_related("table").order_by("-pk")
    return seats.only("control", "engaged", "table__kind", "table__status", "table__preset", "table__tier")


def public_tables(status: Status) -> QuerySet[Table]:
    matched = kinds.where(lambda kind: kind.is_matched)
    return Table.objects.filter(kind__in=matched, status=status).defer("state")


def joinable_tables(user: User | None) -> QuerySet[Table]:
    """Waiting public tables, the longest waiting first, but for those where a block keeps the user away."""
    tables = public_tables(Status.WAITING).prefetch_related("seats").order_by("created_at")
    return tables if user is None else tables.exclude(seats__user__in=blocked_with(user.pk))


def may_see(table: Table, user_id: int | None) -> bool:
    if rights.hides(table.club_id, user_id):
        # An outsider who is playing in an open club's event when the club closes may finish the match.
        return user_id is not None and live_seats(user_id).filter(table=table).exists()
    shared = Q(share__isnull=False)
    return (
        table.policy.is_open_to_all
        or table.seats.filter(shared if user_id is None else shared | Q(user_id=user_id)).exists()
    )
