"""A member's buttons on an event's page."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.gate import MemberRequest, member_required
from tournaments.entry import partners
from tournaments.views.acting import checked, seen_event, showing_refusals
from tournaments.views.forms import NameForm


@require_POST
@member_required
def press(request: MemberRequest, /, pk: int, service: Callable[..., None], **ids: int) -> HttpResponse:
    """For the buttons that send nothing but their address. The route names the service."""
    seen_event(request, pk)
    with showing_refusals(request):
        service(pk, request.user, now=timezone.now(), **ids)
    return redirect("tournament", pk)


@require_POST
@member_required
def ask_partner(request: MemberRequest, pk: int) -> HttpResponse:
    seen_event(request, pk)
    with showing_refusals(request):
        partners.ask(pk, request.user, checked(NameForm(request.POST))["name"], timezone.now())
    return redirect("tournament", pk)
