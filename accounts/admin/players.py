"""Users in the Django admin."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

import accounts.admin.libraries
import accounts.moderation.admin  # noqa: F401
from accounts import names
from accounts.addresses.admin import LetsMembersIn
from accounts.addresses.ownership import is_taken
from accounts.membership.erasure import erase
from accounts.models import User
from accounts.moderation import roles
from accounts.standing.vip import grant_vip

_RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


class _NameChecks:
    cleaned_data: dict[str, Any]
    instance: Any

    def clean_username(self) -> str:
        """Staff may give a reserved name, but not one that looks like another user's."""
        name = names.tidy_name(self.cleaned_data["username"])
        if name != self.instance.username:
            names.check_decent(name)
        User.objects.check_name_free(name, self.instance.pk)
        return name


class _AddForm(_NameChecks, auth_forms.AdminUserCreationForm):  # type: ignore[type-arg, unused-ignore]
    email = forms.EmailField(label=_("Email address"))

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if is_taken(email, timezone.now()):
            raise forms.ValidationError(gettext("Another account has this email address."))
        return email


class _ChangeForm(_NameChecks, auth_forms.UserChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "vip_until" in self.fields:
            # So that saving a page left open does not take back days won since.
            self.fields["vip_until"].show_hidden_initial = True


class _VipForm(forms.Form):
    days = forms.IntegerField(label=_("Days to add"), min_value=1, max_value=3650, initial=30)


class _RoleForm(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), coerce=roles.Role)
    change = forms.ChoiceField(label=_("Change"), choices=[("give", _("Give")), ("take", _("Take away"))])

    def __init__(self, data: Any, *, with_admins: bool) -> None:
        super().__init__(data)
        field: Any = self.fields["role"]
        field.choices = [(role.value,) * 2 for role in roles.Role if with_admins or role != roles.Role.ADMIN]


class _VipFilter(admin.SimpleListFilter):
    title = _("VIP")
    parameter_name = "vip"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", gettext("Yes")), ("no", gettext("No"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        is_vip = Q(vip_until__gt=timezone.now())
        return queryset.filter({"yes": is_vip, "no": ~is_vip}.get(self.value() or "", Q()))


@admin.register(User)
class UserAdmin(LetsMembersIn):
    form = _ChangeForm
    add_form = _AddForm
    actions = ["add_vip_days", "change_role", "hand_out_link", "erase_accounts"]
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "vip_until", "last_seen"]
    list_filter = ["is_guest", _VipFilter, "is_active", "is_banned", "is_deleted", "is_staff", "groups"]
    search_fields = ["name_key", "email"]
    ordering = ["-pk"]
    add_fieldsets = [(None, {"fields": ["username", "email", "usable_password", "password1", "password2"]})]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "is_active", "is_guest", "is_deleted"]}),
        (_("Play"), {"fields": ["vip_until", "xp", "break_until", "suspended_until", "is_banned"]}),
        (_("Guest"), {"fields": ["nickname", "room_name"]}),
        (_("Rights"), {"fields": _RIGHTS}),
        (_("Dates"), {"fields": ["date_of_birth", "terms_accepted_at", "date_joined", "last_seen"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj is None:
            return []
        fixed = ["email", "is_guest", "is_deleted", "xp", "break_until", "suspended_until", "is_banned"]
        fixed += ["date_of_birth", "terms_accepted_at", "date_joined", "last_seen", "nickname", "room_name"]
        if obj.is_guest:
            return [*fixed, "vip_until", *_RIGHTS]
        return fixed if _is_superuser(request) else [*fixed, *_RIGHTS]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj is not None and (obj.is_deleted or (obj.is_staff and not _is_superuser(request))):
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """The ledger and the match records need the row. `erase_accounts` is the way."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.appoint_user")

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:  # noqa: A002
        # Whoever can set a password can become that member.
        if not _is_superuser(request):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        by_name = Q(name_key__contains=key) if (key := names.name_key(search_term)) else Q()
        return queryset.filter(by_name | Q(email__contains=search_term.strip().lower())), False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # A whole save could undo XP won, or a break begun, since the row was read.
        edited = [each.name for each in User._meta.concrete_fields if each.name in form.changed_data]
        obj.save(update_fields=edited if change else None)

    @admin.action(description=_("Grant VIP to the selected members"), permissions=["change"])
    def add_vip_days(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        members = queryset.filter(is_guest=False, is_deleted=False).order_by("pk")
        form = _VipForm(request.POST if "confirmed" in request.POST else None)
        if not form.is_valid():
            return self._confirm(request, members, form, gettext("Grant VIP"))
        days = form.cleaned_data["days"]
        with transaction.atomic():
            for member in members:
                grant_vip(member.pk, days, timezone.now())
                self.log_change(request, member, gettext("Granted VIP for %(days)d days.") % {"days": days})
        done = ngettext("%(count)d member got VIP.", "%(count)d members got VIP.", len(members))
        self.message_user(request, done % {"count": len(members)}, messages.SUCCESS)
        return None

    @admin.action(description=_("Give or take away a role"), permissions=["appoint"])
    def change_role(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        members = queryset.filter(is_guest=False, is_deleted=False).order_by("pk")
        if not _is_superuser(request):
            members = members.filter(is_superuser=False).exclude(groups__name=roles.Role.ADMIN.value)
        sent = request.POST if "confirmed" in request.POST else None
        form = _RoleForm(sent, with_admins=_is_superuser(request))
        if not form.is_valid():
            return self._confirm(request, members, form, gettext("Change the role"))
        role, is_given = form.cleaned_data["role"], form.cleaned_data["change"] == "give"
        change, words = (roles.appoint, "Joined %s.") if is_given else (roles.dismiss, "Left %s.")
        with transaction.atomic():
            for member in members:
                change(member, role)
                self.log_change(request, member, words % role)
        done = ngettext("%(count)d member was changed.", "%(count)d members were changed.", len(members))
        self.message_user(request, done % {"count": len(members)}, messages.SUCCESS)
        return None

    @admin.action(description=_("Delete the selected accounts for good"), permissions=["erase"])
    def erase_accounts(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        users = queryset.filter(is_deleted=False, is_staff=False)
        if "confirmed" not in request.POST:
            return self._confirm(request, users, forms.Form(), gettext("Delete for good"))
        for user in users:
            with transaction.atomic():
                self.log_change(request, user, gettext("Deleted the account."))
                erase(user.pk, timezone.now())
        done = ngettext("%(count)d account was deleted.", "%(count)d accounts were deleted.", len(users))
        self.message_user(request, done % {"count": len(users)}, messages.SUCCESS)
        return None

    def _confirm(
        self, request: HttpRequest, users: QuerySet[User], form: forms.Form, title: str
    ) -> HttpResponse:
        carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
        context = {
            **self.admin_site.each_context(request),
            "title": title,
            "users": users,
            "form": form,
            "carried": [(name, value) for name in carried for value in request.POST.getlist(name)],
        }
        return render(request, "accounts/admin_confirm.html", context)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
