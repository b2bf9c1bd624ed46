"""Events in the admin: lists to read, and the three acts that only an admin may do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.admin_lists.base import ReadOnly, SearchesNames, require
from economy.models import MAX_AMOUNT
from tables.refusals import Refused
from tournaments.desk import oversight
from tournaments.event.scorebook import Scorebook
from tournaments.models import Act, Entry, Tournament
from tournaments.rules import prizes
from tournaments.running import ending
from tournaments.views.board import board_of
from tournaments.views.forms import ReasonForm
from tournaments.views.live import log_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class HouseChipsForm(ReasonForm):
    chips = forms.IntegerField(label=_("Chips"), min_value=1, max_value=MAX_AMOUNT)


@dataclass(frozen=True, slots=True)
class Power:
    title: "StrOrPromise"
    permission: str
    form: type[ReasonForm]
    service: Callable[..., None]


POWERS = {
    "fund": Power(_("Add house chips"), oversight.FUND, HouseChipsForm, oversight.add_house_chips),
    "confirm": Power(_("Confirm the prizes"), oversight.CONFIRM, ReasonForm, oversight.confirm_prizes),
    "cancel": Power(_("Cancel with refunds"), oversight.CONFIRM, ReasonForm, oversight.cancel),
}


@admin.register(Tournament)
class TournamentAdmin(ReadOnly):
    list_display = ["name", "stage", "format", "starts_at", "fee", "house_chips"]
    list_filter = ["stage", "format", "by_invitation"]
    search_fields = ["name"]
    ordering = ["-starts_at"]
    exclude = [
        *("planned_at", "days_after_planned", "opens_before", "break_ends_at", "stalled_at", "due_at"),
        *("is_reminded", "is_swayed", "version", "tv_key"),
    ]
    change_form_template = "tournaments/admin/event.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.exercise)
        own = path("<int:pk>/act/<slug:name>/", view, name="tournaments_tournament_act")
        return [own, *super().get_urls()]

    def exercise(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        if name not in POWERS:
            raise Http404
        power = POWERS[name]
        require(request, power.permission)
        tournament = get_object_or_404(Tournament, pk=pk)
        form = power.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                with transaction.atomic():
                    power.service(pk, request.user, now=timezone.now(), **form.cleaned_data)
                    details = ", ".join(map(str, form.cleaned_data.values()))
                    self.log_change(request, tournament, f"{power.title}: {details}")
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                self.message_user(request, _("Done, and written in the log."))
                return redirect("admin:tournaments_tournament_change", pk)
        context = {"title": power.title, "tournament": tournament, "form": form, "acts": log_of(tournament)}
        page = {**self.admin_site.each_context(request), **context, "payouts": _payouts(tournament)}
        return TemplateResponse(request, "tournaments/admin/act.html", page)


def _payouts(tournament: Tournament) -> list[dict[str, Any]]:
    """Each prize, beside what it would be with no penalty or disqualification."""
    board = board_of(tournament)
    if not any(row.prize for row in board.rows):
        return []
    unruled = prizes.split(
        board.pool, tournament.shares, Scorebook.of(tournament).without_rulings().standings()
    )
    paid = [row for row in board.rows if row.prize or row.entry.pk in unruled]
    held = ending.under_sanction(tournament, timezone.now())
    return [
        {"row": row, "unruled": unruled.get(row.entry.pk, 0), "is_sanctioned": row.entry.pk in held}
        for row in paid
    ]


@admin.register(Entry)
class EntryAdmin(SearchesNames, ReadOnly):
    list_display = ["__str__", "tournament", "status", "rank", "entered_at"]
    list_filter = ["status", "tournament__stage"]
    list_select_related = ["tournament"]
    search_fields = ["tournament__name"]
    people = ["participants__user"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).prefetch_related("participants__user", "walk_ins")


@admin.register(Act)
class ActAdmin(SearchesNames, ReadOnly):
    list_display = ["at", "tournament", "kind", "author", "reason"]
    list_filter = ["kind"]
    list_select_related = ["tournament", "author"]
    search_fields = ["tournament__name", "reason"]
    people = ["author"]
    ordering = ["-pk"]
