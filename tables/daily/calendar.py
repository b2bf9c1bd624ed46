"""A month of past deals, with what the reader made of each."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Min

from accounts.models import User
from tables.daily import hands
from tables.daily.deals import DAY
from tables.models.daily import DailyDeal, DailyTry


class Day(NamedTuple):
    day: date
    has_deal: bool
    # For each game: "counted", "practised" or an empty text.
    marks: list[str]

    @property
    def counted(self) -> int:
        return self.marks.count("counted")


@dataclass(frozen=True, slots=True)
class Month:
    first: date
    # From Monday. A day of another month is None.
    weeks: list[list[Day | None]]
    earlier: date | None
    later: date | None


def month_of(day: date, today: date, reader: User | None) -> Month:
    first = day.replace(day=1)
    following = (first + 31 * DAY).replace(day=1)
    deals = DailyDeal.objects.filter(day__gte=first, day__lt=min(following, today + DAY))
    # These two are made when they are asked for, if need be.
    dealt = {*deals.values_list("day", flat=True), today, today - DAY}
    own = DailyTry.objects.filter(user=reader) if reader else DailyTry.objects.none()
    ended = own.filter(deal__in=deals).exclude(ended_at=None).order_by("streak")
    rows = ended.values_list("deal__day", "deal__preset", "streak")
    marks = {(when, preset): "counted" if streak else "practised" for when, preset, streak in rows}

    def cell(each: date) -> Day | None:
        found = Day(each, each in dealt, [marks.get((each, preset), "") for preset in hands.PRESETS])
        return found if each.month == first.month else None

    oldest = min(DailyDeal.objects.aggregate(day=Min("day"))["day"] or today, today - DAY)
    return Month(
        first,
        [list(map(cell, week)) for week in Calendar().monthdatescalendar(first.year, first.month)],
        earlier=first - DAY if oldest < first else None,
        later=following if following <= today else None,
    )
