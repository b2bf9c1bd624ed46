"""Each figure of the dashboard: its headline, its bars, and how it is counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from accounts.standing.online import ONLINE_FOR
from config.models import Figures, Headcount
from config.ops.dashboard.bars import Bars, Values, bar_chart
from config.ops.dashboard.presence import QUARTER, quarter_of
from rules_engine import PRESETS

NO_FIGURE = "–"


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    headline: str
    method: str
    series: dict[str, Values]
    top: int = 0
    # Parts of the headline: a name, its count and its percentage.
    parts: list[tuple[str, int, int]] = field(default_factory=list)

    @property
    def bars(self) -> Bars:
        return bar_chart(list(self.series.values()), self.top)


class Period:
    """So many days up to the last. The rows include the week before, whose newcomers come back in it."""

    def __init__(self, last: date, length: int) -> None:
        self.days = [last - timedelta(days=back) for back in reversed(range(length))]
        self.rows = {
            row.day: row for row in Figures.objects.filter(day__gte=self.days[0] - timedelta(days=7))
        }
        self.counted = [self.rows[day] for day in self.days if day in self.rows]

    def each(self, figure: Callable[[Figures], int | None]) -> Values:
        return [figure(self.rows[day]) if day in self.rows else None for day in self.days]

    def newcomers_before(self, row: Figures, days: int) -> int:
        earlier = self.rows.get(row.day - timedelta(days=days))
        return earlier.newcomers if earlier else 0


def online(now: datetime) -> Panel:
    quarters = [quarter_of(now) - back * QUARTER for back in reversed(range(24 * 4))]
    counts = {row.quarter: row for row in Headcount.objects.filter(quarter__gte=quarters[0])}
    lately = counts.get(quarters[-1]) or counts.get(quarters[-2])
    method = _(
        "Members and guests who had a page open in the last %(minutes)d minutes, counted once a minute. "
        "Each bar is the most in a quarter of an hour."
    )
    return Panel(
        _("People online"),
        intcomma(lately.latest) if lately else NO_FIGURE,
        method % {"minutes": ONLINE_FOR.seconds // 60},
        {_("People online"): [counts[each].most if each in counts else None for each in quarters]},
    )


def by_day(period: Period) -> list[Panel]:
    return [*_people(period), *_returns(period), *_play(period), *_chips_and_reports(period)]


def _people(period: Period) -> Iterable[Panel]:
    people = period.each(lambda row: row.people)
    yield Panel(
        _("People by day"),
        _("%(number)s today") % {"number": _shown(people[-1])},
        _(
            "Members and guests who were online, joined or finished a match that day, each counted once. "
            "Bots and signed-out readers never count."
        ),
        {_("People"): people, _("Most at once"): period.each(lambda row: row.most_online)},
    )
    sign_ups = period.each(lambda row: row.sign_ups)
    yield Panel(
        _("Sign-ups"),
        intcomma(_total(sign_ups)),
        _("Members' accounts made that day, whether or not they have since been deleted."),
        {_("Sign-ups"): sign_ups},
    )
    guests = period.each(lambda row: row.former_guests)
    yield Panel(
        _("Guests who became members"),
        intcomma(_total(guests)),
        _("The sign-ups that were made from a guest's session, on the day of signing up."),
        {_("Guests who became members"): guests},
    )


def _returns(period: Period) -> Iterable[Panel]:
    yield _share(
        period,
        _("Back after a day"),
        _("Of the people who first came the day before, guests included, those who were here that day."),
        lambda row: (row.back_after_day, period.newcomers_before(row, 1)),
    )
    yield _share(
        period,
        _("Back after a week"),
        _("Of the people who first came seven days before, guests included, those who were here that day."),
        lambda row: (row.back_after_week, period.newcomers_before(row, 7)),
    )


def _play(period: Period) -> Iterable[Panel]:
    hands = _merged(row.hands for row in period.counted)
    yield Panel(
        _("Hands by game"),
        intcomma(hands.total()),
        _(
            "Hands played to their end at any table of the site, on the day when their match ended. "
            "The deal of the day, offline games and real tiles are left out."
        ),
        {_("Hands"): period.each(lambda row: sum(row.hands.values()))},
        parts=[
            (_(PRESETS[preset].title), count, _percent(count, hands.total()) or 0)
            for preset, count in hands.most_common()
        ],
    )
    yield _share(
        period,
        _("Hands with two or more people"),
        _(
            "Of the hands at tables where others may sit, those whose match was dealt to two people or more. "
            "Games against the computer are left out."
        ),
        lambda row: (row.shared_hands, row.open_hands),
    )
    median = _wait(_merged(row.waits for row in period.counted), 50)
    yield Panel(
        _("The wait for a deal"),
        NO_FIGURE if median is None else _("%(seconds)s s") % {"seconds": median},
        _(
            "At running tables, the seconds from a person's asking for a hand to its deal. "
            "The large figure is the median. Whoever left before the deal is not counted."
        ),
        {
            _("Median wait"): period.each(lambda row: _wait(row.waits, 50)),
            _("Nine in ten within"): period.each(lambda row: _wait(row.waits, 90)),
        },
    )


def _chips_and_reports(period: Period) -> Iterable[Panel]:
    made, burned = period.each(lambda row: row.chips_made), period.each(lambda row: row.chips_burned)
    yield Panel(
        _("Chips made and burned"),
        f"+{intcomma(_total(made))} / −{intcomma(_total(burned))}",
        _(
            "From the ledger. Chips are made when they leave the house, as gifts and bots' stakes do, "
            "and burned when they return, as fees, purchases and bots' winnings do."
        ),
        {_("Made"): made, _("Burned"): burned},
    )
    reports = period.each(lambda row: row.open_reports)
    yield Panel(
        _("Open reports"),
        _shown(reports[-1]),
        _("Reports that had been filed, and not yet settled, at the end of that day."),
        {_("Open reports"): reports},
    )


def _share(period: Period, title: str, method: str, counts: Callable[[Figures], tuple[int, int]]) -> Panel:
    pairs = [pair for pair in map(counts, period.counted) if pair[1]]
    part, whole = sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
    words = {"percent": _percent(part, whole), "part": intcomma(part), "whole": intcomma(whole)}
    headline = _("%(percent)s%% (%(part)s of %(whole)s)") % words if whole else NO_FIGURE
    return Panel(
        title, headline, method, {f"{title}, %": period.each(lambda row: _percent(*counts(row)))}, 100
    )


def _percent(part: int, whole: int) -> int | None:
    return round(100 * part / whole) if whole else None


def _wait(waits: Mapping[str, int], percent: int) -> int | None:
    """The fewest seconds within which this share of people were dealt in."""
    needed, reached = sum(waits.values()) * percent / 100, 0
    for seconds in sorted(waits, key=int):
        if (reached := reached + waits[seconds]) >= needed:
            return int(seconds)
    return None


def _merged(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    merged = Counter[str]()
    for each in counts:
        merged.update(each)
    return merged


def _total(values: Values) -> int:
    return sum(filter(None, values))


def _shown(value: int | None) -> str:
    return NO_FIGURE if value is None else intcomma(value)
