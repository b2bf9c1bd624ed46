"""The admin's page of what a match gives."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from economy.admin import FixedRows
from tables.models.careers import Rewards


@admin.register(Rewards)
class RewardsAdmin(FixedRows):
    list_display = ["__str__", "sp_first", "sp_second", "sp_third", "sp_fourth", "xp_per_hand", "xp_per_win"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        Rewards.objects.get_or_create(pk=1)
        return super().changelist_view(request, extra_context)
