"""Summing the site's rows into `Figures`, one span of time after another.

The latest row says how far the sums have come, and a span is stored only if that is still so. So the work
may stop anywhere, or be done twice at once, and a site's past is summed just as its present is.
"""

from collections import Counter
from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, Min, Q, QuerySet

from accounts.age import site_date
from accounts.models import Report, User
from config.models import Figures, Headcount, Visit
from config.ops.dashboard.presence import note_visits
from economy.supply import made_and_burned
from leagues.calendar import start_of
from tables import kinds
from tables.models import Control, Seat, Status, Table
from tables.store import history

DAY = timedelta(days=1)
EVERY = timedelta(minutes=5)
# A row bears a time from just before its commit.
LAG = timedelta(minutes=1)
# A year, and the week before it from which people came back.
FURTHEST = timedelta(days=365 + 7)
TABLES_AT_ONCE = 200
SHORTEST_SPAN = timedelta(seconds=1)
LONGEST_WAIT_SECONDS = 600


def catch_up(now: datetime, has_time: Callable[[], bool] = lambda: True) -> None:
    until = now - LAG
    while has_time():
        row = Figures.objects.order_by("day").last() or _first_row(now)
        day_end = start_of(row.day + DAY)
        if until < min(row.counted_to + EVERY, day_end):
            return
        _add_span(row, min(until, day_end))


def count_afresh(now: datetime) -> None:
    """For a site that has just been given a past, as the demo's is."""
    Figures.objects.all().delete()
    catch_up(now + LAG)


def _first_row(now: datetime) -> Figures:
    firsts = User.objects.aggregate(Min("date_joined"), Min("guest_since"))
    firsts |= Table.objects.aggregate(Min("ended_at"))
    day = site_date(max(min([now, *filter(None, firsts.values())]), now - FURTHEST))
    return Figures.objects.get_or_create(pk=day, defaults={"counted_to": start_of(day)})[0]


def _add_span(row: Figures, goal: datetime) -> None:
    start, end = row.counted_to, goal
    while end - start > SHORTEST_SPAN and _ended(start, end)[TABLES_AT_ONCE:].exists():
        end = start + (end - start) / 2
    tables = _ended(start, end)
    played = Seat.objects.filter(table__in=tables.filter(status=Status.FINISHED))
    note_visits(row.day, User.objects.filter(pk__in=played.values("user")))
    sums = _with_hands(row, tables) | (_whole_day(row.day, end) if end == goal else {})
    with transaction.atomic():
        is_ours = Figures.objects.filter(pk=row.day, counted_to=start).update(counted_to=end, **sums)
        if is_ours and end == start_of(row.day + DAY):
            Figures.objects.create(day=row.day + DAY, counted_to=end)
            Visit.objects.filter(day__lte=row.day).delete()
            Headcount.objects.filter(quarter__lt=end - DAY).delete()


def _ended(start: datetime, end: datetime) -> QuerySet[Table]:
    # Naming every kind lets the database use its index.
    ended = Table.objects.filter(kind__in=list(kinds.POLICIES), ended_at__gte=start, ended_at__lt=end)
    return ended.exclude(started_at=None)


def _with_hands(row: Figures, tables: QuerySet[Table]) -> dict[str, Any]:
    """The row's figures of play, with these tables added. A seat stays when its player is removed."""
    hands, waits = Counter[str](row.hands), Counter[str](row.waits)
    open_hands, shared_hands = row.open_hands, row.shared_hands
    people = Counter[str]()
    seats = Seat.objects.filter(table__in=tables).exclude(control=Control.BOT).order_by()
    for table_id, dealt_at, since in seats.values_list("table", "table__started_at", "waiting_since"):
        people[table_id] += 1
        if since and dealt_at:
            waits[str(min(max(round((dealt_at - since).total_seconds()), 0), LONGEST_WAIT_SECONDS))] += 1
    for table in tables.only("kind", "status", "preset"):
        is_one_hand = table.policy.is_running
        count = int(table.status == Status.FINISHED) if is_one_hand else len(history.results(table))
        hands[table.preset] += count
        open_hands += count * table.policy.has_company
        shared_hands += count * (people[table.pk] >= 2)
    return {"hands": +hands, "waits": waits, "open_hands": open_hands, "shared_hands": shared_hands}


def _whole_day(day: date, end: datetime) -> dict[str, Any]:
    """The figures that are counted from the day's start each time."""
    start = start_of(day)

    def in_day(field: str) -> QuerySet[User]:
        return User.objects.filter(**{f"{field}__gte": start, f"{field}__lt": end})

    for field in ("date_joined", "guest_since", "last_seen"):
        note_visits(day, in_day(field))
    made, burned = made_and_burned(day)
    still_open = Report.objects.filter(Q(settled_at=None) | Q(settled_at__gte=end), filed_at__lt=end)
    return {
        **Visit.objects.filter(day=day).aggregate(
            people=Count("pk"),
            newcomers=Count("pk", filter=Q(days_since_first=0)),
            back_after_day=Count("pk", filter=Q(days_since_first=1)),
            back_after_week=Count("pk", filter=Q(days_since_first=7)),
        ),
        **in_day("date_joined")
        .filter(is_guest=False)
        .aggregate(sign_ups=Count("pk"), former_guests=Count("guest_since")),
        **Headcount.objects.filter(quarter__gte=start, quarter__lt=end).aggregate(most_online=Max("most")),
        "chips_made": made,
        "chips_burned": burned,
        "open_reports": still_open.count(),
    }
