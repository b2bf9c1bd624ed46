"""Who is an adult."""

from datetime import date, datetime

from django.utils import timezone

ADULT_AGE = 18


def site_date(now: datetime) -> date:
    """The date in the site's time zone, whichever zone the reader has chosen."""
    return timezone.localdate(now, timezone.get_default_timezone())


def is_adult(born: date, now: datetime) -> bool:
    """True from the first moment of the 18th birthday. For 29 February that is 1 March."""
    today = site_date(now)
    return (born.year + ADULT_AGE, born.month, born.day) <= (today.year, today.month, today.day)
