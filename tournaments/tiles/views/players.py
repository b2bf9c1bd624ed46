"""The list of players, one player's page, and the page on which a member says whether a name is theirs."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.names import tidy_name
from tables.refusals import Refused
from tournaments.event import rights
from tournaments.lists.spreadsheets import Unreadable
from tournaments.models import Tournament
from tournaments.tiles import links, name_lists, names
from tournaments.tiles.forms import CheckedListForm, ListForm, NameForm
from tournaments.tiles.name_lists import Reading
from tournaments.tiles.views.desk import real_event
from tournaments.views.acting import checked, showing_refusals

WITH_A_NAME = {"rename": names.rename, "ask": links.ask}
PLAIN = {"withdraw": names.withdraw, "return": names.bring_back, "unlink": links.unlink, "erase": names.erase}


@never_cache
@require_http_methods(["GET", "POST"])
@member_required
def players(request: MemberRequest, pk: int) -> HttpResponse:
    tournament = real_event(request, pk)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form, regulars = ListForm(*sent, is_paired=tournament.game.teams), names.of_last_time(tournament)
    if not sent and "again" in request.GET and regulars:
        return _preview(request, tournament, [Reading("", entrants=regulars)])
    if form.is_valid():
        try:
            readings = name_lists.read(
                form.content, tournament, tournament.walk_ins.values_list("key", flat=True)
            )
        except Unreadable as fault:
            form.add_error(None, str(fault))
        else:
            # What was typed needs no second look, if it was read line for line.
            typed = [name for line in form.cleaned_data["names"].splitlines() if (name := tidy_name(line))]
            if typed and [each.text.splitlines() for each in readings] == [typed]:
                return _add(request, tournament, readings[0].entrants)
            return _preview(request, tournament, readings)
    listed = tournament.walk_ins.select_related("entry").order_by("key")
    context = {"tournament": tournament, "form": form, "walk_ins": listed, "regulars": len(regulars)}
    return render(request, "tournaments/tiles/players.html", context)


@require_POST
@member_required
def add(request: MemberRequest, pk: int) -> HttpResponse:
    tournament, form = real_event(request, pk), CheckedListForm(request.POST)
    with showing_refusals(request):
        checked(form)
        return _add(request, tournament, form.entrants)
    return redirect("tiles_players", pk)


@never_cache
@require_http_methods(["GET", "POST"])
@member_required
def player(request: MemberRequest, pk: int, walk_in_id: int) -> HttpResponse:
    tournament, act = real_event(request, pk), request.POST.get("act", "")
    if request.method == "GET":
        walk_in = get_object_or_404(tournament.walk_ins, pk=walk_in_id)
        walk_in.entry.is_named = True
        return render(
            request, "tournaments/tiles/player.html", {"tournament": tournament, "walk_in": walk_in}
        )
    if act not in WITH_A_NAME and act not in PLAIN:
        raise Http404
    with showing_refusals(request):
        if act in PLAIN:
            PLAIN[act](pk, request.user, walk_in_id, timezone.now())
        else:
            WITH_A_NAME[act](
                pk, request.user, walk_in_id, checked(NameForm(request.POST))["name"], timezone.now()
            )
        messages.success(request, _("Saved."))
        return redirect("tiles_players", pk)
    is_listed = tournament.walk_ins.filter(pk=walk_in_id).exists()
    return redirect(request.path) if is_listed else redirect("tiles_players", pk)


@never_cache
@require_http_methods(["GET", "POST"])
@member_required
def own_name(request: MemberRequest, pk: int) -> HttpResponse:
    """Open to a member who has left the club too, so that they can end the link."""
    tournament = get_object_or_404(Tournament, pk=pk, has_real_tiles=True)
    walk_in = links.name_of(tournament, request.user)
    is_seen = rights.may_see(tournament, request.user)
    if walk_in is None and not is_seen:
        raise Http404
    if request.method == "GET":
        return render(
            request, "tournaments/tiles/own_name.html", {"tournament": tournament, "walk_in": walk_in}
        )
    with showing_refusals(request):
        if "decline" in request.POST:
            links.decline(pk, request.user)
            messages.success(request, _("The name is not linked to your account."))
        elif walk_in is not None and request.POST.get("agree") == str(walk_in.pk):
            links.agree(pk, request.user, walk_in.pk, timezone.now())
            messages.success(request, _("Its results now count as yours."))
        else:
            raise Refused(_("The organiser has taken the question back."))
    return redirect(tournament if is_seen else "lobby")


def _add(request: MemberRequest, tournament: Tournament, entrants: list[names.Entrant]) -> HttpResponse:
    """A refusal gives the text back."""
    try:
        count = names.add(tournament.pk, request.user, entrants, timezone.now())
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _preview(
            request, tournament, [Reading("", entrants=[tuple(map(str.strip, each)) for each in entrants])]
        )
    done = ngettext("%(count)d entrant added.", "%(count)d entrants added.", count) % {"count": count}
    messages.success(request, done if count else _("Nobody new was added to the list."))
    return redirect("tiles_players", tournament.pk)


def _preview(request: MemberRequest, tournament: Tournament, readings: list[Reading]) -> HttpResponse:
    return render(request, "tournaments/tiles/preview.html", {"tournament": tournament, "readings": readings})
