"""The figures' section of the admin's first page."""

from datetime import datetime

from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.age import site_date
from config.models import Figures
from config.ops.dashboard import panels, summing

LENGTHS = ("7", "30", "90", "365")
USUAL_LENGTH = "30"


def section(request: HttpRequest, now: datetime) -> str:
    if not request.user.has_perm("config.view_figures"):
        return ""
    length = next((each for each in LENGTHS if each == request.GET.get("days")), USUAL_LENGTH)
    period = panels.Period(site_date(now), int(length))
    daily = panels.by_day(period)
    columns = {name: values for panel in daily for name, values in panel.series.items()}
    counted_to = Figures.objects.order_by("day").values_list("counted_to", flat=True).last()
    context = {
        "lengths": LENGTHS,
        "length": length,
        "days": period.days,
        "counted_to": counted_to,
        "is_behind": counted_to is None or now - counted_to > 3 * summing.EVERY,
        "online": panels.online(now),
        "panels": daily,
        "columns": list(columns),
        "lines": list(zip(period.days, zip(*columns.values(), strict=True), strict=True))[::-1],
    }
    return render_to_string("admin/site/figures.html", context)
