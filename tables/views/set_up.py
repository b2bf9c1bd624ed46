"""Choosing the rules of a new room, or of a game against the computer."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.gate import Barred, MemberRequest, member_required
from accounts.membership.guests import admit
from accounts.models import User
from rules_engine import PRESETS
from tables.choosing import saved
from tables.choosing.forms import ComputerForm, RoomForm, RulesForm
from tables.lobby import habits, rooms
from tables.lobby.visitors import go_to_seat, signed_in
from tables.models import Table
from tables.seats import seating


@member_required
@require_http_methods(["GET", "POST"])
def room(request: MemberRequest) -> HttpResponse:
    form = RoomForm(_answers(request))

    def create(user: User) -> Table:
        listed, seconds = form.cleaned_data["listed"], form.choice.turn_seconds
        return rooms.create(user, form.rules, timezone.now(), listed=listed, turn_seconds=seconds)

    if request.method == "POST" and form.is_valid():
        return go_to_seat(request, create, preset=form.game.name)
    return _page(request, "tables/rooms/create.html", form)


@require_http_methods(["GET", "POST"])
def computer(request: HttpRequest) -> HttpResponse:
    answers = _answers(request)
    if "set_up" in request.POST:
        # The lobby's form lands here first, so that a visitor's age confirmation is asked for only once.
        try:
            admit(request)
        except Barred as refusal:
            messages.error(request, str(refusal))
            return redirect("lobby")
        return redirect(f"{reverse('computer')}?preset={answers['preset']}")
    form = ComputerForm(answers)
    if request.method == "POST" and form.is_valid():
        level = form.cleaned_data["level"]
        return go_to_seat(
            request, lambda user: seating.play_computer(user, form.rules, level, timezone.now())
        )
    return _page(request, "tables/computer.html", form)


def _answers(request: HttpRequest) -> dict[str, str]:
    """What was sent or, until then, what the address carries."""
    sent = request.POST if request.method == "POST" else request.GET
    preset = sent.get("preset") or request.GET.get("preset") or habits.recall(request).preset
    if preset not in PRESETS:
        raise Http404(_("There is no such game."))
    return {name: str(sent[name]) for name in sent} | {"preset": preset}


def _page(request: HttpRequest, template: str, form: RulesForm) -> HttpResponse:
    return render(request, template, {"form": form, "rule_sets": saved.sets_of(signed_in(request))})
