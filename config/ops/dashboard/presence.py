"""Who is here. A user's row keeps only when they were last seen, so the worker looks once a minute."""

from datetime import date, datetime, timedelta

from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Greatest

from accounts.age import site_date
from accounts.models import User
from accounts.standing.online import online_count
from config.models import Headcount, Visit
from leagues.calendar import start_of

QUARTER = timedelta(minutes=15)


def quarter_of(now: datetime) -> datetime:
    return now.replace(minute=now.minute // 15 * 15, second=0, microsecond=0)


def count_heads(now: datetime) -> None:
    online, today = online_count(now), site_date(now)
    Headcount.objects.update_or_create(
        pk=quarter_of(now),
        defaults={"most": Greatest("most", online), "latest": online},
        create_defaults={"most": online, "latest": online},
    )
    note_visits(today, User.objects.filter(last_seen__gte=start_of(today)))


def note_visits(day: date, users: QuerySet[User]) -> None:
    new = users.exclude(pk__in=Visit.objects.filter(day=day).values("person"))
    visits = [
        Visit(day=day, person=person, days_since_first=(day - site_date(came_at)).days)
        for person, came_at in new.values_list("pk", Coalesce("guest_since", "date_joined"))
    ]
    Visit.objects.bulk_create(visits, ignore_conflicts=True, batch_size=1000)
