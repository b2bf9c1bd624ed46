"""The button for the regular events, on the admin's first page."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.admin_lists.base import require, staff_of
from tournaments.running import regulars

RIGHTS = ("config.run_site", "tournaments.add_tournament")


def section(request: HttpRequest, now: datetime) -> str:
    is_offered = request.user.has_perms(RIGHTS) and regulars.missing()
    return render_to_string("tournaments/admin/regulars.html", request=request) if is_offered else ""


@require_POST
def set_up(request: HttpRequest) -> HttpResponse:
    for right in RIGHTS:
        require(request, right)
    regulars.set_up(staff_of(request), timezone.now())
    messages.success(request, _("The site has a nightly free event and a weekly one."))
    return redirect("tournaments")
