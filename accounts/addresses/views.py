"""The pages that change, correct and confirm an address."""

import time
from typing import Any

from allauth.account import app_settings
from allauth.account import views as local
from allauth.account.authentication import get_authentication_records
from allauth.account.internal.flows import reauthentication
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage, LoginStageController
from allauth.account.utils import perform_login
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import mail
from accounts.addresses import ownership
from accounts.addresses.forms import AddressForm, PasswordProofForm
from accounts.models import ClubArrival, User
from accounts.plumbing.rates import Rate

# Each sends a mail to an address of the member's choosing.
CHANGES = Rate("address-changes", times=10, seconds=3600)


class ChangeView(local.EmailView):  # type: ignore[misc]
    form_class = AddressForm

    def form_valid(self, form: AddressForm) -> HttpResponse:
        request, email = self.request, form.cleaned_data["email"]
        if is_mfa_enabled(request.user) and not _has_just_shown_second_factor(request):
            asked: HttpResponse = reauthentication.suspend_request(request, reverse("mfa_reauthenticate"))
            return asked
        reauthentication.raise_if_reauthentication_required(request, app="allauth.account")
        # Where no link can be sent, a correction would wait for ever.
        change = ownership.propose if mail.can_be_sent() else ownership.correct
        if _may_change(request, request.user):
            _send_link(request, change(request.user, email, timezone.now()))
        return redirect("account_email")

    def _action_send(self, request: HttpRequest) -> None:
        address = self._get_email_address(request)
        if address is not None and not address.verified:
            _send_link(request, address)

    def _action_primary(self, request: HttpRequest) -> None:
        """Only confirming an address makes it the member's own."""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        addresses = EmailAddress.objects.filter(user=self.request.user).order_by("pk")
        return {**super().get_context_data(**kwargs), "addresses": addresses}


class ConfirmView(local.ConfirmEmailView):  # type: ignore[misc]
    """The link proves the mailbox, which may be a stranger's. So its holder must show the account too."""

    proof: PasswordProofForm | None = None

    @method_decorator(sensitive_post_parameters())
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.object = self.get_object()
        self.proof = self._proof_form(request.POST)
        if self.proof is not None and not self.proof.is_valid():
            return self.render_to_response(self.get_context_data())
        response, address = super().post(request, *args, **kwargs), self.object.email_address
        # In another browser, somebody on their way into a club has just given their password. Once is enough.
        if self.proof and address.verified and ClubArrival.objects.filter(user=address.user).exists():
            return perform_login(request, address.user)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form = self.proof or (self._proof_form(None) if self.object else None)
        return {**super().get_context_data(**kwargs), "form": form}

    def _proof_form(self, sent: Any) -> PasswordProofForm | None:
        member = self.object.email_address.user
        is_known = member in (self.request.user, _halfway_in(self.request))
        return None if is_known else PasswordProofForm(member, sent)


@never_cache
def link_sent(request: HttpRequest) -> HttpResponse:
    """Where a member waits who cannot come in unconfirmed, and may put their address right."""
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    member = _halfway_in(request)
    form = AddressForm(member, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if stage is None:
            messages.info(request, _("Sign in with your name to correct the address."))
            return redirect("account_login")
        if member is None:
            # The address that they gave first was a member's, so no account was made.
            messages.info(request, _("Sign up again, with the right address."))
            return redirect("account_signup")
        if _may_change(request, member):
            _send_link(request, ownership.correct(member, form.cleaned_data["email"], timezone.now()))
        return redirect("account_email_verification_sent")
    address = member.email if member else stage and stage.login.email
    return render(request, "account/verification_sent.html", {"form": form, "address": address})


def _halfway_in(request: HttpRequest) -> User | None:
    """Who has just signed up or in here, and waits only for their address to be confirmed."""
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    return stage.login.user if stage else None


def _has_just_shown_second_factor(request: HttpRequest) -> bool:
    since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
    records = get_authentication_records(request, request.user)
    return any(
        each["method"] == "mfa" and each.get("reauthenticated") and each["at"] > since for each in records
    )


def _may_change(request: HttpRequest, member: User) -> bool:
    if not (is_allowed := CHANGES.allows(member.pk)):
        messages.error(request, _("You have changed the address many times. Try again in an hour."))
    return is_allowed


def _send_link(request: HttpRequest, address: EmailAddress) -> None:
    if mail.can_be_sent() and not send_verification_email_to_address(request, address):
        messages.error(request, _("That address has just had several links. Try again in a few minutes."))
