"""A player who keeps walking out of public matches waits longer and longer before the next."""

import math
from datetime import datetime, timedelta

from django.utils.translation import ngettext

from accounts.models import User
from tables.careers.awards import walked_out
from tables.models import Control, Kind, Seat, Status

COUNTED_FOR = timedelta(hours=24)
# By the number of walk-outs. Anybody can be called away twice.
WAIT_MINUTES = (0, 0, 0, 5, 15, 30, 60, 120)


def why_not_sit(user: User, now: datetime) -> str:
    times = _walkouts(user, now)
    if not times:
        return ""
    # Counted back from the last, so that a wait once told does not shrink as older ones age.
    count = sum(time > times[-1] - COUNTED_FOR for time in times)
    wait = timedelta(minutes=WAIT_MINUTES[min(count, len(WAIT_MINUTES) - 1)])
    minutes = math.ceil((times[-1] + wait - now) / timedelta(minutes=1))
    if not wait or minutes <= 0:
        return ""
    return ngettext(
        "You have walked out of %(count)d matches in a day, so you can sit with people again in "
        "%(minutes)d minute. You can play the computer meanwhile.",
        "You have walked out of %(count)d matches in a day, so you can sit with people again in "
        "%(minutes)d minutes. You can play the computer meanwhile.",
        minutes,
    ) % {"count": count, "minutes": minutes}


def _walkouts(user: User, now: datetime) -> list[datetime]:
    """When each was, the oldest first. A match that was voided counts against nobody."""
    seats = Seat.objects.filter(
        user=user,
        control__in=(Control.LEFT, Control.REPLACED),
        table__kind=Kind.PUBLIC,
        table__status__in=(Status.PLAYING, Status.FINISHED),
        table__started_at__gt=now - 2 * COUNTED_FOR,
    )
    times = [
        # A player whom a bot has replaced may yet come back, until the match ends.
        seat.absent_since if seat.has_left else seat.table.ended_at
        for seat in seats.select_related("table").defer("table__state")
        if walked_out(seat)
    ]
    return sorted(time for time in times if time is not None)
