"""The admin pages that Django and allauth bring, fitted to this site's users and rules."""

from typing import Any

from allauth.account import admin as account_admin
from allauth.account.models import EmailAddress
from allauth.mfa import admin as mfa_admin
from allauth.socialaccount import admin as social_admin
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from accounts.admin_lists import ListedFiltersOnly, SearchesNames

# Google is set up in the environment, and no token is kept.
admin.site.unregister([social_admin.SocialApp, social_admin.SocialToken])
admin.site.unregister([Group, EmailAddress, social_admin.SocialAccount, mfa_admin.Authenticator])


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    list_filter = ["permissions__content_type__app_label"]


@admin.register(EmailAddress)
class EmailAddressAdmin(SearchesNames, account_admin.EmailAddressAdmin):  # type: ignore[misc, unused-ignore]
    people = ["user"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["email"]


class _WayIn(SearchesNames, ListedFiltersOnly):
    """A member's way of signing in can be taken away, but never read, made or changed."""

    search_fields = ["user__email"]
    people = ["user"]
    list_select_related = ["user"]
    ordering = ["-pk"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(social_admin.SocialAccount)
class SocialAccountAdmin(_WayIn):
    list_display = ["user", "provider", "date_joined", "last_login"]
    list_filter = ["provider"]


@admin.register(mfa_admin.Authenticator)
class AuthenticatorAdmin(_WayIn):
    list_display = ["user", "type", "created_at", "last_used_at"]
    list_filter = ["type"]
