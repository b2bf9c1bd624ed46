"""The ways from the lobby to a seat: Play now, a listed table, a friend's table, and sitting as partners."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.social.friends import friends_of
from tables import kinds
from tables.lobby import habits, matchmaking, menu, rooms
from tables.lobby.forms import PlayForm
from tables.lobby.visitors import go_to_seat, signed_in
from tables.models import Table
from tables.play import stakes
from tables.running import arriving
from tables.running.friends import offer
from tables.seats import eligibility, seating


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    return _play(request, arriving.play if request.POST.get("length") == menu.HAND else matchmaking.play_now)


@never_cache
@require_http_methods(["GET", "POST"])
def sit(request: HttpRequest, table_id: str) -> HttpResponse:
    """A spectator comes by its page, which states the terms and asks a visitor's age."""
    listed = kinds.where(lambda kind: kind.is_matched or kind.is_listed or kind.is_running)
    table, now = get_object_or_404(Table, pk=table_id, kind__in=listed), timezone.now()
    if request.method == "GET":
        won = menu.prize_at(table, stakes.fee_percent(signed_in(request), now))
        return render(request, "tables/lobby/sit.html", {"table": table, "prize": won})
    if table.policy.is_listed:
        return go_to_seat(request, lambda user: rooms.join(user, table.code, now, only_if_listed=True))
    if table.policy.is_running:
        # Strangers choose the game and the stake, never the table.
        play_alike = partial(arriving.play, preset=table.preset, tier_slug=table.tier, stake=table.stake)
        return go_to_seat(request, partial(play_alike, now=now), preset=table.preset)
    return go_to_seat(request, lambda user: seating.sit_at_public_table(user, table_id, now))


@require_POST
@member_required
def join_friend(request: MemberRequest, person_id: int) -> HttpResponse:
    friend = friends_of(request.user).filter(pk=person_id).first()
    if friend is None:
        return _no_friend(request)
    return go_to_seat(request, lambda user: arriving.join_friend(user, friend, timezone.now()))


@never_cache
@member_required
@require_http_methods(["GET", "POST"])
def play_with(request: MemberRequest, person_id: int) -> HttpResponse:
    """The first of two partners chooses here. Their invitation brings the second to the same page."""
    user, now = request.user, timezone.now()
    friend = friends_of(user).filter(pk=person_id).first()
    if friend is None:
        return _no_friend(request)
    if request.method == "POST":
        return _play(request, partial(arriving.play, partner=friend), back=request.path)
    fee_percent = stakes.fee_percent(user, now)
    games = [card for card in menu.game_cards() if card.game.teams and card.game.runs]
    last = habits.recall(request).preset
    table = offer(friend, user)
    context = {
        "friend": friend,
        "table": table,
        "prize": table and menu.prize_at(table, fee_percent),
        "games": games,
        "chosen": next((card for card in games if card.name == last), games[0]),
        "stakes": [] if eligibility.why_barred(user, now) else menu.stake_cards(user, fee_percent, now),
    }
    return render(request, "tables/lobby/partners.html", context)


def _play(request: HttpRequest, find_table: Callable[..., Table], back: str = "lobby") -> HttpResponse:
    form = PlayForm(request.POST)
    if not form.is_valid():
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
        return redirect(back)
    preset = form.cleaned_data["preset"]
    tier, stake = form.cleaned_data["tier"]
    return go_to_seat(
        request, lambda user: find_table(user, preset, tier, timezone.now(), stake=stake), back=back
    )


def _no_friend(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("That player is not among your friends."))
    return redirect("lobby")
