"""Clubs, and requests to organise, in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_lists.base import Case, require, staff_of
from accounts.clubs import organising, oversight, rights
from accounts.clubs.texts import NameField, TextField
from accounts.models import Club, OrganiserRequest, Report
from accounts.moderation.admin.history import history_of


class RulingForm(forms.Form):
    name = NameField(label=_("The club's name"))
    description = TextField(label=_("Description"), required=False)
    reason = TextField(label=_("Reason"), help_text=_("The club reads this."))


class AnswerForm(forms.Form):
    answer = TextField(label=_("Answer"), help_text=_("The player reads this."))


@admin.register(Club)
class ClubAdmin(Case):
    list_display = ["name", "access", "founded_at", "shut_at"]
    list_filter = ["access", "founded_at"]
    search_fields = ["name", "description"]
    people = ["memberships__user"]
    search_help_text = _("The club's name, words from its description, or a member's name.")
    ordering = ["-pk"]
    view_on_site = False
    case_template = "admin/clubs/club.html"
    case_form = RulingForm

    def lay_out(self, request: HttpRequest, row: Club, form: RulingForm) -> dict[str, Any]:
        form.initial = {"name": row.name, "description": row.description}
        filed = Report.objects.filter(subject=oversight.subject_of(row)).exclude(accused=staff_of(request))
        return {
            "club": row,
            "members": rights.members_of(row).count(),
            "runners": row.memberships.filter(role__in=rights.RUNNERS)
            .select_related("user")
            .order_by("-role"),
            "announcements": row.announcements.select_related("author").order_by("-pk"),
            "reports": filed.order_by("-pk")[:20],
        }

    def act(self, request: HttpRequest, row: Club, form: RulingForm) -> HttpResponse | None:
        require(request, "accounts.moderate_club")
        moderator, now, is_closing = staff_of(request), timezone.now(), "close" in request.POST
        # A club is closed whatever its words are, even if the filter would refuse them now.
        if "reason" in form.errors or (form.errors and not is_closing):
            return None
        typed = form.cleaned_data
        if is_closing:
            oversight.close(row, moderator, typed["reason"], now)
        else:
            oversight.rename(row, moderator, typed["name"], typed["description"], typed["reason"], now)
        self.message_user(request, gettext("The club has been told."))
        return redirect("admin:accounts_club_change", row.pk)


@admin.register(OrganiserRequest)
class OrganiserRequestAdmin(Case):
    list_display = ["__str__", "sent_at", "user", "status"]
    list_filter = ["status", "sent_at"]
    list_select_related = ["user"]
    search_fields = ["text"]
    people = ["user"]
    case_template = "admin/clubs/request.html"
    case_form = AnswerForm

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [F("answered_at").desc(nulls_first=True), "pk"]

    def lay_out(self, request: HttpRequest, row: OrganiserRequest, form: AnswerForm) -> dict[str, Any]:
        clubs = rights.clubs_of(row.user, rights.RUNNERS)
        return {"asked": row, "clubs": clubs, "history": history_of(row.user, timezone.now())}

    def act(self, request: HttpRequest, row: OrganiserRequest, form: AnswerForm) -> HttpResponse | None:
        require(request, "accounts.appoint_user")
        if not form.is_valid():
            return None
        words, is_granted = form.cleaned_data["answer"], "grant" in request.POST
        organising.answer(staff_of(request), row, words, timezone.now(), is_granted=is_granted)
        self.message_user(request, gettext("The player has been told."))
        return redirect("admin:accounts_organiserrequest_changelist")
