"""What is wrong right now, at the top of the admin's first page."""

from datetime import datetime

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string

from config.ops.alerts import audits
from config.ops.health import workers_running


def section(request: HttpRequest, now: datetime) -> str:
    if not request.user.has_perm("config.run_site"):
        return ""
    silent = [] if settings.EMBEDDED else [name for name, runs in workers_running(now).items() if not runs]
    return render_to_string("admin/site/trouble.html", {"silent": silent, "problems": audits.problems()})
