"""Contact messages in the admin."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_lists.base import Case, require, staff_of
from accounts.moderation.texts import TextField
from config.models import Enquiry
from config.ops.contact import enquiries


class AnswerForm(forms.Form):
    answer = TextField(label=_("Answer"), required=False)


@admin.register(Enquiry)
class EnquiryAdmin(Case):
    list_display = ["__str__", "sent_at", "user", "address", "beginning", "status"]
    list_filter = ["status", "sent_at"]
    list_select_related = ["user"]
    search_fields = ["text", "address"]
    people = ["user"]
    actions = ["close"]
    case_template = "admin/site/enquiry.html"
    case_form = AnswerForm

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [F("settled_at").desc(nulls_first=True), "pk"]

    def has_answer_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("config.answer_enquiry")

    @admin.display(description=_("text"))
    def beginning(self, enquiry: Enquiry) -> str:
        return Truncator(enquiry.text).chars(60)

    @admin.action(description=_("Close with no answer"), permissions=["answer"])
    def close(self, request: HttpRequest, queryset: QuerySet[Enquiry]) -> None:
        enquiries.close(staff_of(request), queryset, timezone.now())
        self.message_user(request, gettext("Closed. Nobody was mailed."))

    def lay_out(self, request: HttpRequest, row: Enquiry, form: AnswerForm) -> dict[str, Any]:
        return {"enquiry": row, "address": enquiries.address_of(row)}

    def act(self, request: HttpRequest, row: Enquiry, form: AnswerForm) -> HttpResponse | None:
        require(request, "config.answer_enquiry")
        if "close" in request.POST:
            self.close(request, Enquiry.objects.filter(pk=row.pk))
        elif form.is_valid():
            enquiries.answer(staff_of(request), row, form.cleaned_data["answer"], timezone.now())
            self.message_user(request, gettext("The answer is on its way."))
        else:
            return None
        return redirect("admin:config_enquiry_changelist")


def tile(request: HttpRequest, now: datetime) -> str:
    if not request.user.has_perm("config.view_enquiry"):
        return ""
    number = Enquiry.objects.filter(status=Enquiry.Status.OPEN).count()
    return render_to_string("admin/site/enquiry_tile.html", {"number": number})
