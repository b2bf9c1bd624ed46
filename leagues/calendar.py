"""League weeks, which run from Monday to Monday in the site's time zone. A week is named by its Monday."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from economy.ledger import site_day

WEEK = timedelta(days=7)


def monday_of(moment: datetime) -> date:
    day = site_day(moment)
    return day - timedelta(days=day.weekday())


def start_of(monday: date) -> datetime:
    # In UTC, because Python subtracts two times of one zone as if its clocks never changed.
    return datetime.combine(monday, time(), timezone.get_default_timezone()).astimezone(UTC)


def end_of(monday: date) -> datetime:
    return start_of(monday + WEEK)
