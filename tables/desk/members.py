"""What a sanction asks of tables."""

from datetime import datetime

from accounts.models import User
from tables import presence
from tables.changes import changing
from tables.models import Status
from tables.selectors import live_seats


def leave_staked_tables(user: User, now: datetime) -> None:
    """Stand up, with a refund, before the deal. Leaving a match under way would cost the stake."""
    waiting = live_seats(user).filter(table__stake__gt=0, table__status=Status.WAITING)
    for table_id in sorted(waiting.values_list("table_id", flat=True)):
        with changing(table_id, now) as live:
            seat = live.seat_of(user.pk)
            if seat is not None and live.table.status == Status.WAITING:
                presence.stand_up(live, seat)
