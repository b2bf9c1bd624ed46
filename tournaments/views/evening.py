"""The live part of the desk, with its buttons: the clock, who is missing, and the tables still in play."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.models import User
from accounts.parts import NOTHING, Part, Reader, Sight
from tables.models import Seat
from tables.models.seat import Control
from tournaments.desk import evening
from tournaments.entry import entering
from tournaments.event import rights
from tournaments.models import Match, Stage, Tournament
from tournaments.running import rounds, stoppages
from tournaments.views.acting import checked, own_event, showing_refusals
from tournaments.views.board import board_of
from tournaments.views.forms import DelayForm, ReasonForm, StartForm

PEOPLE_A_PAGE = 60
MOST_TABLES = 12


class Holdup(NamedTuple):
    number: int
    table_id: str
    # 0 before the first deal.
    hand: int
    # None once the time cap has passed.
    cap_at: datetime | None
    # Each person's name, and whether they are at the table.
    players: tuple[tuple[str, bool], ...]


@require_POST
@member_required
def press(
    request: MemberRequest,
    /,
    pk: int,
    service: Callable[..., None],
    form: type[DelayForm | StartForm] | None = None,
    **ids: int,
) -> HttpResponse:
    """The route names the service. The desk shows what came of it, so no message moves its buttons."""
    own_event(request, pk)
    page = page_asked(request.POST)
    back = reverse("tournament_desk", args=[pk]) + (f"?page={page}" if page > 1 else "")
    with showing_refusals(request):
        service(pk, request.user, timezone.now(), **(checked(form(request.POST)) if form else {}), **ids)
        # A phone comes back to its place in the list, unless there is a refusal to read at the top.
        back += "".join(f"#player-{each}" for each in ids.values())
    return redirect(back)


@require_http_methods(["GET", "POST"])
@member_required
def check_out(request: MemberRequest, pk: int, user_id: int) -> HttpResponse:
    tournament = own_event(request, pk)
    found = get_object_or_404(tournament.participants.select_related("user", "entry"), user=user_id)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusals(request):
            evening.check_out(pk, request.user, form.cleaned_data["reason"], timezone.now(), user_id=user_id)
            messages.success(request, _("Done, and written in the log."))
        return redirect("tournament_desk", pk)
    context = {"tournament": tournament, "participant": found, "form": form}
    return render(request, "tournaments/evening/check_out.html", context)


def page_asked(query: QueryDict) -> int:
    text = query.get("page", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 4 else 1


def sight(tournament: Tournament, organiser: User, page: int) -> Sight:
    holdups, plays = _holdups(tournament), rights.plays_in(tournament, organiser)
    return Sight((tournament.version, holdups, plays), partial(_draw, tournament, holdups, plays, page))


def _holdups(tournament: Tournament) -> tuple[Holdup, ...]:
    """The furthest behind first."""
    live = tournament.matches.filter(state=Match.State.LIVE).annotate(hand=Count("table__hands"))
    columns = "number", "table", "hand", "table__cap_at"
    tables = list(live.order_by("hand", "number").values_list(*columns)[:MOST_TABLES])
    seats = Seat.objects.filter(table__in=[row[1] for row in tables]).exclude(control=Control.BOT)
    players = defaultdict(list)
    for table_id, name, is_connected, control in seats.values_list("table", "name", "connected", "control"):
        players[table_id].append((name, is_connected and control == Control.PLAYER))
    return tuple(Holdup(number, pk, hand, cap_at, tuple(players[pk])) for number, pk, hand, cap_at in tables)


def _draw(tournament: Tournament, holdups: Sequence[Holdup], plays: bool, page: int) -> str:
    board = board_of(tournament)
    entries = [*(row.entry for row in board.rows), *board.waiting]
    missing = sorted(evening.missing(tournament, entries), key=lambda each: each.user.name_key)
    # By name, whatever their state, so that no row moves under a finger when somebody checks in.
    people = sorted(
        ((each, entry) for entry in entries for each in entry.participants.all()),
        key=lambda row: row[0].user.name_key,
    )
    shown = Paginator(people, PEOPLE_A_PAGE).get_page(page)
    cards = [card for each in board.rounds if each.number == tournament.round for card in each.cards]
    is_break = tournament.break_ends_at is not None
    context = {
        "tournament": tournament,
        "board": board,
        "plays": plays,
        "checked_in": sum(entry.is_checked_in for entry in entries),
        "missing": missing,
        "page": shown,
        "people": [
            (each, entry, entering.may_check_in(tournament, entry), each in missing) for each, entry in shown
        ],
        "query": QueryDict(),
        "holdups": holdups,
        "tables": len(cards),
        "finished": sum(card.is_finished for card in cards),
        "delays": stoppages.delays(tournament),
        "may_start": is_break or tournament.stage == Stage.CHECK_IN,
        "is_all_played": is_break and rounds.is_last_round(tournament),
    }
    return render_to_string("tournaments/evening/live.html", context)


def _look(readers: Sequence[Reader], now: datetime, pk: str, page: str) -> list[Sight]:
    tournament = Tournament.objects.select_related("club").filter(pk=pk, has_real_tiles=False).first()
    if tournament is None:
        return [NOTHING] * len(readers)
    members = {reader.member for reader in readers}
    sights: dict[User | None, Sight] = {
        each: sight(tournament, each, int(page))
        for each in rights.named_organisers(tournament)
        if each in members and rights.has_the_right(tournament, each)
    }
    return [sights.get(reader.member, NOTHING) for reader in readers]


DESK = Part(_look, every_seconds=2, pattern=r"(\d{1,9})/(\d{1,3})")
