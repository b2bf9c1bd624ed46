"""What walking out of a public match costs. Whoever keeps doing it waits ever longer before the next."""

import math
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import ngettext

from accounts.models import User
from accounts.plumbing.compiled import compiled
from tables import kinds
from tables.careers.awards import leaving_costs
from tables.models import Control, Seat, Status
from tables.play.changes import reading
from tables.store.live import Caller

COUNTED_FOR = timedelta(hours=24)
# By the number of walk-outs. Anybody can be called away twice.
WAIT_MINUTES = (0, 0, 0, 5, 15, 30, 60, 120)


def why_not_sit(user: User, now: datetime) -> str:
    times = _walkouts(user, now)
    if not times:
        return ""
    # Counted back from the last, so that a wait once told does not shrink as older ones age.
    count = sum(time > times[-1] - COUNTED_FOR for time in times)
    wait = timedelta(minutes=_wait_minutes(count))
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


def cost_of_leaving(caller: Caller, now: datetime) -> dict[str, Any]:
    """What the caller would lose by leaving now."""
    with reading(caller.table_id, now) as live:
        table, seat = live.table, live.seat_for(caller)
    if not table.policy.is_rated or table.status != Status.PLAYING:
        return {"stake": 0, "rating": 0, "league": False, "wait": 0}
    user = User.objects.get(pk=caller.user_id)
    return {
        "stake": table.stake,
        "rating": leaving_costs(table, live.seats, seat) if seat.counts else 0,
        "league": seat.counts and not user.is_guest,
        "wait": _wait_minutes(1 + sum(time > now - COUNTED_FOR for time in _walkouts(user, now))),
    }


def _wait_minutes(walkouts: int) -> int:
    return WAIT_MINUTES[min(walkouts, len(WAIT_MINUTES) - 1)]


def _walkouts(user: User, now: datetime) -> list[datetime]:
    """When each was, the oldest first. A match that was voided counts against nobody."""
    # A player whom a bot has replaced may yet play half of the turns, until the match ends.
    times = [
        left_at if control == Control.LEFT else ended_at
        for control, left_at, ended_at in _walked_out_of(user.pk, now - 2 * COUNTED_FOR)
    ]
    return sorted(time for time in times if time is not None)


@compiled
def _walked_out_of(user_id: int, since: datetime) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(
        Q(control=Control.LEFT) | Q(turns__gt=2 * F("own_turns")),
        user=user_id,
        table__kind__in=kinds.where(lambda kind: kind.is_rated),
        table__status__in=(Status.PLAYING, Status.FINISHED),
        table__started_at__gt=since,
    )
    return seats.values_list("control", "absent_since", "table__ended_at")
