"""What a moderator should know of a player before deciding."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from accounts.models import Report, Sanction, User

SHOWN = 20


@dataclass(frozen=True, slots=True)
class History:
    player: User
    sanctions: list[tuple[Sanction, bool]]
    """The latest, each with whether it is in force."""
    reports: list[Report]
    reported: dict[str, int]
    """How many reports about the player have each status."""


def history_of(player: User, now: datetime) -> History:
    given = Sanction.objects.filter(user=player).select_related("given_by", "appeal").order_by("-pk")
    about = Report.objects.filter(accused=player).select_related("reporter").order_by("-pk")
    sanctions = [(sanction, sanction.is_in_force(now)) for sanction in given[:SHOWN]]
    return History(player, sanctions, list(about[:SHOWN]), tally(accused=player))


def tally(**whose: User) -> dict[str, int]:
    counted = Report.objects.filter(**whose).values_list("status").annotate(Count("pk"))
    return dict.fromkeys(Report.Status.values, 0) | dict(counted)
