"""The lobby's page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.parts import Reader
from accounts.plumbing.compiled import asking_once
from accounts.plumbing.providers import ask_each
from tables.lobby import habits, menu
from tables.lobby.hall import crowd, floor, friends, listing
from tables.play import stakes
from tables.seats import eligibility
from tables.store import selectors


@never_cache
@require_safe
@asking_once()
def lobby(request: HttpRequest) -> HttpResponse:
    reader, present, now = Reader.of(request), floor.current(), timezone.now()
    user, member = reader.user, reader.member
    fee_percent = stakes.fee_percent(user, now)
    barred = eligibility.why_barred(user, now) if user else ""
    cards = [] if barred else menu.stake_cards(user, fee_percent, now)
    context = {
        "member": member,
        # Only a fragment that is not kept yet calls it.
        "games": menu.game_cards,
        "stakes": cards,
        "barred": barred,
        "chosen": habits.recall(request).within(cards),
        "crowd": crowd.sight(present),
        "tables": listing.shown_to(present, user, fee_percent),
        "circle": friends.circles([member.pk], present, now)[member.pk] if member else None,
        "tiles": ask_each("LOBBY_TILES", request, now),
        "sections": ask_each("LOBBY_SECTIONS", request, now),
        "ways_back": selectors.ways_back(user) if user else [],
        "bots_labelled": settings.LABEL_BOTS,
    }
    return render(request, "tables/lobby.html", context)
