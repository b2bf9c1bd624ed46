"""Banners in the admin: their list, and their place on its first page."""

from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import CharField, Count, DateTimeField, Q, QuerySet
from django.db.models.functions import Least
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.models import Banner
from tables import kinds
from tables.models import Status, Table
from tables.models.table import LIVE
from tournaments.views.forms import LocalTimeField


@admin.register(Banner)
class BannerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["text_tr", "starts_at", "deals_stop_at", "ends_at"]
    list_filter = ["ends_at"]
    search_fields = ["text_tr", "text_en"]
    ordering = ["-starts_at"]
    fields = ["text_tr", "text_en", "starts_at", "deals_stop_at", "ends_at"]
    formfield_overrides = {
        CharField: {"widget": forms.Textarea({"rows": 2, "class": "vLargeTextField"})},
        # The admin's own pair of inputs has no labels for a screen reader.
        DateTimeField: {"form_class": LocalTimeField, "widget": LocalTimeField.widget},
    }
    actions = ["end_now"]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        zone = gettext("Times are those of %(zone)s.") % {"zone": settings.TIME_ZONE}
        return super().get_form(request, obj, change, help_texts={"starts_at": zone}, **options)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description=_("End now"), permissions=["change"])
    def end_now(self, request: HttpRequest, queryset: QuerySet[Banner]) -> None:
        now = timezone.now()
        queryset.filter(ends_at__gt=now).update(starts_at=Least("starts_at", now), ends_at=now)
        self.message_user(request, gettext("They are down, and no longer stop any table from dealing."))


def tile(request: HttpRequest, now: datetime) -> str:
    return (
        render_to_string("admin/site/banner_tile.html") if request.user.has_perm("config.add_banner") else ""
    )


def section(request: HttpRequest, now: datetime) -> str:
    """The banners that are up or to come. Once dealing has stopped, what is still being played."""
    if not request.user.has_perm("config.view_banner"):
        return ""
    banners = list(Banner.objects.filter(ends_at__gt=now).order_by("starts_at"))
    context: dict[str, Any] = {"banners": banners}
    if any(banner.deals_stop_at and banner.deals_stop_at <= now for banner in banners):
        running = Q(kind__in=kinds.where(lambda policy: policy.is_running))
        timed = Q(kind__in=kinds.where(lambda policy: policy.is_timed), status=Status.PLAYING)
        context["left"] = Table.objects.filter(status__in=LIVE).aggregate(
            hands=Count("pk", filter=running), matches=Count("pk", filter=timed & ~running)
        )
    return render_to_string("admin/site/banners.html", context, request)
