"""What follows when a session begins, goes on, ends or changes hands."""

from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.membership.erasure import GUESTS_KEPT_FOR
from accounts.membership.guests import hidden_guest
from accounts.models import User
from accounts.plumbing.providers import ask_each
from accounts.plumbing.sockets import recheck_on_commit
from accounts.reach import browsers
from accounts.standing.online import TOUCH_EVERY

_RENEWED = "renewed_at"


def renew_for_guest(session: SessionBase, now: datetime) -> None:
    """The session is a guest's only key to their history, so it lasts as long as they are kept."""
    if session.get(_RENEWED, 0) <= (now - TOUCH_EVERY).timestamp():
        session[_RENEWED] = now.timestamp()
        session.set_expiry(int(GUESTS_KEPT_FOR.total_seconds()))


def on_sign_in(request: HttpRequest, user: User, **_: object) -> None:
    if user.is_guest:
        renew_for_guest(request.session, timezone.now())
    guest = hidden_guest(request)
    if guest is not None and guest.pk != user.pk:
        _end_session_of(guest)


def on_sign_out(request: HttpRequest, user: User | None, **_: object) -> None:
    if user is not None:
        browsers.turn_off(request.session)
        # Django ends the session only after this signal, and a quick socket would find it still alive.
        request.session.flush()
        _end_session_of(user)


@transaction.atomic
def _end_session_of(user: User) -> None:
    if user.is_guest:
        # A guest has no way back, so no seat is held for them.
        ask_each("ON_WITHDRAWAL", user, timezone.now())
    recheck_on_commit(user.pk)
