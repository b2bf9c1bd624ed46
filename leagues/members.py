"""What `accounts` asks about leagues when a member downloads their data or leaves."""

from datetime import datetime

from django.db.models import F

from accounts.models import User
from leagues.models import Absence, Membership, Result

_WEEK = (
    *("week", "family", "sp", "matches", "wins", "rank"),
    *("next_division", "has_left", "chips", "vip_days", "title"),
)


def erase(user: User, now: datetime) -> None:
    """Memberships stay, so that the others' groups are whole. They name nobody."""
    Result.objects.filter(user=user).delete()
    Absence.objects.filter(user=user).delete()


def export(user: User) -> dict[str, object]:
    weeks = Membership.objects.filter(user=user).order_by("week", "family")
    results = Result.objects.filter(user=user).order_by("ended_at")
    return {
        "weeks": list(weeks.values(*_WEEK, division=F("group__division"))),
        "results": list(results.values("week", "family", "table", "ended_at", "place", "sp")),
        "opted_out": list(Absence.objects.filter(user=user).order_by("since").values("since", "until")),
    }
