"""Days running on which a member has played a deal, of either game, to its end."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.plumbing.compiled import compiled
from economy import shop
from economy.ledger import site_day
from tables.daily.deals import DAY
from tables.models.daily import DailyDeal, DailyTry

TITLE = "devotee"
DAYS_FOR_THE_TITLE = 30


class Streak(NamedTuple):
    """It stands until the end of the day after its last."""

    days: int = 0
    played_today: int = 0


def streak_of(user_id: int, now: datetime) -> Streak:
    today = site_day(now)
    recent = _counted_since(user_id, today - DAY)
    return Streak(max((days for _, days in recent), default=0), sum(day == today for day, _ in recent))


def extend(user_id: int, now: datetime) -> int:
    """For a try that is ending in time, under its player's lock. Returns the streak with today in it."""
    before = streak_of(user_id, now)
    days = before.days + (not before.played_today)
    if days >= DAYS_FOR_THE_TITLE:
        shop.award(user_id, TITLE)
    return days


@compiled
def _counted_since(user_id: int, day: date) -> QuerySet[DailyTry, Any]:
    recent = DailyDeal.objects.filter(day__gte=day)
    return DailyTry.objects.filter(user=user_id, deal__in=recent, streak__gt=0).values_list(
        "deal__day", "streak"
    )
