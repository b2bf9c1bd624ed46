"""The checklist's section of the admin's first page, and its button."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.admin_lists.base import require, staff_of
from accounts.plumbing.refusals import Refused
from config.ops.launch import checklist, trial_mail


def section(request: HttpRequest, now: datetime) -> str:
    if not request.user.has_perm("config.run_site"):
        return ""
    lines = checklist.lines(now)
    context = {"lines": lines, "done": sum(not line.remedy for line in lines.values()), "all": len(lines)}
    return render_to_string("admin/site/checklist.html", context, request)


@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    require(request, "config.run_site")
    try:
        address = trial_mail.send(staff_of(request), timezone.now())
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("A test mail is on its way to %(address)s.") % {"address": address})
    return redirect("admin:index")
