"""Founding and editing a club, with its house rules; and the one tap that sits a member in it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.clubs import emblems, founding
from accounts.clubs.forms import ClubForm
from accounts.clubs.rights import Role
from accounts.gate import MemberRequest, member_required
from accounts.models import Club
from accounts.plumbing.refusals import Refused
from accounts.views.clubs.finding import known_club, own_club
from tables.choosing.choice import Choice
from tables.choosing.forms import TimedForm
from tables.clubs import rooms
from tables.lobby.visitors import go_to_seat


@member_required
@require_http_methods(["GET", "POST"])
def found(request: MemberRequest) -> HttpResponse:
    def save(**details: str) -> HttpResponse:
        club = founding.found(request.user, now=timezone.now(), **details)
        messages.success(request, _("Your club is ready. Now bring your people in."))
        return redirect("club_share", club.pk)

    return _form_page(request, Club(emblem=emblems.any_emblem()), save)


@member_required
@require_http_methods(["GET", "POST"])
def edit(request: MemberRequest, club_id: int) -> HttpResponse:
    club = own_club(request, club_id, [Role.OWNER])

    def save(**details: str) -> HttpResponse:
        founding.edit(club, request.user, timezone.now(), **details)
        return redirect(club)

    return _form_page(request, club, save)


def _form_page(request: MemberRequest, club: Club, save: Callable[..., HttpResponse]) -> HttpResponse:
    is_sent = request.method == "POST"
    about = ClubForm(request.POST if is_sent else None, club)
    rules = TimedForm(request.POST if is_sent else Choice.of(club).answers)
    if about.is_valid() and rules.is_valid():
        try:
            return save(**about.details, **rules.choice.columns)
        except Refused as refusal:
            about.add_error(None, str(refusal))
    return render(request, "clubs/form.html", {"club": club, "about": about, "form": rules})


@require_POST
@member_required
def sit(request: MemberRequest, club_id: int) -> HttpResponse:
    club, _role = known_club(request, club_id)
    table_id, is_new = request.POST.get("table", ""), "new" in request.POST
    return go_to_seat(
        request,
        lambda user: rooms.sit(club, user, timezone.now(), table_id=table_id, is_new=is_new),
        back=club.get_absolute_url(),
    )
