"""A club's members: the list, joining and leaving, and what organisers do about each."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs import entry, members, rights
from accounts.clubs.entry import State
from accounts.clubs.rights import Role
from accounts.clubs.texts import tidy_line
from accounts.gate import MemberRequest, member_required
from accounts.models import User
from accounts.names import name_key
from accounts.plumbing.refusals import Refused
from accounts.social.friends import blocked_with
from accounts.views.clubs.finding import known_club, own_club, saying_why_not
from accounts.views.returning import go_back

LISTED = 50
# Each takes the club, the organiser, the person and `now`.
ACTS: dict[str, Callable[..., None]] = {
    "admit": partial(entry.answer, is_yes=True),
    "refuse": partial(entry.answer, is_yes=False),
    "uninvite": entry.uninvite,
    "remove": members.remove,
    **{role.value: partial(members.appoint, role=role) for role in Role},
}


@never_cache
@require_safe
def members_page(request: HttpRequest, club_id: int) -> HttpResponse:
    """Organisers see those whom a block keeps from them too, or they could not remove them."""
    club, role = known_club(request, club_id)
    if not (role or club.is_open):
        raise Http404
    search, is_runner = tidy_line(request.GET.get("q", ""))[:40], role in rights.RUNNERS and not club.shut_at
    named = Q(club=club, user__name_key__contains=name_key(search))
    avoided = blocked_with(request.user.pk) if request.user.pk and not is_runner else ()
    rows = rights.memberships().filter(named).exclude(user__in=avoided).select_related("user")
    page = Paginator(rows.order_by("-role", "user__name_key"), LISTED).get_page(request.GET.get("page"))
    context: dict[str, Any] = {
        "club": club,
        "role": role,
        "is_runner": is_runner,
        "page": page,
        "search": search,
    }
    if is_runner:
        outsiders = entry.outsiders(timezone.now()).filter(named).select_related("user").order_by("since")
        for state in (State.ASKING, State.INVITED, State.REMOVED):
            context[state.value] = outsiders.filter(state=state)[:LISTED]
    return render(request, "clubs/members.html", context)


@require_POST
@member_required
def join(request: MemberRequest, club_id: int) -> HttpResponse:
    club, _role = known_club(request, club_id)
    with saying_why_not(request):
        if entry.join(club, request.user, timezone.now()):
            messages.success(request, _("Welcome to %(club)s!") % {"club": club.name})
    return redirect(club)


@require_POST
@member_required
def leave(request: MemberRequest, club_id: int) -> HttpResponse:
    club, role = known_club(request, club_id)
    with saying_why_not(request):
        members.leave(club, request.user, timezone.now())
        if role:
            messages.success(request, _("You have left %(club)s.") % {"club": club.name})
    return redirect("clubs")


@require_POST
@member_required
def invite(request: MemberRequest, club_id: int) -> HttpResponse:
    club, name = own_club(request, club_id), tidy_line(request.POST.get("name", ""))[:40]
    with saying_why_not(request):
        person = User.objects.members().filter(name_key=name_key(name)).first()
        if person is None:
            raise Refused(_("No member is called “%(name)s”. Give them the club's link.") % {"name": name})
        entry.invite(club, request.user, person, timezone.now())
        messages.success(request, _("%(name)s has been invited.") % {"name": person.username})
    return redirect("club_members", club.pk)


@require_POST
@member_required
def decide(request: MemberRequest, club_id: int, person_id: int) -> HttpResponse:
    club, person = own_club(request, club_id), get_object_or_404(User, pk=person_id)
    if (act := ACTS.get(request.POST.get("act", ""))) is None:
        raise BadRequest(f"`act` is one of {', '.join(ACTS)}.")
    with saying_why_not(request):
        act(club, request.user, person, now=timezone.now())
    return go_back(request, f"{club.get_absolute_url()}members/")
