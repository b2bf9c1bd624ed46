"""Where allauth's ways give way to the site's."""

from types import SimpleNamespace
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import mail, names
from accounts.addresses import ownership
from accounts.gate import Barred
from accounts.membership.guests import hidden_guest
from accounts.membership.marks import check_unmarked, refusal_page
from accounts.models import User
from accounts.views.clubs import arriving

_CONFIRMATION = "allauth.account.stages.EmailVerificationStage"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        try:
            check_unmarked(request)
        except Barred as refusal:
            raise ImmediateHttpResponse(refusal_page(request, str(refusal))) from None
        return True

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.allowed(username)
        User.objects.check_name_free(name)
        return name

    def clean_email(self, email: str) -> str:
        """A Turkish keyboard puts ı or İ for i, and Django lets both through."""
        plain = email.replace("i\u0307", "i").replace("ı", "i")
        if plain != email and plain.isascii():
            raise ValidationError(_("Did you mean %(address)s?"), code="dotless", params={"address": plain})
        if not email.rpartition("@")[0].isascii():
            raise ValidationError(_("Use only English letters before the @."), code="invalid")
        return email

    def new_user(self, request: HttpRequest) -> User:
        """The row to sign up into: the guest's own if there is one, so that seat and history stay theirs."""
        guest = hidden_guest(request)
        rows = User.objects.select_for_update(no_key=True).filter(is_guest=True, is_active=True)
        user = (rows.filter(pk=guest.pk).first() if guest else None) or User()
        user.is_guest, user.guest_since = False, user.date_joined if user.pk else None
        user.nickname = user.room_name = ""
        # The account's age, which the high tables ask for, runs from here.
        user.date_joined = timezone.now()
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # Before allauth counts the attempt, so that all spellings of a name share one limit.
        key = names.name_key(credentials.get("username", ""))
        if stored := User.objects.filter(name_key=key).values_list("username", flat=True).first():
            credentials["username"] = stored
        user = super().authenticate(request, **credentials)
        # allauth finds a member by a pending address too.
        login = credentials.get("username", "").lower()
        is_pending = user and "@" in login and login != user.email and ownership.owner_of(login) != user
        return None if is_pending else user

    def get_login_stages(self) -> list[str]:
        """The second factor comes first, since the address can be corrected while it awaits confirmation."""
        return sorted(super().get_login_stages(), key=lambda stage: stage == _CONFIRMATION)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        options["redirect_url"] = arriving.resume(request, user) or options["redirect_url"]
        return super().post_login(request, user, **options)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """The form has hashed the password already, outside its transaction."""
        user.username, user.email = form.cleaned_data["username"], form.cleaned_data["email"]
        user.password = form.password_hash
        user.save()
        return user

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        # Hashing is slow, and a whole save could undo XP or VIP days won meanwhile.
        user.save(update_fields=["password"])

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return bool(email_address.email != email_address.user.email)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        user, new = email_address.user, email_address.email
        old = EmailAddress.objects.get_verified(user)
        if not ownership.confirm(email_address, timezone.now()):
            messages.error(request, _("Another account has this email address."))
            return False
        if old is not None and old.email != new:
            change = {"user": user, "from_email": old.email, "to_email": new}
            super().send_notification_mail("account/email/email_changed", user, change, old.email)
        messages.success(request, _("Your email address is confirmed."))
        return True

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        """It tells the member's network address and browser, so an unconfirmed address gets none."""
        if confirmed := EmailAddress.objects.get_verified(user):
            super().send_notification_mail(template_prefix, user, context, confirmed.email)

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        request = context.request
        site = SimpleNamespace(name="Istaka", domain=request.get_host())
        reader = details.get("user") or ownership.owner_of(email)
        # Whoever asks for a mail may be at another browser than its reader's.
        with translation.override((reader and reader.language) or translation.get_language()):
            details = {"request": request, "email": email, **details, "current_site": site}
            message = self.render_mail(template_prefix, email, details)
        mail.post(message, reader, request.session, timezone.now())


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
