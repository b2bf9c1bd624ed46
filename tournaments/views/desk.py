"""The organiser's pages: scheduling an event, and the desk from which it is run."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.moderation.sanctions import Kind, why_barred
from accounts.views.clubs.finding import own_club
from tables.choosing import saved
from tournaments.desk import rulings
from tournaments.event import rights
from tournaments.models import Act, Status
from tournaments.running import scheduling
from tournaments.views import evening, forms
from tournaments.views.acting import checked, own_event, showing_refusals
from tournaments.views.board import board_of
from tournaments.views.live import log_of

RULINGS: dict[str, tuple[type[forms.ReasonForm], Callable[..., None]]] = {
    "announce": (forms.ReasonForm, rulings.announce),
    "pause": (forms.ReasonForm, rulings.pause),
    "resume": (forms.ReasonForm, rulings.resume),
    "penalise": (forms.PenaltyForm, rulings.penalise),
    "reverse": (forms.ReversalForm, rulings.reverse_penalty),
    "disqualify": (forms.EntrantForm, rulings.disqualify),
    "replay": (forms.ReplayForm, rulings.replay),
    "cancel": (forms.ReasonForm, rulings.cancel),
}


@require_http_methods(["GET", "POST"])
@member_required
def schedule(request: MemberRequest, pk: int | None = None, club_id: int | None = None) -> HttpResponse:
    tournament, now = None if pk is None else own_event(request, pk), timezone.now()
    club, may_charge = (
        None if club_id is None else own_club(request, club_id),
        rights.is_organiser(request.user),
    )
    if not (tournament or club or may_charge):
        raise PermissionDenied
    form = forms.EventForm(request.POST if request.method == "POST" else None, now, tournament, club)
    with timezone.override(form.typed_zone):
        if form.is_valid():
            with showing_refusals(request):
                if tournament is None:
                    return redirect(scheduling.schedule(request.user, form.terms, now, club=club))
                series = form.cleaned_data.get("moves") == "series"
                scheduling.revise(tournament.pk, request.user, form.terms, now, series=series)
                return redirect(tournament)
        context = {"form": form, "tournament": tournament, "rule_sets": saved.sets_of(request.user)}
        return render(request, "tournaments/schedule.html", context | {"may_charge": may_charge})


@never_cache
@require_GET
@member_required
def desk(request: MemberRequest, pk: int) -> HttpResponse:
    tournament = own_event(request, pk)
    if tournament.has_real_tiles:
        return redirect("tiles_desk", pk)
    page = evening.page_asked(request.GET)
    board, acts = board_of(tournament), list(log_of(tournament))
    seated = [
        row.entry for row in board.rows if row.entry.has_played and row.entry.status != Status.DISQUALIFIED
    ]
    context = {
        "tournament": tournament,
        "sight": evening.sight(tournament, request.user, page),
        "part": f"desk/{pk}/{page}",
        "acts": acts,
        "organisers": rights.organisers_of(tournament),
        "is_entered": rights.plays_in(tournament, request.user),
        "is_muted": bool(why_barred(request.user.pk, Kind.CHAT_MUTE, timezone.now())),
        "entrants": sorted(seated, key=lambda entry: entry.participants.all()[0].user.name_key),
        "penalties": [act for act in acts if act.kind == Act.Kind.PENALTY and not hasattr(act, "reversal")],
        "penalty_sizes": rulings.PENALTIES,
        "cards": [card for each in board.rounds if each.number == tournament.round for card in each.cards],
    }
    return render(request, "tournaments/desk.html", context)


@require_POST
@member_required
def rule(request: MemberRequest, pk: int) -> HttpResponse:
    own_event(request, pk)
    if (act := request.POST.get("act", "")) not in RULINGS:
        raise Http404
    form, service = RULINGS[act]
    with showing_refusals(request):
        service(pk, request.user, now=timezone.now(), **checked(form(request.POST)))
        messages.success(request, _("Done, and written in the log."))
    return redirect("tournament_desk", pk)


@require_POST
@member_required
def add_organiser(request: MemberRequest, pk: int) -> HttpResponse:
    own_event(request, pk)
    with showing_refusals(request):
        scheduling.add_organiser(
            pk, request.user, checked(forms.NameForm(request.POST))["name"], timezone.now()
        )
    return redirect("tournament_desk", pk)


@require_POST
@member_required
def remove_organiser(request: MemberRequest, pk: int, user_id: int) -> HttpResponse:
    tournament = own_event(request, pk)
    with showing_refusals(request):
        if tournament.organisers.filter(pk=user_id).exists():
            scheduling.remove_organiser(pk, request.user, user_id, timezone.now())
    return redirect("tournament_desk" if rights.runs(tournament, request.user) else "tournament", pk)
