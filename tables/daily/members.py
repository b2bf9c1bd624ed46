"""What `accounts` asks of the deal of the day about one user."""

from datetime import datetime

from accounts.models import User
from rules_engine.fields import Json
from rules_engine.solo import PLAYER
from tables.daily import reviewing, scores
from tables.models.daily import DailyTry


def follow_ban(user: User, now: datetime) -> None:
    """A banned member's scores leave the charts and the ranks, and come back if the ban is lifted."""
    (scores.remove if user.is_banned else scores.add)(DailyTry.objects.filter(user=user))


def erase(user: User, now: datetime) -> None:
    own = DailyTry.objects.filter(user=user)
    scores.remove(own)
    own.delete()


def export(user: User) -> list[Json]:
    """The player's own doings only: the tiles are in a record, once the day is over."""
    return [
        {
            "day": each.deal.day.isoformat(),
            "game": each.deal.preset,
            "practice": each.is_practice,
            "begun_at": each.begun_at.isoformat(),
            "ended_at": each.ended_at and each.ended_at.isoformat(),
            "score": each.score and round(each.score / scores.THIRDS, 2),
            "counts": each.counts,
            "streak": each.streak,
            "moves": [move for move in each.moves if move["seat"] == PLAYER],
            "layout": each.layout,
            "review": each.review and reviewing.without_unseen_tiles(each.review),
        }
        for each in DailyTry.objects.filter(user=user).select_related("deal").order_by("begun_at")
    ]
