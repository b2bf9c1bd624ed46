"""Weeks, groups and memberships, to read. Only results and the rollover change them."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from accounts.names import name_key
from economy.admin import ReadOnly
from leagues.models import Group, Membership, Week


def _of_members_named(text: str) -> QuerySet[Membership]:
    return Membership.objects.filter(user__name_key__contains=name_key(text))


@admin.register(Week)
class WeekAdmin(ReadOnly):
    list_display = ["monday", "stage", "closed_at"]
    list_filter = ["stage"]
    search_fields = ["monday"]
    ordering = ["-monday"]


@admin.register(Group)
class GroupAdmin(ReadOnly):
    list_display = ["week", "family", "division", "number", "size", "is_settled"]
    list_filter = ["family", "division", "is_settled", "week"]
    list_select_related = ["week"]
    search_fields = ["memberships__user__username"]
    ordering = ["-pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Group], search_term: str
    ) -> tuple[QuerySet[Group], bool]:
        named = Exists(_of_members_named(search_term).filter(group=OuterRef("pk")))
        return queryset.filter(named) if search_term else queryset, False


@admin.register(Membership)
class MembershipAdmin(ReadOnly):
    list_display = ["user", "group", "sp", "matches", "wins", "rank", "next_division", "chips", "has_left"]
    list_filter = ["family", "group__division", "has_left", "week"]
    list_select_related = ["user", "group"]
    search_fields = ["user__username"]
    ordering = ["-pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Membership], search_term: str
    ) -> tuple[QuerySet[Membership], bool]:
        return queryset & _of_members_named(search_term) if search_term else queryset, False
