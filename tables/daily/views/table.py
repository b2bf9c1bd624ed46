"""Beginning a try, its screen, and the address that plays it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from accounts.gate import Barred, check_may_play
from accounts.membership.guests import admit
from accounts.plumbing.rates import Rate
from tables import kinds
from tables.daily import playing, tries
from tables.daily.views.addresses import deal_named
from tables.learn import solo
from tables.lobby.visitors import signed_in
from tables.models.daily import DailyTry
from tables.refusals import Refused

FRAMES = Rate("daily-frames", times=600, seconds=60)


@require_POST
def begin(request: HttpRequest, day: str, preset: str) -> HttpResponse:
    user, now = signed_in(request), timezone.now()
    deal = deal_named(day, preset, now)
    if deal.is_over(now) and "practice" not in request.POST:
        messages.info(request, _("That day ended while the page was open. These are the new deals."))
        return redirect("daily")
    if not deal.is_over(now) and (user is None or user.is_guest):
        messages.info(request, _("Today's deals are for members. Sign up for free to play them."))
        return redirect_to_login(reverse("daily"), "account_signup")
    try:
        attempt = tries.begin(admit(request), deal, now)
    except (Barred, Refused) as refusal:
        messages.error(request, str(refusal))
        return redirect(deal)
    return redirect(deal if attempt.ended_at else attempt)


@never_cache
@require_safe
def table(request: HttpRequest, try_id: str) -> HttpResponse:
    attempt, now = _own(request, try_id), timezone.now()
    deal = attempt.deal
    try:
        check_may_play(attempt.user, now)
    except Barred as refusal:
        messages.error(request, str(refusal))
        return redirect(deal)
    config = {
        "id": attempt.pk,
        "policy": kinds.COMPUTER.for_browser() | {"has_coach": False},
        "lobby": reverse("lobby"),
        "day": reverse("daily_day", args=[deal.day]),
        "rules": reverse("guide", args=[deal.preset]),
        "fair": f"{deal.get_absolute_url()}#proof",
        "play": reverse("daily_play", args=[attempt.pk]),
        "pace": solo.pace_ms(),
        "csrf": get_token(request),
    }
    context = {
        "title": _("Practice") if attempt.is_practice else _("Deal of the day"),
        "attempt": attempt,
        "is_over": deal.is_over(now),
        "felt": attempt.user.felt,
        "config": config,
    }
    return render(request, "tables/daily/table.html", context)


@gzip_page
@never_cache
@require_POST
def play(request: HttpRequest, try_id: str) -> HttpResponse:
    attempt, now = _own(request, try_id), timezone.now()
    if not FRAMES.allows(attempt.user_id):
        return JsonResponse({"error": _("Too many requests at once. Wait a moment.")}, status=429)
    try:
        question = playing.Question.model_validate_json(request.POST.get("frame", ""))
    except ValidationError:
        return JsonResponse({"error": _("Send “frame” as JSON: a move, sort, arrange or sync.")}, status=400)
    try:
        check_may_play(attempt.user, now)
        return JsonResponse({"frames": playing.answer(attempt, question, now)})
    except Barred as refusal:
        return JsonResponse({"error": str(refusal)}, status=403)


def _own(request: HttpRequest, try_id: str) -> DailyTry:
    if (user := signed_in(request)) is None:
        raise Http404
    tries = DailyTry.objects.select_related("deal").defer("review", "deal__hard_moves")
    attempt = get_object_or_404(tries, pk=try_id, user=user)
    attempt.user = user
    return attempt
