"""Hard's line and the players', with every rack open. `_line` holds them back until the day is over."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from accounts.plumbing.links import for_others
from rules_engine.fields import Json
from rules_engine.frames import Occupant
from rules_engine.solo import PLAYER
from tables.daily import boards, hands, reviewing
from tables.daily.views.addresses import deal_named
from tables.lobby.visitors import signed_in
from tables.models.daily import DailyDeal, DailyTry
from tables.review.views import HANDS_FETCHED, replay_screen, replayed_hand

HARD = "hard"


class Line(NamedTuple):
    deal: DailyDeal
    # None for Hard's.
    attempt: DailyTry | None
    is_own: bool = False

    @property
    def record(self) -> Json:
        if self.attempt is None:
            return hands.record_of(self.deal, self.deal.hard_moves, _("Hard"), is_bot=True)
        return hands.record_of(self.deal, self.attempt.moves, self.attempt.user.shown_name, is_bot=False)


@never_cache
@require_GET
def replay(request: HttpRequest, **address: str) -> HttpResponse:
    line = _line(request, **address)
    players = [Occupant(**each) for each in line.record["players"]]
    if line.attempt:
        players[PLAYER].face = line.attempt.user.face
    is_public = line.attempt is None or line.attempt.counts
    config = {
        "hands": 1,
        "source": reverse("daily_hand", kwargs=address),
        "link": for_others(request, request.path) if is_public else None,
        "players": list(map(vars, players)),
        "seat": PLAYER if line.is_own else None,
        "review": {"url": reverse("daily_findings", kwargs=address), "start": False} if line.is_own else None,
    }
    return replay_screen(request, line.deal.title, config, line.deal.get_absolute_url())


@never_cache
@gzip_page
@require_GET
def hand(request: HttpRequest, **address: str) -> HttpResponse:
    return replayed_hand(request, _line(request, **address).record, HANDS_FETCHED)


@never_cache
@require_GET
def record(request: HttpRequest, **address: str) -> HttpResponse:
    found = _line(request, **address).record
    headers = {
        "Content-Disposition": 'attachment; filename="istaka-{day}-{preset}-{line}.json"'.format(**address)
    }
    return JsonResponse(found, headers=headers, json_dumps_params={"separators": (",", ":")})


@never_cache
@require_GET
def findings(request: HttpRequest, **address: str) -> HttpResponse:
    line = _line(request, **address)
    if line.attempt is None or not line.is_own:
        raise Http404
    found = reviewing.review_of(line.attempt)["findings"]
    return JsonResponse({"status": "done", "hands": 1, "done": 1, "findings": found})


def _line(request: HttpRequest, day: str, preset: str, line: str) -> Line:
    """A try that counts is open to all. A practice, or one that ended late, is its player's alone."""
    user, now = signed_in(request), timezone.now()
    deal = deal_named(day, preset, now)
    if not deal.is_over(now):
        raise Http404(_("Replays and records are published when the day is over."))
    if line == HARD:
        return Line(deal, None)
    if user and (own := deal.tries.filter(pk=line, user=user).exclude(ended_at=None).first()):
        return Line(deal, own, is_own=True)
    return Line(deal, get_object_or_404(boards.shown_to(user), pk=line, deal=deal))
