"""A member's week in the leagues: the part of their page that changes while it is open."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.template.loader import render_to_string
from django.utils.timesince import timeuntil

from accounts.models import User
from accounts.parts import Part, Reader, Sight, member_ids
from leagues import absences, guide, selectors
from leagues.calendar import end_of, monday_of
from leagues.divisions import Division
from leagues.models import Absence, Membership, Result
from leagues.standings import settled_standing
from tables.models.careers import Family

WEEKS_A_PAGE = 10


def context_of(member: User | None, family: Family, page_number: str, now: datetime) -> dict[str, Any]:
    context = {"family": family, **guide.figures(), "now": now, "ends_at": end_of(monday_of(now))}
    if member is None:
        return context
    page = Paginator(selectors.past_weeks(member.pk, family), WEEKS_A_PAGE).get_page(page_number)
    return context | {
        "user": member,
        "week": selectors.own_week(member.pk, family, now),
        "is_opted_out": absences.is_opted_out(member.pk),
        "page": page,
        "past": [settled_standing(each, Division(each.group.division)) for each in page],
    }


def _look(readers: Sequence[Reader], now: datetime, game: str, page_number: str) -> list[Sight]:
    monday, family = monday_of(now), Family(game)
    own, left = _facts(member_ids(readers), family, monday), timeuntil(end_of(monday), now)
    return [
        Sight((monday, left, member and own[member.pk]), partial(_draw, member, family, page_number, now))
        for member in (reader.member for reader in readers)
    ]


def _facts(user_ids: Collection[int], family: Family, monday: date) -> dict[int, tuple[object, ...]]:
    """For each member: every row of their groups that are still open, their matches, and being out."""
    memberships = Membership.objects.filter(Q(week=monday) | Q(rank=None), user__in=user_ids, family=family)
    absent = Absence.objects.filter(until=None)
    rows = Membership.objects.filter(group__in=memberships.values("group")).order_by("pk")
    shown = (
        "sp",
        "matches",
        "wins",
        "rank",
        "user__username",
        "user__face",
        "user__is_banned",
        "user__is_deleted",
    )
    groups, groups_of = defaultdict(list), defaultdict(list)
    for row in rows.values_list("group", "user", Exists(absent.filter(user=OuterRef("user"))), *shown):
        groups[row[0]].append(row)
        groups_of[row[1]].append(row[0])
    results = Result.objects.filter(user__in=user_ids, week=monday, family=family)
    played = Counter(results.values_list("user", flat=True))
    out = set(absent.filter(user__in=user_ids).values_list("user", flat=True))
    return {
        pk: (pk, played[pk], pk in out, *(tuple(groups[group]) for group in groups_of[pk])) for pk in user_ids
    }


def _draw(member: User | None, family: Family, page_number: str, now: datetime) -> str:
    return render_to_string("leagues/week.html", context_of(member, family, page_number, now))


PART = Part(_look, every_seconds=3, pattern=rf"({'|'.join(Family.values)})/(\d{{1,4}})")
