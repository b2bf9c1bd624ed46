"""What a sanction or a new name asks of tables."""

from datetime import datetime

from accounts.models import User
from tables.models import Seat, Status
from tables.play.changes import changing
from tables.seats import occupants, presence
from tables.seats.people import NO_LIKENESS
from tables.store import locks
from tables.store.selectors import live_seats


def leave_staked_tables(user: User, now: datetime) -> None:
    """Stand up, with a refund, before the deal. Leaving a match under way would cost the stake."""
    waiting = live_seats(user).filter(table__stake__gt=0, table__status=Status.WAITING)
    for table_id in sorted(waiting.values_list("table_id", flat=True)):
        with changing(table_id, now) as live:
            seat = live.seat_of(user.pk)
            if seat is not None and live.table.status == Status.WAITING:
                presence.stand_up(live, seat)


def show_name(user: User, now: datetime) -> None:
    """A seat keeps a copy of its player's name and face, for tables, histories, records and replays."""
    likeness = NO_LIKENESS if user.is_banned or user.is_deleted else occupants.likeness(user)
    if not user.is_deleted:
        # Or a seat that is just being taken would get the old name. A deletion has seen to that already.
        locks.lock_players([user.pk])
    stale = Seat.objects.filter(user=user).exclude(**likeness)
    for table_id in sorted(stale.filter(table__ended_at=None).values_list("table_id", flat=True)):
        with changing(table_id, now) as live:
            for seat in live.seats:
                if seat.user_id == user.pk:
                    vars(seat).update(likeness)
    stale.update(**likeness)
