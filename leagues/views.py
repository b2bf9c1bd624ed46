"""A member's league page, any group's page, and the switch for opting out."""

import hashlib
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.gate import MemberRequest, member_required
from accounts.models import User
from leagues import absences, divisions, guide, selectors
from leagues.calendar import end_of, monday_of
from leagues.divisions import Division
from leagues.models import Group
from leagues.standings import settled_standing
from tables.models.careers import Family, Rewards

WEEKS_A_PAGE = 10


@require_safe
@never_cache
def leagues(request: HttpRequest) -> HttpResponse:
    """The page polls itself with the `stamp` of what it shows, and is answered only when that has changed."""
    member_id = request.user.pk if isinstance(request.user, User) and not request.user.is_guest else None
    family, now = _game(request, member_id), timezone.now()
    context: dict[str, Any] = {
        "family": family,
        **guide.figures(),
        "now": now,
        "ends_at": end_of(monday_of(now)),
    }
    if member_id is not None:
        context |= _own(member_id, family, request.GET.get("page"), now)
    context["live"] = live = render_to_string("leagues/week.html", context, request)
    context["stamp"] = stamp = hashlib.sha256(live.encode()).hexdigest()[:16]
    if "stamp" in request.GET:
        is_same = request.GET["stamp"] == stamp
        return HttpResponse(status=204) if is_same else render(request, "leagues/live.html", context)
    context |= {
        "families": list(Family),
        "rewards": Rewards.current(),
    }
    return render(request, "leagues/leagues.html", context)


@require_safe
def group(request: HttpRequest, pk: int) -> HttpResponse:
    board = selectors.board_of(get_object_or_404(Group, pk=pk))
    context: dict[str, Any] = {"board": board, "limits": divisions}
    if (own := board.standing_of(request.user.pk)) is not None:
        context["matches"] = selectors.matches_of(
            own.membership.user_id, board.group.family, board.group.week_id
        )
    return render(request, "leagues/group.html", context)


@require_POST
@member_required
def opt_out(request: MemberRequest) -> HttpResponse:
    absences.opt_out(request.user.pk, timezone.now())
    messages.success(request, _("You have left the leagues. You can come back at any time."))
    return redirect("leagues")


@require_POST
@member_required
def opt_in(request: MemberRequest) -> HttpResponse:
    absences.opt_in(request.user.pk, timezone.now())
    messages.success(request, _("You are in the leagues again."))
    return redirect("leagues")


def _game(request: HttpRequest, member_id: int | None) -> Family:
    if not (game := request.GET.get("game")):
        return Family.OKEY if member_id is None else selectors.latest_game(member_id)
    if game not in Family.values:
        raise Http404(f"`game` is one of {', '.join(Family.values)}.")
    return Family(game)


def _own(member_id: int, family: Family, page_number: str | None, now: datetime) -> dict[str, Any]:
    page = Paginator(selectors.past_weeks(member_id, family), WEEKS_A_PAGE).get_page(page_number)
    return {
        "week": selectors.own_week(member_id, family, now),
        "is_opted_out": absences.is_opted_out(member_id),
        "page": page,
        "past": [settled_standing(each, Division(each.group.division)) for each in page],
    }
