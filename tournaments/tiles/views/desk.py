"""The desk of an event with real tiles. Its tables follow what other phones send."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial
from math import gcd

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.parts import NOTHING, Part, Reader, Sight
from tournaments.desk import rulings
from tournaments.event import rights
from tournaments.models import Act, Format, Slip, Status, Tournament
from tournaments.running import stoppages
from tournaments.running.rounds import is_last_round
from tournaments.tiles import results, rounds
from tournaments.tiles.forms import RoundForm
from tournaments.tiles.seated import real_tables
from tournaments.views.acting import checked, own_event, showing_refusals
from tournaments.views.board import board_of
from tournaments.views.live import log_of

MOST_ROWS_A_SLIP = 11


def real_event(request: MemberRequest, pk: int) -> Tournament:
    if not (tournament := own_event(request, pk)).has_real_tiles:
        raise Http404
    return tournament


def desk_url(tournament: Tournament, round_number: int) -> str:
    """The latest round's address follows the event on to the next."""
    url = reverse("tiles_desk", args=[tournament.pk])
    return url if round_number == tournament.round else f"{url}?round={round_number}"


@never_cache
@require_GET
@member_required
def desk(request: MemberRequest, pk: int) -> HttpResponse:
    tournament, asked = real_event(request, pk), _round_asked(request)
    acts, rows = log_of(tournament, named=True), board_of(tournament, named=True).rows
    context = {
        "tournament": tournament,
        "sight": _sight(tournament, asked),
        "part": f"tiles/{pk}/{asked}",
        "acts": acts,
        "organisers": rights.organisers_of(tournament),
        "entrants": [
            row.entry for row in rows if row.entry.has_played and row.entry.status != Status.DISQUALIFIED
        ],
        "penalties": [act for act in acts if act.kind == Act.Kind.PENALTY and not hasattr(act, "reversal")],
        "penalty_sizes": rulings.PENALTIES,
    }
    return render(request, "tournaments/tiles/desk.html", context)


@require_POST
@member_required
def move_on(request: MemberRequest, pk: int, act: str) -> HttpResponse:
    real_event(request, pk)
    with showing_refusals(request):
        if act == "finish":
            rounds.finish(pk, request.user, timezone.now())
        else:
            service = rounds.seat if act == "seat" else rounds.unseat
            service(pk, request.user, timezone.now(), **checked(RoundForm(request.POST)))
    return redirect("tiles_desk", pk)


@require_POST
@member_required
def settle_slip(request: MemberRequest, pk: int, slip_id: int, is_accepted: bool) -> HttpResponse:
    real_event(request, pk)
    with showing_refusals(request):
        if is_accepted:
            results.accept(pk, request.user, slip_id, timezone.now(), seen=request.POST.get("seen", ""))
        else:
            results.dismiss(pk, request.user, slip_id, timezone.now())
    return redirect("tiles_desk", pk)


@never_cache
@require_GET
@member_required
def papers(request: MemberRequest, pk: int) -> HttpResponse:
    """A card and a score slip for each table of the round."""
    tournament = real_event(request, pk)
    tables = real_tables(tournament.matches.filter(round=tournament.round))
    context = {
        "tournament": tournament,
        "tables": [
            (table, request.build_absolute_uri(reverse("tiles_card", args=[table.match.code])))
            for table in tables
        ],
        "hands": range(1, min(tournament.hands, MOST_ROWS_A_SLIP) + 1),
        "round": next(reversed(board_of(tournament, named=True).rounds), None),
    }
    return render(request, "tournaments/tiles/papers.html", context)


def _round_asked(request: MemberRequest) -> int:
    """0 is whichever is the latest."""
    text = request.GET.get("round", "")
    return int(text) if re.fullmatch("[0-9]{1,2}", text) else 0


def _sight(tournament: Tournament, asked: int) -> Sight:
    return Sight(tournament.version, cache(partial(_draw, tournament, asked)))


def _draw(tournament: Tournament, asked: int) -> str:
    board, number = board_of(tournament, named=True), min(asked or tournament.round, tournament.round)
    disputed = Slip.objects.filter(match__tournament=tournament).values("match")
    latest = board.rounds[-1].cards if board.rounds else []
    entrants = sum(row.entry.is_still_in for row in board.rows)
    tables, byes = divmod(entrants, tournament.sides)
    context = {
        "tournament": tournament,
        "board": board,
        "shown_round": next((each for each in board.rounds if each.number == number), None),
        # A slip of another round would otherwise wait unseen.
        "tables": real_tables(tournament.matches.filter(Q(round=number) | Q(pk__in=disputed))),
        "awaited": sum(not card.is_finished for card in latest),
        "delays": stoppages.delays(tournament),
        "is_untouched": not any(card.is_finished for card in latest),
        "is_last": bool(tournament.round) and is_last_round(tournament),
        "may_go_on": rounds.may_go_on(tournament),
        "is_final_next": tournament.format == Format.SWISS_FINAL and not tournament.has_swiss_rounds_left,
        "plan": {
            "entrants": entrants,
            "tables": tables,
            "byes": byes,
            "even_after": entrants // gcd(entrants, byes) if byes else 0,
        },
    }
    return render_to_string("tournaments/tiles/round.html", context)


def _look(readers: Sequence[Reader], now: datetime, pk: str, asked: str) -> list[Sight]:
    if (tournament := Tournament.objects.filter(pk=pk, has_real_tiles=True).first()) is None:
        return [NOTHING] * len(readers)
    sight, runs = _sight(tournament, int(asked)), cache(partial(rights.runs, tournament))
    return [sight if reader.member and runs(reader.member) else NOTHING for reader in readers]


PART = Part(_look, every_seconds=2, pattern=r"(\d{1,9})/(\d{1,2})")
