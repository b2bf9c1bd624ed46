"""Named scores: among friends, in a club, and the day's best. Nobody who is gone or blocked is in them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.clubs.rights import memberships
from accounts.models import Club, User
from accounts.social.friends import blocked_with, friends_of
from tables.models.daily import DailyDeal, DailyTry

LISTED = 20


class Row(NamedTuple):
    rank: int
    attempt: DailyTry


@dataclass(frozen=True, slots=True)
class Board:
    players: int
    # The first few, and the reader's own.
    rows: list[Row]


def shown_to(reader: User | None) -> QuerySet[DailyTry]:
    """The tries that count, and that this reader may see a name on."""
    tries = DailyTry.objects.filter(streak__gt=0, user__is_active=True, user__is_banned=False)
    return tries.exclude(user__in=blocked_with(reader.pk)) if reader else tries


def best_try(deal: DailyDeal, reader: User | None) -> DailyTry | None:
    """Of equal lines, the one that was found first."""
    tries = shown_to(reader).filter(deal=deal, is_tallied=True).order_by("-score", "ended_at")
    return _with_names(tries).first()


def board_of(deal: DailyDeal, reader: User, club: Club | None) -> Board:
    """The club's members or, for None, the reader and their friends."""
    # With OR in place of the union, the database would read every user.
    circle = friends_of(reader).order_by().values("pk").union(User.objects.filter(pk=reader.pk).values("pk"))
    people = memberships().filter(club=club).values("user") if club else circle
    # Sorted here, so that the database goes by the few people, and not down the scores of the whole site.
    found = shown_to(reader).filter(deal=deal, user__in=people).values_list("score", "ended_at", "pk", "user")
    first_at: dict[int | None, int] = {}
    ranks = {}
    ordered = sorted(found, key=lambda row: (-(row[0] or 0), row[1]))
    for place, (score, _ended_at, pk, user_id) in enumerate(ordered, 1):
        rank = first_at.setdefault(score, place)
        if place <= LISTED or user_id == reader.pk:
            ranks[pk] = rank
    tries = _with_names(DailyTry.objects.all()).in_bulk(list(ranks))
    return Board(len(ordered), [Row(rank, tries[pk]) for pk, rank in ranks.items() if pk in tries])


def _with_names(tries: QuerySet[DailyTry]) -> QuerySet[DailyTry]:
    return tries.select_related("user").defer("moves", "layout", "review")
