"""How a finished match reaches the leagues."""

from datetime import datetime

from django.db import transaction

from leagues import scoring, weeks
from leagues.models import Result
from tables.careers.awards import nobody_won, walked_out
from tables.models import Status, Table


@transaction.atomic
def match_ended(table: Table, now: datetime) -> None:
    if not table.policy.is_rated or table.status != Status.FINISHED or table.ended_at is None:
        return
    # Bots have no user, and a guest who has signed up since was no member then.
    members = table.seats.filter(counts=True, user__is_guest=False, user__is_active=True)
    seats = list(members.exclude(user__terms_accepted_at__gt=table.ended_at))
    if not seats:
        return
    weeks.lock()
    if Result.objects.filter(table=table).exists():
        return
    week = weeks.week_for(table.ended_at)
    is_drawn = nobody_won(table.seats.all())
    Result.objects.bulk_create(
        Result(
            user_id=seat.user_id,
            family=table.game.family,
            week=week,
            table=table,
            ended_at=table.ended_at,
            place=None if walked_out(seat) else seat.place,
            is_drawn=is_drawn,
            sp=seat.sp,
            is_hand=table.policy.is_running,
        )
        for seat in seats
        if seat.user_id is not None
    )
    if weeks.open_if_ready(week, now):
        scoring.score_batch(week)
