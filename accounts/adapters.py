"""Where allauth's ways give way to the site's."""

import logging
from types import SimpleNamespace
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import names
from accounts.gate import Barred
from accounts.guests import hidden_guest
from accounts.marks import check_unmarked, refusal_page
from accounts.models import User

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        try:
            check_unmarked(request)
        except Barred as refusal:
            raise ImmediateHttpResponse(refusal_page(request, str(refusal))) from None
        return True

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy_name(username)
        names.check_spelling(name)
        names.check_not_reserved(name)
        User.objects.check_name_free(name)
        return name

    def new_user(self, request: HttpRequest) -> User:
        """The row to sign up into: the guest's own if there is one, so that seat and history stay theirs."""
        guest = hidden_guest(request)
        rows = User.objects.select_for_update(no_key=True).filter(is_guest=True, is_active=True)
        user = (rows.filter(pk=guest.pk).first() if guest else None) or User()
        user.is_guest = False
        # The account's age, which the high tables ask for, runs from here.
        user.date_joined = timezone.now()
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # Before allauth counts the attempt, so that all spellings of a name share one limit.
        key = names.name_key(credentials.get("username", ""))
        if stored := User.objects.filter(name_key=key).values_list("username", flat=True).first():
            credentials["username"] = stored
        return super().authenticate(request, **credentials)

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        # Hashing is slow, and a whole save could undo XP or VIP days won meanwhile.
        user.save(update_fields=["password"])

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        site = SimpleNamespace(name="Istaka", domain=context.request.get_host())
        # Whoever asks for a mail may be at another browser than its reader's.
        chosen = User.objects.filter(email=email.lower()).values_list("language", flat=True).first()
        language = getattr(details.get("user"), "language", "") or chosen or translation.get_language()
        try:
            with translation.override(language):
                super().send_mail(template_prefix, email, {**details, "current_site": site})
        except OSError as fault:
            # The fault's own text may quote the address.
            logger.error("Could not send %s: %s", template_prefix, type(fault).__name__)
            messages.error(
                context.request, _("We could not send the email. Please try again in a few minutes.")
            )


class GoogleAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        """Only a draft for the sign-up form, which chooses the real row."""
        return User()

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Keep nothing of the profile but the address, by which a member tells their accounts apart."""
        account = sociallogin.account
        account.extra_data = {"email": account.extra_data.get("email", "")}
        if account.pk:
            account.save(update_fields=["extra_data"])
