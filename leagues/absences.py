"""Opting out of the leagues, and back in."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from leagues import scoring, weeks
from leagues.calendar import monday_of
from leagues.models import Absence, Week
from tables.models.careers import Family


def is_opted_out(user_id: int) -> bool:
    return Absence.objects.filter(user_id=user_id, until=None).exists()


def opt_out(user_id: int, now: datetime) -> None:
    Absence.objects.get_or_create(user_id=user_id, until=None, defaults={"since": now})


@transaction.atomic
def opt_in(user_id: int, now: datetime) -> None:
    """All of this week's matches count, or stepping out before a loss would be a way to drop it."""
    weeks.lock()
    Absence.objects.filter(user_id=user_id, until=None).update(until=now)
    week = Week.objects.filter(monday=monday_of(now), stage=Week.Stage.OPEN).first()
    if week is not None:
        for family in Family.values:
            scoring.score_members(week, family, [user_id])


def gone_at(user_ids: Collection[int], end: datetime) -> set[int]:
    """Those who are out as a week ends, or will be if nothing changes, and the deleted and the banned."""
    out = Absence.objects.filter(user=OuterRef("pk"), since__lt=end).exclude(until__lt=end)
    staying = User.objects.members().filter(~Exists(out), pk__in=user_ids)
    return set(user_ids).difference(staying.values_list("pk", flat=True))
