"""Before maintenance, running tables deal no more."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.age import site_date
from accounts.plumbing.compiled import compiled
from config.models import Banner


def why_not_deal(now: datetime) -> str:
    return next((words(banner, now) for banner in _stopping(now)), "")


def words(banner: Banner, now: datetime) -> str:
    """What a banner means for running tables, if anything."""
    if banner.deals_stop_at is None:
        return ""
    if now < banner.deals_stop_at:
        return _("Running tables stop dealing at %(time)s.") % {"time": _time(banner.deals_stop_at, now)}
    return _("Maintenance: running tables deal no new hands until %(time)s.") % {
        "time": _time(banner.ends_at, now)
    }


def _time(moment: datetime, now: datetime) -> str:
    local = timezone.localtime(moment, timezone.get_default_timezone())
    pattern = "H:i" if local.date() == site_date(now) else "j F H:i"
    return f"{formats.date_format(local, pattern)} ({local.tzname()})"


@compiled
def _stopping(now: datetime) -> QuerySet[Banner]:
    return Banner.objects.filter(deals_stop_at__lte=now, ends_at__gt=now).order_by("-ends_at")
