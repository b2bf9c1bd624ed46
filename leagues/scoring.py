"""From results to scores, and to a place in a group for whoever has none yet.

A score is always worked out afresh from the member's results, so the order of their arrival cannot matter.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from itertools import groupby

from django.db.models import OuterRef, Subquery

from accounts.models import User
from leagues import counting
from leagues.calendar import end_of
from leagues.divisions import GROUP_SIZE, Division
from leagues.models import Absence, Group, Membership, Result, Week

BATCH = 300
# Two matches of one member can end together only if they walked out of one. That one goes first.
IN_ORDER = ("ended_at", "sp", "table_id")
_SCORE = ["sp", "matches", "wins", "reached_at"]


def score_batch(week: Week) -> bool:
    """Score an open week's earliest unscored results, under `weeks.lock`. False if there were none."""
    unscored = Result.objects.filter(week=week, is_scored=False).order_by("ended_at", "table_id", "user_id")
    batch = list(unscored.values_list("pk", "family", "user_id")[:BATCH])
    for family, rows in groupby(sorted(batch, key=lambda row: row[1]), key=lambda row: row[1]):
        score_members(week, family, list(dict.fromkeys(user_id for *_, user_id in rows)))
    Result.objects.filter(pk__in=[pk for pk, *_ in batch]).update(is_scored=True)
    return bool(batch)


def score_members(week: Week, family: str, user_ids: list[int]) -> None:
    """Bring these members' scores up to date. Newcomers join groups in the order given."""
    results = defaultdict(list)
    for result in Result.objects.filter(user__in=user_ids, week=week, family=family).order_by(*IN_ORDER):
        results[result.user_id].append(result)
    placed = Membership.objects.filter(user__in=user_ids, family=family, week=week)
    group_ids = dict(placed.values_list("user_id", "group_id"))
    newcomers = [results[each][0] for each in user_ids if each in results and each not in group_ids]
    if newcomers:
        group_ids |= _place(week, family, _not_opted_out(newcomers, week.monday))
    scores = [
        _score(results[user_id], group_id) for user_id, group_id in group_ids.items() if results[user_id]
    ]
    Membership.objects.bulk_create(
        scores, update_conflicts=True, unique_fields=["user", "family", "week"], update_fields=_SCORE
    )


def divisions_of(user_ids: Collection[int], family: str) -> dict[int, Division]:
    """Where members stand on the ladder. A week without play leaves them where they were."""
    settled = Membership.objects.filter(user=OuterRef("pk"), family=family, next_division__isnull=False)
    latest = Subquery(settled.order_by("-week").values("next_division")[:1])
    rows = User.objects.filter(pk__in=user_ids).values_list("pk", latest)
    return {user_id: Division(division or min(Division)) for user_id, division in rows}


def _not_opted_out(firsts: list[Result], monday: date) -> list[int]:
    """Leave out whoever opted out before their first match, and has stayed out for the rest of the week."""
    lasting = Absence.objects.filter(user__in=[first.user_id for first in firsts])
    out_since = dict(
        lasting.exclude(until__lt=end_of(monday)).order_by("-since").values_list("user_id", "since")
    )
    return [
        first.user_id
        for first in firsts
        if first.user_id not in out_since or first.ended_at < out_since[first.user_id]
    ]


def _place(week: Week, family: str, user_ids: list[int]) -> dict[int, int]:
    """Fill each division's newest group, and then open another. Returns the group of each member."""
    divisions = divisions_of(user_ids, family)
    group_ids: dict[int, int] = {}
    for division in sorted(set(divisions.values())):
        waiting = [user_id for user_id in user_ids if divisions[user_id] is division]
        rung = Group.objects.filter(week=week, family=family, division=division)
        group = rung.order_by("number").last()
        while waiting:
            if group is None or group.size == GROUP_SIZE:
                group = Group(
                    week=week, family=family, division=division, number=group.number + 1 if group else 1
                )
            room = GROUP_SIZE - group.size
            joining, waiting = waiting[:room], waiting[room:]
            group.size += len(joining)
            group.save()
            group_ids |= dict.fromkeys(joining, group.pk)
    return group_ids


def _score(results: list[Result], group_id: int) -> Membership:
    first, counted = results[0], counting.count(results)
    return Membership(
        user_id=first.user_id,
        family=first.family,
        week_id=first.week_id,
        group_id=group_id,
        sp=sum(each.sp for each in counted),
        matches=counting.matches_in(counted),
        wins=counting.matches_in(each for each in counted if each.result.is_win),
        reached_at=max((each.result.ended_at for each in counted if each.sp), default=None),
    )
