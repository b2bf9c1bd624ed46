"""The page behind a shared result, for anybody who has its link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.daily import boards, sharing
from tables.lobby.visitors import signed_in


@never_cache
@require_safe
def result(request: HttpRequest, try_id: str) -> HttpResponse:
    attempt = get_object_or_404(boards.shown_to(signed_in(request)).select_related("deal", "user"), pk=try_id)
    card = sharing.card_of(attempt)
    context = {
        "card": card,
        "title": card.title,
        "description": card.description,
        "attempt": attempt,
        "deal": attempt.deal,
        "is_over": attempt.deal.is_over(timezone.now()),
    }
    return render(request, "tables/daily/share.html", context)
