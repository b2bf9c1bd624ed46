"""The lobby, and the ways from it to a public table or a game against the computer."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.plumbing.compiled import asking_once
from tables.lobby import listing, matchmaking, menu
from tables.lobby.forms import PlayForm
from tables.lobby.visitors import go_to_seat, last_game, signed_in
from tables.models import Table
from tables.play import stakes
from tables.seats import eligibility, seating
from tables.store import selectors


@never_cache
@require_safe
@asking_once()
def lobby(request: HttpRequest) -> HttpResponse:
    user, now = signed_in(request), timezone.now()
    fee_percent = stakes.fee_percent(user, now)
    context = {
        "tables": listing.shown_to(user, fee_percent, now),
        "fee_percent": fee_percent,
        "games": menu.game_cards(),
        "chosen": last_game(request),
        "stakes": menu.stake_cards(user, fee_percent, now),
        "barred": eligibility.why_barred(user, now) if user else "",
        "ways_back": selectors.ways_back(user) if user else [],
        "bots_labelled": settings.LABEL_BOTS,
    }
    return render(request, "tables/lobby.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    form = PlayForm(request.POST)
    if not form.is_valid():
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
        return redirect("lobby")
    preset = form.cleaned_data["preset"]
    tier, stake = form.cleaned_data["tier"]
    return go_to_seat(
        request, lambda user: matchmaking.play_now(user, preset, tier, timezone.now(), stake=stake)
    )


@require_POST
def sit(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        return go_to_seat(request, lambda user: seating.sit_at_public_table(user, table_id, timezone.now()))
    except Table.DoesNotExist:
        raise Http404 from None
