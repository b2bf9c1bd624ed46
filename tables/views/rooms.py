"""Finding a room by its code, and inviting friends to it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.middleware import HtmxDetails

from accounts.clubs import rights
from accounts.gate import MemberRequest, member_required
from accounts.plumbing.rates import Rate, client_address
from tables import kinds
from tables.lobby import rooms
from tables.lobby.visitors import go_to_seat, signed_in
from tables.models import Status, Table
from tables.refusals import Refused
from tables.store.selectors import live_seats

INVITATIONS = Rate("invitations", times=30, seconds=600)
WRONG_CODES = Rate("room-codes", times=10, seconds=600)
# Enough for a full café. Guessing at this rate takes 84 years to try every code.
WRONG_CODES_OF_AN_ADDRESS = Rate("room-codes-address", times=200, seconds=600)


@require_GET
def find(request: HttpRequest) -> HttpResponse:
    table = _look_up(request, request.GET.get("code", ""))
    return table if isinstance(table, HttpResponse) else redirect("room", table.code)


@require_http_methods(["GET", "POST"])
def room(request: HttpRequest, code: str) -> HttpResponse:
    """The page behind a room's link. Only its button takes a seat, so a chat app's preview takes none."""
    table = _look_up(request, code)
    if isinstance(table, HttpResponse):
        return table
    if request.method == "POST":
        back = reverse("room", args=[table.code])
        return go_to_seat(request, lambda user: rooms.join(user, table.code, timezone.now()), back=back)
    user = signed_in(request)
    if user is not None and live_seats(user).filter(table=table).exists():
        return redirect(table)
    return render(request, "tables/rooms/join.html", {"table": table})


@never_cache
@member_required
@require_http_methods(["GET", "POST"])
def invite_friends(request: MemberRequest, table_id: str) -> HttpResponse:
    hosted = kinds.where(lambda kind: kind.has_host)
    waiting = Table.objects.filter(kind__in=hosted, status=Status.WAITING, seats__user=request.user)
    table = get_object_or_404(waiting, pk=table_id)
    in_place = bool(HtmxDetails(request))
    if request.method == "POST":
        try:
            messages.success(request, _invite(request, table))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("room_invite", table.pk)
    context = {"table": table, "people": rooms.invitable(table, request.user), "in_place": in_place}
    return render(request, "tables/rooms/invitable.html" if in_place else "tables/rooms/invite.html", context)


def _invite(request: MemberRequest, table: Table) -> str:
    people = rooms.invitable(table, request.user)
    invited = next((each for each in people if str(each.pk) == request.POST.get("friend")), None)
    if invited is None:
        raise Refused(_("You can invite only your friends."))
    if not INVITATIONS.allows(request.user.pk):
        raise Refused(_("You have sent many invitations. Try again in ten minutes."))
    if rooms.invite(table.pk, request.user, invited, timezone.now()):
        return _("%(name)s has been invited.") % {"name": invited.shown_name}
    return _("%(name)s may come back, with the room's code or link.") % {"name": invited.shown_name}


def _look_up(request: HttpRequest, code: str) -> Table | HttpResponse:
    """The room, or the page that says why not. Wrong codes count against the asker and their address."""
    limits = [(WRONG_CODES, _asker(request)), (WRONG_CODES_OF_AN_ADDRESS, client_address(request))]
    if any(rate.is_spent(who) for rate, who in limits):
        error, status = _("Too many wrong codes. Try again in ten minutes."), 429
    elif (table := rooms.find(code, timezone.now())) and not rights.hides(table.club_id, request.user.pk):
        return table
    else:
        for rate, who in limits:
            rate.allows(who)
        error, status = _("No open room has that code."), 404
    return render(request, "tables/rooms/not_found.html", {"error": error, "code": code[:20]}, status=status)


def _asker(request: HttpRequest) -> int | str:
    """The user or, for a visitor who is nobody yet, their browser, which its CSRF cookie tells apart."""
    get_token(request)
    return request.user.pk or salted_hmac("tables.lobby.rooms", request.META["CSRF_COOKIE"]).hexdigest()
