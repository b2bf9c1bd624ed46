"""An event on a screen across the room. It asks for no account, and holds no link into the site."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.models import User
from accounts.parts import Part, Reader, Sight
from tournaments.desk import tv_links
from tournaments.event import naming, rights
from tournaments.models import Act, Match, Stage, Tournament
from tournaments.running.stoppages import DELAY
from tournaments.views.acting import own_event, seen_event
from tournaments.views.board import board_of
from tournaments.views.live import news_of

MOST_RANKED = 64
WITHDRAWN = Sight("withdrawn", partial(render_to_string, "tournaments/tv/withdrawn.html"))


@never_cache
@require_GET
def tv(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = seen_event(request, pk)
    named = naming.sees_names(tournament, Reader.of(request).member)
    return _page(request, tournament, named, f"tv/{pk}")


@never_cache
@require_GET
def by_link(request: HttpRequest, tv_key: str) -> HttpResponse:
    if (tournament := tv_links.shown_by(tv_key, timezone.now())) is None:
        raise Http404
    return _page(request, tournament, True, f"tv-link/{tv_key}")


@require_POST
@member_required
def change_link(request: MemberRequest, pk: int, service: Callable[[Tournament, User], None]) -> HttpResponse:
    service(own_event(request, pk), request.user)
    return redirect(reverse("tournament_desk", args=[pk]) + "#tv")


def _page(request: HttpRequest, tournament: Tournament, named: bool, part: str) -> HttpResponse:
    context = {"tournament": tournament, "sight": _sight(tournament, _cap(tournament), named), "part": part}
    return render(request, "tournaments/tv/page.html", context)


def _sight(tournament: Tournament, cap_at: datetime | None, named: bool) -> Sight:
    facts = tournament.pk, tournament.version, str(tournament.club), cap_at, named
    return Sight(facts, partial(_draw, tournament, cap_at, named))


def _cap(tournament: Tournament) -> datetime | None:
    """When the hands in play become the round's last. A pause or an outage moves an online table's."""
    if tournament.stage != Stage.PLAYING:
        return None
    live = tournament.matches.filter(state=Match.State.LIVE)
    if tournament.has_real_tiles and tournament.seated_at:
        added = tournament.acts.filter(
            kind=Act.Kind.DELAY, round=tournament.round, at__gte=tournament.seated_at
        )
        length = timedelta(minutes=tournament.cap_minutes)
        return tournament.seated_at + length + added.count() * DELAY if live.exists() else None
    latest: datetime | None = live.aggregate(at=Max("table__cap_at"))["at"]
    return latest


def _draw(tournament: Tournament, cap_at: datetime | None, named: bool) -> str:
    board = board_of(tournament, named=named)
    current = next((each for each in board.rounds if each.number == tournament.round), None)
    context = {
        "tournament": tournament,
        "board": board,
        "rows": board.rows[:MOST_RANKED],
        "round": current,
        "is_round_over": current is not None and all(card.is_finished for card in current.cards),
        "cap_at": cap_at,
        "news": news_of(tournament) if named or not tournament.has_real_tiles else "",
    }
    return render_to_string("tournaments/tv/screen.html", context)


def _look(readers: Sequence[Reader], now: datetime, pk: str) -> list[Sight]:
    if (tournament := Tournament.objects.select_related("club").filter(pk=pk).first()) is None:
        return [WITHDRAWN] * len(readers)
    members, cap_at = [reader.member for reader in readers], _cap(tournament)
    insiders = naming.insiders(tournament, list(filter(None, members)))
    return [
        _sight(tournament, cap_at, member is not None and member.pk in insiders) if may else WITHDRAWN
        for member, may in zip(members, rights.which_may_see(tournament, members), strict=True)
    ]


def _look_by_link(readers: Sequence[Reader], now: datetime, key: str) -> list[Sight]:
    tournament = tv_links.shown_by(key, now)
    return [_sight(tournament, _cap(tournament), True) if tournament else WITHDRAWN] * len(readers)


TV = Part(_look, every_seconds=2, pattern=r"(\d{1,9})")
BY_LINK = Part(_look_by_link, every_seconds=2, pattern=r"([a-z0-9]{16})")
