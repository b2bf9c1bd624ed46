"""What `accounts` does around every page."""

from allauth.account.authentication import get_authentication_records
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.membership import marks, sessions
from accounts.membership.guests import hide_guest
from accounts.models import User
from accounts.reach import browsers
from accounts.standing import languages, online

_ALLAUTH_PAGES = ("account_", "socialaccount_", "mfa_", "google_")
_OPEN_TO_ALL = {
    *("appeal", "block", "take_break", "delete_account", "age_gate", "club_leave"),
    *("verify", "score_sheet", "set_language", "contact"),
    *("notifications", "push_off", "unsubscribe"),
}


class GuestsAreVisitorsMiddleware(MiddlewareMixin):
    """To allauth a guest is signed out: they can sign up or in, and cannot give themselves a password."""

    def process_view(self, request: HttpRequest, *_: object) -> None:
        page = request.resolver_match.view_name if request.resolver_match else ""
        if page.startswith("google_") and "google" not in settings.SOCIALACCOUNT_PROVIDERS:
            # allauth would answer with a server error.
            raise Http404
        # allauth's Cancel button, halfway through signing in, is a sign-out that leads back to sign-in.
        is_sign_out = page == "account_logout" and request.POST.get("next") != reverse("account_login")
        if page.startswith(_ALLAUTH_PAGES) and not is_sign_out:
            hide_guest(request)


class AdminDoorMiddleware(MiddlewareMixin):
    """Staff come in through allauth, with its limits and its second factor, never by the admin's own form."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        match = request.resolver_match
        if match is None or "admin" not in match.app_names:
            return None
        is_own_form = match.url_name == "login"
        back = request.GET.get("next", reverse("admin:index")) if is_own_form else request.get_full_path()
        user = request.user
        if not isinstance(user, User) or user.is_guest:
            return redirect_to_login(back)
        if not user.is_staff or user.is_shut_out(timezone.now()):
            raise PermissionDenied
        if is_own_form:
            return redirect("admin:index")
        return _ask_for_second_factor(request, user, back) if settings.STAFF_NEED_TWO_FACTOR else None


def _ask_for_second_factor(request: HttpRequest, user: User, back: str) -> HttpResponse | None:
    if not is_mfa_enabled(user):
        messages.warning(request, _("Staff need two-factor sign-in. Turn it on to open the admin."))
        return redirect("mfa_index")
    # A session that is older than the second factor has never shown it.
    if not any(record["method"] == "mfa" for record in get_authentication_records(request, user)):
        return redirect_to_login(back, "mfa_reauthenticate")
    return None


class ShutOutMiddleware(MiddlewareMixin):
    """A suspended or banned player can read the site, but can act only on their own account."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        page = request.resolver_match.view_name if request.resolver_match else ""
        if request.method in ("GET", "HEAD") or page in _OPEN_TO_ALL or page.startswith(_ALLAUTH_PAGES):
            return None
        if not isinstance(request.user, User) or not request.user.is_shut_out(timezone.now()):
            return None
        standing = reverse("standing")
        return HttpResponseClientRedirect(standing) if "HX-Request" in request.headers else redirect(standing)


class VisitMiddleware(MiddlewareMixin):
    """Notes who is online and their language, and marks the browser of one on a break or shut out."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A view that needed no session, such as the health check, must not come to need the database here.
        if response.status_code >= 500 or not request.session.accessed or not isinstance(request.user, User):
            return response
        user, now = request.user, timezone.now()
        if user.last_seen is None or user.last_seen <= now - online.TOUCH_EVERY:
            online.touch([user.pk], now)
        if user.is_guest:
            sessions.renew_for_guest(request.session, now)
        browsers.follow(request.session, now)
        languages.share(user, request, response)
        if user.break_until is not None and user.is_on_break(now):
            marks.mark(response, marks.BREAK, user.break_until - now)
        if user.is_shut_out(now):
            most = marks.SHUT_OUT_FOR_AT_MOST
            left = most if user.is_banned or user.suspended_until is None else user.suspended_until - now
            marks.mark(response, marks.SHUT_OUT, min(left, most))
        elif marks.SHUT_OUT in request.COOKIES:
            response.delete_cookie(marks.SHUT_OUT)
        return response
