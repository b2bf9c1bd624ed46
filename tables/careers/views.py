"""A player's page, and the leaderboards."""

from typing import TypeVar

from django.db.models import TextChoices
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.social.friends import friends_of
from economy.paging import page_start
from tables.careers import leaderboards, profiles
from tables.careers.leaderboards import Measure
from tables.models.careers import PROVISIONAL_MATCHES, Family

Choice = TypeVar("Choice", bound=TextChoices)


def _chosen(request: HttpRequest, name: str, default: Choice) -> Choice:
    try:
        return type(default)(request.GET.get(name) or default)
    except ValueError:
        raise Http404(f"`{name}` is one of {', '.join(type(default).values)}.") from None


@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk, is_active=True, is_deleted=False)
    if person.is_banned and person != request.user:
        raise Http404
    careers = {Family(career.family): career for career in person.careers.all()}
    favourite = max(
        Family, key=lambda family: careers[family].hands + careers[family].matches if family in careers else 0
    )
    family = _chosen(request, "game", favourite)
    career, before = careers.get(family), page_start(request)
    context = {
        "person": person,
        "families": list(Family),
        "family": family,
        "career": career,
        "chart": career and profiles.rating_chart(career),
        "finishes": career and profiles.kinds_of_finish(career),
        "history": profiles.history(person.pk, request.user.pk, before),
        "before": before,
    }
    return render(request, "tables/careers/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    family, measure = _chosen(request, "game", Family.OKEY), _chosen(request, "by", Measure.SP)
    reader = request.user.pk
    among = None
    if isinstance(request.user, User) and request.GET.get("among") == "friends":
        among = {request.user.pk, *friends_of(request.user).values_list("pk", flat=True)}
    standings = leaderboards.top(family, measure, among)
    if reader is not None and all(standing.career.user_id != reader for standing in standings):
        standings += filter(None, [leaderboards.standing_of(reader, family, measure, among)])
    context = {
        "families": list(Family),
        "family": family,
        "measures": list(Measure),
        "measure": measure,
        "among_friends": among is not None,
        "standings": standings,
        "ranked": leaderboards.RANKED,
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "tables/careers/leaderboard.html", context)
