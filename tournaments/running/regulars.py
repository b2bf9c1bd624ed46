"""A nightly event and a weekly one, free and open to all, so that a new site has something on."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.age import site_date
from accounts.models import User
from tables.store import locks
from tournaments.models import Format, Repeat, Tournament
from tournaments.models.tournament import COMING
from tournaments.running import scheduling

REPEATS = {Repeat.DAILY, Repeat.WEEKLY}
# The time for anybody to hear of the first one.
LEAST_NOTICE = timedelta(hours=1)
SUNDAY = 6


def missing() -> set[Repeat]:
    """Any series that is free and open to all counts, whoever made it and however it has been edited."""
    return REPEATS - set(_coming().values_list("repeat", flat=True))


@transaction.atomic
def set_up(organiser: User, now: datetime) -> None:
    locks.lock("regular-events")
    for repeat in sorted(missing()):
        usual = {"repeat": repeat, "opens_at": now, "zone": settings.TIME_ZONE, "shares": [50, 30, 20]}
        scheduling.schedule(organiser, usual | _terms(repeat, now), now)


def _terms(repeat: Repeat, now: datetime) -> dict[str, Any]:
    if repeat == Repeat.DAILY:
        return {
            "name": _("Nightly 101"),
            "rules": {"preset": "101", "hands": 3},
            "swiss_rounds": 3,
            "cap_minutes": 20,
            "starts_at": _next(time(21), now),
        }
    return {
        "name": _("Sunday Cup"),
        "rules": {"preset": "classic", "hands": 4},
        "format": Format.SWISS_FINAL,
        "swiss_rounds": 3,
        "starts_at": _next(time(16), now, weekday=SUNDAY),
    }


def _next(hour: time, now: datetime, weekday: int | None = None) -> datetime:
    start = datetime.combine(site_date(now), hour, timezone.get_default_timezone())
    while start < now + LEAST_NOTICE or weekday not in (None, start.weekday()):
        start += timedelta(days=1)
    return start.astimezone(UTC)


def _coming() -> QuerySet[Tournament]:
    open_to_all = {"club": None, "by_invitation": False, "has_real_tiles": False, "fee": 0, "min_level": 1}
    return Tournament.objects.filter(stage__in=COMING, **open_to_all)
