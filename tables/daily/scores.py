"""How many have made each score of a deal: keeping the count, and the rank and the chart that come of it."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tables.models.daily import DailyDeal, DailyScore, DailyTry

THIRDS = 3
MOST_BARS = 9


def add(tries: QuerySet[DailyTry]) -> None:
    """Count these tries, which are one player's. One that is counted already stays so."""
    missing = tries.filter(streak__gt=0, is_tallied=False)
    made = missing.values_list("deal", "score")
    rows = [DailyScore(deal_id=deal, score=score or 0) for deal, score in made]
    DailyScore.objects.bulk_create(rows, ignore_conflicts=True)
    _shift(missing, is_tallied=True)


def remove(tries: QuerySet[DailyTry]) -> None:
    _shift(tries.filter(is_tallied=True), is_tallied=False)


def _shift(tries: QuerySet[DailyTry], *, is_tallied: bool) -> None:
    made = Exists(tries.filter(deal=OuterRef("deal"), score=OuterRef("score")))
    rows = DailyScore.objects.filter(made, deal__in=tries.values("deal"))
    rows.update(players=F("players") + (1 if is_tallied else -1))
    tries.update(is_tallied=is_tallied)


def in_words(score: int) -> str:
    """With its sign, and to one decimal unless it is whole."""
    size = number_format(round(abs(score) / THIRDS, 1), 1 if score % THIRDS else 0)
    return f"+{size}" if score > 0 else f"−{size}" if score else size


def against_par(score: int, par: int) -> str:
    if score == par:
        return _("Level with par")
    return _("Above par") if score > par else _("Below par")


class Bar(NamedTuple):
    """The scores from `low` to `high`. `width` is in hundredths of the longest bar."""

    low: int
    high: int
    players: int
    width: int
    is_own: bool
    is_par: bool


@dataclass(frozen=True, slots=True)
class Crowd:
    players: int
    # Equal scores share the better rank.
    rank: int
    bars: list[Bar]


def crowd_at(deal: DailyDeal, own: int) -> Crowd:
    made = dict(deal.scores.filter(players__gt=0).values_list("score", "players"))
    ahead = sum(players for score, players in made.items() if score > own)
    return Crowd(sum(made.values()), ahead + 1, _bars({own: 0, deal.par: 0} | made, own, deal.par))


def _bars(made: dict[int, int], own: int, par: int) -> list[Bar]:
    """The best first: a bar for each score or, if they are many, for each range of a round width."""
    if len(made) <= MOST_BARS:
        spans = {(score, score): players for score, players in sorted(made.items(), reverse=True)}
    else:
        least, most = min(made), max(made)
        widths = (THIRDS * step * 10**power for power in count() for step in (1, 2, 5))
        width = next(each for each in widths if most // each - least // each < MOST_BARS)
        totals = dict.fromkeys(range(most // width, least // width - 1, -1), 0)
        for score, players in made.items():
            totals[score // width] += players
        spans = {(step * width, (step + 1) * width - 1): players for step, players in totals.items()}
    longest = max(*spans.values(), 1)
    return [
        Bar(low, high, players, -(-100 * players // longest), low <= own <= high, low <= par <= high)
        for (low, high), players in spans.items()
    ]
