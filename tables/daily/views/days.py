"""A day's two deals with the calendar, and one deal with the reader's result."""

from datetime import datetime, time
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.clubs.rights import clubs_of
from accounts.models import User
from accounts.plumbing.links import for_others
from economy.catalogue import title_text
from economy.ledger import site_day
from tables.daily import boards, calendar, reviewing, scores, sharing, streaks
from tables.daily.deals import DAY
from tables.daily.views.addresses import day_named, deal_named, deals_on
from tables.lobby.visitors import signed_in
from tables.models.daily import DailyDeal, DailyTry


class Offer(NamedTuple):
    """A deal, and where the reader stands with it."""

    deal: DailyDeal
    is_over: bool
    unfinished: DailyTry | None
    # The one of the day itself comes before a practice.
    ended: list[DailyTry]


@never_cache
@require_safe
def day(request: HttpRequest, day: str = "") -> HttpResponse:
    user, now = signed_in(request), timezone.now()
    today = site_day(now)
    shown = day_named(day, now) if day else today
    month = day_named(f"{request.GET['month']}-01", now) if "month" in request.GET else shown
    context = {
        "day": shown,
        "offers": [_offer(each, user, now) for each in deals_on(shown, now)],
        "month": calendar.month_of(month, today, user),
        "streak": streaks.streak_of(user.pk, now) if user else streaks.Streak(),
        "title_days": streaks.DAYS_FOR_THE_TITLE,
        "title_name": title_text(streaks.TITLE),
    }
    return render(request, "tables/daily/day.html", context | _common(user, now))


@never_cache
@require_safe
def deal(request: HttpRequest, day: str, preset: str) -> HttpResponse:
    user, now = signed_in(request), timezone.now()
    offer = _offer(deal_named(day, preset, now), user, now)
    context = {"offer": offer, "deal": offer.deal, **_common(user, now)}
    if offer.is_over:
        context["best"] = boards.best_try(offer.deal, user)
    if user and offer.ended:
        context |= _result(request, user, offer, offer.ended[-1 if "practice" in request.GET else 0])
    return render(request, "tables/daily/deal.html", context)


def _offer(deal: DailyDeal, user: User | None, now: datetime) -> Offer:
    own = list(DailyTry.objects.filter(user=user, deal=deal).order_by("is_practice")) if user else []
    unfinished = next((each for each in own if each.ended_at is None), None)
    return Offer(deal, deal.is_over(now), unfinished, [each for each in own if each.ended_at])


def _common(user: User | None, now: datetime) -> dict[str, Any]:
    today = site_day(now)
    return {
        "is_member": user is not None and not user.is_guest,
        "today": today,
        "yesterday": today - DAY,
        "midnight": datetime.combine(today + DAY, time(), timezone.get_default_timezone()),
        "zone": settings.TIME_ZONE,
    }


def _result(request: HttpRequest, user: User, offer: Offer, attempt: DailyTry) -> dict[str, Any]:
    """All that is only for those who have played."""
    deal, line = offer.deal, [offer.deal.day, offer.deal.preset, attempt.pk]
    attempt.deal, attempt.user = deal, user
    context: dict[str, Any] = {
        "attempt": attempt,
        "card": sharing.card_of(attempt),
        "crowd": scores.crowd_at(deal, attempt.score or 0),
        "link": attempt.counts and for_others(request, reverse("daily_share", args=[attempt.pk])),
        "config": {
            "id": attempt.pk,
            "review": reviewing.without_unseen_tiles(reviewing.review_of(attempt)),
            "replay": reverse("daily_replay", args=line) if offer.is_over else None,
            "record": reverse("daily_record", args=line) if offer.is_over else None,
        },
    }
    if not user.is_guest:
        clubs = list(clubs_of(user))
        club = next((each for each in clubs if str(each.pk) == request.GET.get("club")), None)
        context |= {"clubs": clubs, "club": club, "board": boards.board_of(deal, user, club)}
    return context
