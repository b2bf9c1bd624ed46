"""The browsers that a member has turned push on in. Each belongs to the session that was signed in there."""

from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.credentials import owner_of
from accounts.models import PushAddress, User
from accounts.plumbing.session_store import SessionStore

MOST = 10
# In the session: the key that the address is stored under, and the day of the last visit. Empty once off.
_PUSH = "push"


def of_session(session: SessionBase) -> QuerySet[PushAddress]:
    return PushAddress.objects.filter(session_key=session.session_key or "")


def has_answered(session: SessionBase) -> bool:
    """Not if the address has been dropped since, so that the member is asked for another."""
    return session.get(_PUSH) == [] or of_session(session).exists()


def is_signed_in(address: PushAddress, user: User) -> bool:
    return owner_of(SessionStore(address.session_key)) == user


@transaction.atomic
def turn_on(
    user: User, session: SessionBase, now: datetime, *, endpoint: str, p256dh: str, auth: str
) -> None:
    of_session(session).exclude(endpoint=endpoint).delete()
    fields = {"user": user, "session_key": session.session_key, "p256dh": p256dh, "auth": auth}
    PushAddress.objects.update_or_create(endpoint=endpoint, defaults=fields | {"added_at": now})
    for oldest in PushAddress.objects.filter(user=user).order_by("-added_at", "-pk")[MOST:]:
        oldest.delete()
    session[_PUSH] = _visit(session, now)


def turn_off(session: SessionBase) -> None:
    if session.get(_PUSH):
        of_session(session).delete()
    session[_PUSH] = []


def follow(session: SessionBase, now: datetime) -> None:
    """Each day's first visit renews the session. A new password gives this browser's a new key."""
    if (last := session.get(_PUSH)) and last != (visit := _visit(session, now)):
        PushAddress.objects.filter(session_key=last[0]).update(session_key=session.session_key)
        session[_PUSH] = visit


def drop_signed_out() -> None:
    PushAddress.objects.exclude(Exists(Session.objects.filter(pk=OuterRef("session_key")))).delete()


def _visit(session: SessionBase, now: datetime) -> list[object]:
    return [session.session_key, now.toordinal()]
