"""When the leagues have a reason to reach a member who has no tab open."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts.reach.occasions import Occasion, Readers
from leagues.calendar import end_of, monday_of
from leagues.models import Absence, Membership

NOTICE = timedelta(hours=12)


def week_ending(readers: Readers, now: datetime) -> Iterator[Occasion]:
    monday = monday_of(now)
    if now < (end := end_of(monday)) - NOTICE:
        return
    playing = Membership.objects.filter(week=monday, user__in=readers)
    staying = playing.exclude(user__in=Absence.objects.filter(until=None).values("user"))
    for user_id, group_id in staying.order_by("-sp").values_list("user", "group"):
        yield Occasion(
            user_id,
            topic=monday.isoformat(),
            title=gettext_noop("Your league week is ending"),
            text=gettext_noop("It ends on %(end)s. See where you stand."),
            params={"end": end},
            path=reverse("league_group", args=[group_id]),
            until=end,
        )
